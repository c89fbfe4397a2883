/* Sets of pixels: their connected regions, and distances from them. The call owns all memory. */
#pragma once

#include "lib/base/grid.h"

#include <sys/param.h>

/* Room to work on the masks of one image. Each function overwrites what it last gave. */
struct masks {
    rm_call *call;
    const rm_image *image;
    int count; /* of pixels */
    float *distances;
    int *labels, *queue;
};

struct region {
    int pixels;
    int on_frame; /* how many of them are at the edge of the image */
    struct image_box box;
};

struct regions {
    const int *labels;   /* for each pixel, from 1; 0 outside the mask */
    struct region *list; /* by label */
    int count;           /* one more than the last label */
};

struct masks masks_for(rm_call *call, const rm_image *image);

bool *masks_new(const struct masks *masks);

bool *masks_solid(const struct masks *masks);

/* From each pixel to the nearest one at which the mask has this value. */
const float *masks_distances(const struct masks *masks, const bool *mask, bool value);

/* Of the pixels at which the mask has this value. The set ones touch at corners too. */
struct regions masks_regions(const struct masks *masks, const bool *mask, bool value);

/* The label of the region with the most pixels, or 0. */
int masks_largest(struct regions regions);

static inline uint8_t *masks_pixel(const rm_image *image, int place)
{
    return image->pixels + (size_t)place * RM_PIXEL_BYTES;
}

static inline rm_value masks_copy_image(const struct masks *masks)
{
    struct image_box whole = {0, 0, masks->image->width, masks->image->height};
    return images_crop(masks->call, masks->image, whole);
}
