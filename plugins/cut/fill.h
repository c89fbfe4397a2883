/* Paints over a hole in an image. */
#pragma once

#include "lib/base/grid.h"

/* Paints the `wanted` pixels from the solid ones around them, and clears them. With `copy`, it
 * makes no new colours. */
void fill_from_surroundings(rm_call *call, rm_image *image, bool *wanted, bool copy);
