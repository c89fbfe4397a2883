/* Turns the directions of a normal map with the part that carries them. Green points up. */
#pragma once

#include "lib/raster/spans.h"

/* `matrix` is from the image to the pose. One that stretches also flattens the slopes along it. */
void normals_turn(rgba *samples, int count, rig_matrix matrix);
