/* Finds the regions of an image: solid pixels that touch, at a side or at a corner. */
#pragma once

#include "figure.h"

/* Pixels of one row, half-open. */
struct run {
    int y, left, right;
    struct run *first; /* of its region */
    int area;          /* of the region, in its first run */
};

/* From the top down, and from left to right. */
struct runs {
    struct run *items;
    int count;
};

/* Those from row `top` down. With a colour, only pixels close to it count. */
struct runs regions_find(rm_call *call, const rm_image *image, int top, const uint8_t *colour);

void regions_erase_run(const rm_image *image, const struct run *run);
