/* A figure at a run of sizes, each half the last, so that a search can start small. */
#pragma once

#include "figure.h"
#include "lanes.h"

#define PYRAMID_LEVELS 6

/* A pixel of level n covers `step * 2^n` canvas pixels, counted from `left` and `top`. */
struct pyramid {
    rm_image levels[PYRAMID_LEVELS]; /* premultiplied, with LANES spare pixels at the end */
    double left, top, step;
    double sole; /* the line that the figure rests on, in rows of level 0 */
};

/* Resamples to `step` canvas pixels a pixel. Mirroring turns a canvas's x into -x. */
struct pyramid pyramid_of(rm_call *call, struct figure figure, double step, bool mirrored);

/* The smallest level that is at least `side` pixels across, going by its area. */
int pyramid_level_for(const struct pyramid *pyramid, int side);

/* Transparent outside. */
static inline uint32_t pyramid_pixel(const rm_image *level, int x, int y)
{
    uint32_t pixel = 0;
    if (x >= 0 && y >= 0 && x < level->width && y < level->height)
        memcpy(&pixel, images_at(level, x, y), sizeof pixel);
    return pixel;
}

/* How much of a box of `fixed` agrees with `moving`, whose pixel (x + dx, y + dy) lies on its
 * (x, y). A pixel that agrees in full counts for its alpha. */
float pyramid_agreement(const rm_image *fixed, struct image_box box, const rm_image *moving, int dx,
                        int dy);

/* A fixed figure, and how the others that it is compared with are to be reduced. */
struct comparison {
    struct pyramid fixed;
    double size; /* of the others, against the fixed one */
    double step; /* of the others' finest level */
};

/* From a step's arguments: the fixed figure, the others, and options `size` and `mirrored`. */
struct comparison comparison_of(rm_call *call, const rm_value *arguments);
struct pyramid comparison_other(rm_call *call, const struct comparison *comparison, rm_value other);
