/* Pixels too faint to see, such as an eraser or a background remover leaves on a canvas. */
#pragma once

#include "lib/base/images.h"

/* Around what can be seen, and the soft edge that fades out from it. Empty if nothing can. */
struct image_box haze_free_box(const rm_image *image);
