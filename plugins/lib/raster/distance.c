#include "distance.h"

#include <math.h>
#include <stddef.h>

#define DIAGONAL ((float)M_SQRT2)

static float lesser(float first, float second)
{
    return first < second ? first : second;
}

static void take_from_row(float *restrict row, const float *restrict passed, int width)
{
    for (int x = 0; x < width; x++)
        row[x] = lesser(row[x], passed[x] + 1);
    for (int x = 1; x < width; x++)
        row[x] = lesser(row[x], passed[x - 1] + DIAGONAL);
    for (int x = 1; x < width; x++)
        row[x - 1] = lesser(row[x - 1], passed[x] + DIAGONAL);
}

/* Two chamfer passes: from the top left, and back from the bottom right. */
void distance_transform(float *distances, int width, int height)
{
    for (int y = 0; y < height; y++) {
        float *row = distances + (ptrdiff_t)y * width;
        if (y > 0)
            take_from_row(row, row - width, width);
        for (int x = 1; x < width; x++)
            row[x] = lesser(row[x], row[x - 1] + 1);
    }
    for (int y = height - 1; y >= 0; y--) {
        float *row = distances + (ptrdiff_t)y * width;
        if (y < height - 1)
            take_from_row(row, row + width, width);
        for (int x = width - 2; x >= 0; x--)
            row[x] = lesser(row[x], row[x + 1] + 1);
    }
}
