/* The steps of the sheet plugin. They measure and cut; pipelines/art/sheets decides. */
#pragma once

#include "lib/base/images.h"
#include "lib/base/pixel.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* A fainter pixel is a soft edge or a glow, which may well reach into the next cell. */
    SOLID_ALPHA = 32,
    OPAQUE = 255
};

/* In the channel where two colours are furthest apart. */
static inline int sheet_distance(const uint8_t *first, const uint8_t *second)
{
    int red = abs(first[RED] - second[RED]), green = abs(first[GREEN] - second[GREEN]);
    int blue = abs(first[BLUE] - second[BLUE]);
    return MAX(red, MAX(green, blue));
}

enum {
    SHADE_BITS = 5,
    SHADE_COUNT = 1 << (COLOURS * SHADE_BITS)
};

/* A number below SHADE_COUNT, which colours share if they look alike. */
static inline int sheet_shade(const uint8_t *pixel)
{
    int dropped = 8 - SHADE_BITS, shade = 0;
    for (int channel = 0; channel < COLOURS; channel++)
        shade = shade << SHADE_BITS | pixel[channel] >> dropped;
    return shade;
}

static inline bool sheet_holds(const rm_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

rm_value sheet_measure(rm_call *call, const rm_value *arguments);
rm_value sheet_cut(rm_call *call, const rm_value *arguments);
rm_value sheet_compare(rm_call *call, const rm_value *arguments);
rm_value sheet_fit(rm_call *call, const rm_value *arguments);
rm_value sheet_colours(rm_call *call, const rm_value *arguments);
rm_value sheet_clear(rm_call *call, const rm_value *arguments);

/* `cleared` is `original` with its background made transparent. Takes the background out of the
 * pixels at the edge too, which become partly transparent. */
void sheet_unmix_edges(rm_call *call, const rm_image *cleared, const rm_image *original,
                       int tolerance);
