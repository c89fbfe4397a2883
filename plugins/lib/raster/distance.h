/* Distances across a grid of pixels. */
#pragma once

/* Takes 0 at the sources and INFINITY elsewhere. Leaves the distance to the nearest source. */
void distance_transform(float *distances, int width, int height);
