/* Draws the runtime's list. It goes a row at a time: every part that crosses the row is sampled
 * and blended in floats, which stay in the first cache, and the row is rounded once. So an
 * unrotated, unscaled part on whole pixels comes out exactly, soft edges included. */
#pragma once

#include "lib/base/images.h"
#include "lib/raster/shapes.h"

struct canvas {
    uint8_t *pixels; /* transparent at first; only what is drawn on is written */
    size_t stride;   /* in bytes */
    /* Optional, zero at first, and as wide as the view. Gets 1 + the index of the frontmost part
     * that is at least half opaque at each pixel; a blended one gets only what is free. */
    uint16_t *owners;
};

struct raster;

/* The call owns the result. */
struct raster *raster_new(struct textures *textures, struct view view, const struct spans *spans);

/* Gives a box outside which nothing was written. */
struct image_box raster_draw(struct raster *raster, const rig_triangles *list,
                             struct canvas canvas);
