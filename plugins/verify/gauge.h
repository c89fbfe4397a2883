/* Measures a frame's pixels, and how far they are from another frame's. */
#pragma once

#include "lib/base/images.h"

/* The least alpha of a pixel that counts as there. */
#define OPAQUE_ALPHA 128

struct frame {
    const uint8_t *pixels;
    size_t stride; /* in bytes */
    int width, height;
    struct image_box box; /* nothing shows outside it */
};

static inline const uint8_t *gauge_pixel(struct frame frame, int x, int y)
{
    return frame.pixels + (size_t)y * frame.stride + (size_t)x * RM_PIXEL_BYTES;
}

/* { coverage, shown, edges = { left, top, right, bottom }, height }, all in pixels. */
rm_value gauge_frame(rm_call *call, struct frame frame);

/* From 0, the same picture, to 1, nothing in common. The frames are of one size. */
double gauge_change(struct frame one, struct frame other);
