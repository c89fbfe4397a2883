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
        raster_draw(raster, &film.list, film_cell(&sheets, frame));
    }
    return sheets.images;
}

static void include_point(float box[EDGES], const float *point)
{
    box[LEFT] = fminf(box[LEFT], point[0]);
    box[RIGHT] = fmaxf(box[RIGHT], point[0]);
    box[TOP] = fminf(box[TOP], point[1]);
    box[BOTTOM] = fmaxf(box[BOTTOM], point[1]);
}

/* By its triangles and not its vertices, of which clipping may have cut some away. */
static void include_part(float box[EDGES], const rig_triangles *list, const rig_shape *part)
{
    if (!shapes_shows(part))
        return;
    for (int i = 0; i < part->index_count; i++)
        include_point(box, list->positions + 2 * (size_t)list->indices[part->first_index + i]);
}

static rm_value bounds(rm_call *call, const rm_value *arguments)
{
    struct film film = film_open(call, arguments[0], arguments[1]);
    float box[EDGES] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int frame = 0; frame < film.frame_count; frame++) {
        film_seek(&film, frame);
        for (int i = 0; i < film.list.used.shapes; i++)
            include_part(box, &film.list, &film.list.shapes[i]);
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
