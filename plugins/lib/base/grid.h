/* Pixels as a grid: their neighbours, and reading past the edges. */
#pragma once

#include "images.h"
#include "pixel.h"

enum {
    SOLID = 128, /* the least alpha that counts as inside the silhouette */
    OPAQUE = 255,
    NEIGHBOURS = 8
};

struct offset {
    int x, y;
};

/* The first four share a side with the pixel. */
static const struct offset AROUND[NEIGHBOURS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                 {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static inline bool image_holds(const rm_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static inline size_t image_index(const rm_image *image, int x, int y)
{
    return (size_t)y * (size_t)image->width + (size_t)x;
}

/* 0 outside the image. */
static inline int image_alpha(const rm_image *image, int x, int y)
{
    return image_holds(image, x, y) ? images_at(image, x, y)[ALPHA] : 0;
}

static inline size_t image_pixel_count(const rm_image *image)
{
    return (size_t)image->width * (size_t)image->height;
}
