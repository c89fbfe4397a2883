/* The outline that a figure is drawn with, if it has one. */
#pragma once

#include "lib/base/grid.h"

struct ink {
    uint8_t colour[COLOURS];
    int tolerance; /* how far from that colour ink may be, summed over the channels */
    int fringe;    /* the same for its soft edge */
    int width;     /* in pixels; 0 if the figure has no outline */
};

int colour_difference(const uint8_t *one, const uint8_t *other);

/* `depths` are those of thickness.h. */
struct ink ink_find(rm_call *call, const rm_image *drawing, const float *depths);

static inline bool ink_is(const struct ink *ink, const uint8_t *pixel)
{
    return ink->width > 0 && colour_difference(ink->colour, pixel) <= ink->tolerance;
}

/* Whether a pixel is neither ink nor its soft edge. */
static inline bool ink_is_paint(const struct ink *ink, const uint8_t *pixel)
{
    return colour_difference(ink->colour, pixel) > ink->fringe;
}

/* As fill_from_surroundings, but no ink is smeared, and the outline is drawn on round what is
 * filled. */
void ink_fill(rm_call *call, const struct ink *ink, rm_image *image, const bool *wanted, bool copy);
