/* The steps of the figure plugin. They measure a drawing; pipelines/cut/find decides what it shows.
 */
#pragma once

#include "masks.h"

rm_value figure_paper(rm_call *call, const rm_value *arguments);
rm_value figure_enclose(rm_call *call, const rm_value *arguments);
rm_value figure_restore(rm_call *call, const rm_value *arguments);
rm_value figure_pieces(rm_call *call, const rm_value *arguments);
rm_value figure_keep(rm_call *call, const rm_value *arguments);
rm_value figure_sketch(rm_call *call, const rm_value *arguments);
rm_value figure_skeleton(rm_call *call, const rm_value *arguments);
rm_value figure_shadow(rm_call *call, const rm_value *arguments);
rm_value figure_spots(rm_call *call, const rm_value *arguments);
rm_value figure_lines(rm_call *call, const rm_value *arguments);
rm_value figure_limb(rm_call *call, const rm_value *arguments);

/* Skeletons and limbs are looked for in a sketch: a small copy of the figure. */
enum {
    SKETCH_SIDE_LIMIT = 512
};

static inline const rm_image *figure_read_sketch(rm_call *call, rm_value sketch)
{
    if (MAX(sketch.image->width, sketch.image->height) > SKETCH_SIDE_LIMIT)
        rm_fail(call, "a sketch is at most %d pixels a side", SKETCH_SIDE_LIMIT);
    return sketch.image;
}
