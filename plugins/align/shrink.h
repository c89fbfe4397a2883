/* Makes a small copy of a part of an image, by averaging square cells. */
#pragma once

#include "lib/base/images.h"

#define SHRINK_LARGEST_STEP 256 /* the sums of a cell's column fit in 16 bits */

/* One pixel for every `step` of the box, which lies inside the image. */
rm_value shrink_box(rm_call *call, const rm_image *image, struct image_box box, int step);
