#include "distance.h"

#include "lib/base/grid.h"

#include <math.h>

/* One chamfer pass: `way` is 1 from the top left, and -1 from the bottom right. */
static void sweep(float *distances, int width, int height, int way)
{
    static const struct offset passed[] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const rm_image grid = {width, height, NULL};
    for (int y = way > 0 ? 0 : height - 1; y >= 0 && y < height; y += way) {
        for (int x = way > 0 ? 0 : width - 1; x >= 0 && x < width; x += way) {
            float *here = &distances[image_index(&grid, x, y)];
            for (size_t i = 0; *here > 0 && i < sizeof passed / sizeof *passed; i++) {
                struct offset other = {x + way * passed[i].x, y + way * passed[i].y};
                if (!image_holds(&grid, other.x, other.y))
                    continue;
                float step = passed[i].x && passed[i].y ? (float)M_SQRT2 : 1;
                float by_other = distances[image_index(&grid, other.x, other.y)] + step;
                *here = by_other < *here ? by_other : *here;
            }
        }
    }
}

void distance_transform(float *distances, int width, int height)
{
    sweep(distances, width, height, 1);
    sweep(distances, width, height, -1);
}
