/* Draws poses of a pack. Which poses, and on what canvas, is for pipelines/bake to say. */
#include <math.h>

#include "lib/base/numbers.h"
#include "lib/raster/film.h"
#include "lib/raster/packs.h"
#include "steps.h"

enum edge {
    LEFT,
    TOP,
    RIGHT,
    BOTTOM,
    EDGES
};

static rm_value draw(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    struct view view = film_view(&film, arguments[2]);
    struct sheets sheets = film_sheets(&film, arguments[2]);
    bool portable = rm_get(arguments[2], "portable").boolean;
    struct raster *raster =
        raster_new(film.textures, view, portable ? &spans_portable : spans_fastest());
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        raster_draw(raster, film.quads, film.quad_count, film_cell(&sheets, frame));
    }
    return sheets.images;
}

static void include_quad(float box[EDGES], const rig_quad *quad)
{
    if (!shapes_shows(quad))
        return;
    for (size_t i = 0; i < sizeof quad->corners / sizeof *quad->corners; i += 2) {
        box[LEFT] = fminf(box[LEFT], quad->corners[i]);
        box[RIGHT] = fmaxf(box[RIGHT], quad->corners[i]);
        box[TOP] = fminf(box[TOP], quad->corners[i + 1]);
        box[BOTTOM] = fmaxf(box[BOTTOM], quad->corners[i + 1]);
    }
}

static rm_value bounds(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    float box[EDGES] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        for (int i = 0; i < film.quad_count; i++)
            include_quad(box, &film.quads[i]);
    }
    bool shows = isfinite(box[RIGHT] - box[LEFT] + box[BOTTOM] - box[TOP]);
    return shows ? numbers_list_of_floats(call, box, EDGES) : rm_nil();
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
