/* Tells pixel art from painted art. */
#pragma once

#include "lib/base/images.h"

/* The side of one of the artist's pixels: 1, or more in pixel art that was enlarged. It is 0 for
 * anything with soft edges or many colours, or too large to have been drawn pixel by pixel. */
int grain_pixel_size(const rm_image *image, struct image_box box);
