/* The blend modes of paint programs, on 8-bit pixels with straight alpha, after the W3C's
 * "Compositing and Blending". Nothing here allocates. */
#pragma once

#include <rigmill_plugin.h>

/* Up to BLEND_DIVIDE, the values are those in an Aseprite file. */
enum blend_mode {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOUR_DODGE,
    BLEND_COLOUR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOUR,
    BLEND_LUMINOSITY,
    BLEND_ADDITION,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_LINEAR_BURN,
    BLEND_LINEAR_LIGHT,
    BLEND_VIVID_LIGHT,
    BLEND_PIN_LIGHT,
    BLEND_PLUS, /* Porter and Duff's: alpha is added too */
};

struct blend {
    enum blend_mode mode;
    uint8_t opacity;
    /* Aseprite leaves the standard twice: a mode shows more strongly over translucent pixels, and
     * the hue and saturation modes tint some colours in which two channels are equal. */
    bool as_aseprite;
};

/* The rounded product of two levels, in which 255 stands for one. `left` may be negative. */
static inline int blend_product(int left, int right)
{
    int product = left * right + 128;
    return (product + (product >> 8)) >> 8;
}

/* Lays `count` pixels of `source` over as many of `backdrop`. */
void blend_row(uint8_t *backdrop, const uint8_t *source, size_t count, struct blend blend);

/* Lays `source` over `canvas`, its top left at (x, y). What falls outside is left out. */
void blend_image(rm_image *canvas, const rm_image *source, int64_t x, int64_t y,
                 struct blend blend);
