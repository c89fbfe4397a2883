/* Finds spots, such as eyes: places that are darker or lighter than nearly all that is round them.
 * A line is no spot, since it goes on in two directions. */
#include "figure.h"

#include <math.h>

enum {
    SPOT_LIMIT = 32,
    SPARED = 1 /* directions in which a spot may touch its like, as an eye does its brow */
};

#define RING 1.8F   /* radii, to what a spot is compared with */
#define CORE 0.6F   /* of a radius: the half-side of the squares that are compared */
#define FAINT 0.12F /* the least contrast */
#define LIGHT 0.8F  /* the weight of a light spot, which is often only a gleam */

static const float RADII[] = {1.7F, 2.5F, 3.5F, 5, 7};

struct blot {
    float radius, contrast;
};

struct lights {
    const rm_image *sketch;
    float *sums; /* of the lightness above and to the left of each pixel's corner */
};

static float *sum_at(struct lights lights, int x, int y)
{
    x = MIN(MAX(x, 0), lights.sketch->width);
    y = MIN(MAX(y, 0), lights.sketch->height);
    return &lights.sums[y * (lights.sketch->width + 1) + x];
}

static struct lights measure_lights(rm_call *call, const rm_image *sketch)
{
    size_t count = (size_t)(sketch->width + 1) * (size_t)(sketch->height + 1);
    struct lights lights = {sketch, rm_alloc(call, count, sizeof(float))};
    for (int y = 0; y < sketch->height; y++) {
        float row = 0;
        for (int x = 0; x < sketch->width; x++) {
            const uint8_t *pixel = images_at(sketch, x, y);
            row += sqrtf((float)(pixel[RED] + pixel[GREEN] + pixel[BLUE]) / (COLOURS * OPAQUE));
            *sum_at(lights, x + 1, y + 1) = *sum_at(lights, x + 1, y) + row;
        }
    }
    return lights;
}

static float light_around(struct lights lights, int x, int y, int half)
{
    int left = x - half, top = y - half, side = 2 * half + 1;
    float sum = *sum_at(lights, left + side, top + side) - *sum_at(lights, left, top + side) -
                *sum_at(lights, left + side, top) + *sum_at(lights, left, top);
    return sum / (float)(side * side);
}

static float contrast_at(struct lights lights, int x, int y, float radius)
{
    int half = (int)(CORE * radius);
    float middle = light_around(lights, x, y, half), steps[NEIGHBOURS], mean = 0;
    for (int way = 0; way < NEIGHBOURS; way++) {
        float reach = RING * radius * (AROUND[way].x && AROUND[way].y ? (float)M_SQRT1_2 : 1);
        int across = x + AROUND[way].x * (int)(reach + 0.5F);
        int down = y + AROUND[way].y * (int)(reach + 0.5F);
        if (image_alpha(lights.sketch, across, down) == 0)
            return 0;
        float step = light_around(lights, across, down, half) - middle;
        int place = way;
        for (; place > 0 && steps[place - 1] > step; place--)
            steps[place] = steps[place - 1];
        steps[place] = step;
        mean += step / NEIGHBOURS;
    }
    if (mean < 0)
        return -LIGHT * (steps[NEIGHBOURS - 1 - SPARED] + steps[NEIGHBOURS - 2 - SPARED]) / 2;
    return (steps[SPARED] + steps[SPARED + 1]) / 2;
}

static struct blot clearest_at(struct lights lights, int x, int y)
{
    struct blot best = {0};
    for (size_t i = 0; i < sizeof RADII / sizeof *RADII; i++) {
        float contrast = contrast_at(lights, x, y, RADII[i]);
        if (contrast > best.contrast)
            best = (struct blot){RADII[i], contrast};
    }
    return best;
}

static void clear_around(struct blot *blots, const rm_image *sketch, struct offset middle, int half)
{
    for (int y = middle.y - half; y <= middle.y + half; y++)
        for (int x = middle.x - half; x <= middle.x + half; x++)
            if (image_holds(sketch, x, y))
                blots[image_index(sketch, x, y)].contrast = 0;
}

rm_value figure_spots(rm_call *call, const rm_value *arguments)
{
    const rm_image *sketch = figure_read_sketch(call, arguments[0]);
    struct lights lights = measure_lights(call, sketch);
    struct blot *blots = rm_alloc(call, image_pixel_count(sketch), sizeof *blots);
    for (int y = 0; y < sketch->height && y < arguments[1].number; y++)
        for (int x = 0; x < sketch->width; x++)
            if (image_alpha(sketch, x, y) > 0)
                blots[image_index(sketch, x, y)] = clearest_at(lights, x, y);

    rm_value list = rm_new_table(call);
    while (rm_count(list) < SPOT_LIMIT) {
        int best = 0;
        for (int place = 1; place < (int)image_pixel_count(sketch); place++)
            best = blots[place].contrast > blots[best].contrast ? place : best;
        if (blots[best].contrast < FAINT)
            break;
        struct offset middle = {best % sketch->width, best / sketch->width};
        rm_value spot = rm_new_table(call);
        rm_set(call, spot, "x", rm_number(middle.x));
        rm_set(call, spot, "y", rm_number(middle.y));
        rm_set(call, spot, "radius", rm_number(blots[best].radius));
        rm_set(call, spot, "contrast", rm_number(blots[best].contrast));
        rm_push(call, list, spot);
        clear_around(blots, sketch, middle, (int)(RING * blots[best].radius));
    }
    return list;
}
