#include "lib/raster/normals.h"

#include <math.h>

#include "lib/base/pixel.h"

/* Directions go by the inverse transpose, with depth scaled as much as the image is on average. The
 * matrix has y down, so the terms that mix x and y change sign. */
void normals_turn(rgba *samples, int count, rig_matrix matrix)
{
    float area = matrix.a * matrix.d - matrix.b * matrix.c;
    if (!isnormal(area))
        return;
    float factor = sqrtf(fabsf(area)) / area;
    for (rgba *sample = samples; sample < samples + count; sample++) {
        float alpha = (*sample)[ALPHA];
        rgba from = *sample * 2 - alpha;
        rgba to = {(matrix.d * from[RED] + matrix.c * from[GREEN]) * factor,
                   (matrix.b * from[RED] + matrix.a * from[GREEN]) * factor, from[BLUE]};
        float length = sqrtf(to[RED] * to[RED] + to[GREEN] * to[GREEN] + to[BLUE] * to[BLUE]);
        if (!isnormal(length))
            continue;
        *sample = (to / length + 1) * (alpha / 2);
        (*sample)[ALPHA] = alpha;
    }
}
