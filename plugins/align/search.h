/* Finds where a part of one figure lies in another, by sliding it. */
#pragma once

#include "pyramid.h"

/* Pixel (x + dx, y + dy) of the moving figure lies on (x, y) of the fixed one. */
struct offset {
    int dx, dy;
    float agreement;
};

/* Tries every offset in `range`. */
struct offset search_all(const rm_image *fixed, struct image_box part, const rm_image *moving,
                         struct image_box range);

/* Moves a pixel at a time to the nearest best. */
struct offset search_climb(const rm_image *fixed, struct image_box part, const rm_image *moving,
                           struct offset from);

/* How far the true peak lies from the best whole offset, along one axis. */
double search_fraction(const rm_image *fixed, struct image_box part, const rm_image *moving,
                       struct offset at, bool along_x);
