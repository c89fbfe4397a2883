/* Draws poses of a pack. Which poses, and on what canvas, is for pipelines/bake to say. */
#include <math.h>

#include "apng.h"
#include "common/film.h"
#include "common/numbers.h"
#include "common/packs.h"

static rm_value draw(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    struct view view = film_view(&film, arguments[2]);
    struct sheets sheets = film_sheets(&film, arguments[2]);
    bool portable = rm_get(arguments[2], "portable").boolean;
    struct raster *raster = raster_new(textures_new(call, film.pack), view,
                                       portable ? &spans_portable : spans_fastest());
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        raster_draw(raster, film.quads, film.quad_count, film_cell(&sheets, frame));
    }
    return sheets.images;
}

static void include_quad(float box[4], const rig_quad *quad)
{
    if (!raster_shows(quad))
        return;
    for (size_t i = 0; i < 8; i++) {
        box[i % 2] = fminf(box[i % 2], quad->corners[i]);
        box[i % 2 + 2] = fmaxf(box[i % 2 + 2], quad->corners[i]);
    }
}

static rm_value bounds(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    float box[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        for (int i = 0; i < film.quad_count; i++)
            include_quad(box, &film.quads[i]);
    }
    return isfinite(box[2] - box[0] + box[3] - box[1]) ? numbers_list_of_floats(call, box, 4)
                                                       : rm_nil();
}

RM_PLUGIN("Draws poses of a pack.",
          {"draw", "Draws poses in rows, on as many sheets as they need.", "a list of images", draw,
           RM_PARAMETERS(PACK_PARAMETER, POSES_PARAMETER, CANVAS_PARAMETER)},
          {"bounds", "Finds the box that holds poses.",
           "{ left, top, right, bottom }, or nil if they show nothing", bounds,
           RM_PARAMETERS(PACK_PARAMETER, POSES_PARAMETER)},
          {"apng", "Writes an animated PNG.", "a blob", bake_apng,
           RM_PARAMETERS({"frames", RM_TABLE, "Images of one size."},
                         {"durations", RM_TABLE, "Of each frame, in seconds."},
                         {"loop", RM_BOOLEAN, "Otherwise it plays once.", "true"})});
