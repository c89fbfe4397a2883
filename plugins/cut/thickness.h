/* How thick a figure is, pixel by pixel. The call owns the results. */
#pragma once

#include "lib/base/grid.h"

/* The distance to the edge of the silhouette, counted from 1. */
const float *measure_depths(rm_call *call, const rm_image *drawing);

/* The depth at the middle of the limb or body that a pixel is in. */
const float *measure_girths(rm_call *call, const rm_image *drawing, const float *depths);
