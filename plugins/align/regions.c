#include "regions.h"

#include <stdlib.h>

enum {
    SAME_COLOUR = 40 /* summed over red, green and blue */
};

static inline bool belongs(const uint8_t *pixel, const uint8_t *colour)
{
    if (pixel[3] < FIGURE_SOLID_ALPHA)
        return false;
    int distance = 0;
    for (int channel = 0; colour && channel < 3; channel++)
        distance += abs(pixel[channel] - colour[channel]);
    return distance <= SAME_COLOUR;
}

/* `runs` has room for them. */
static inline void add_row(struct runs *runs, const rm_image *image, int y, const uint8_t *colour)
{
    const uint8_t *row = images_at(image, 0, y);
    for (int x = 0, width = image->width; x < width; x++) {
        int left = x;
        while (x < width && belongs(row + (size_t)x * RM_PIXEL_BYTES, colour))
            x++;
        if (x > left)
            runs->items[runs->count++] = (struct run){y, left, x};
    }
}

static struct runs find_runs(rm_call *call, const rm_image *image, int top, const uint8_t *colour)
{
    struct runs runs = {0};
    for (int y = top, room = 0; y < image->height; y++) {
        if (runs.count + image->width > room) {
            const struct run *old = runs.items;
            room = 2 * (runs.count + image->width);
            runs.items = rm_alloc(call, (size_t)room, sizeof *old);
            if (old)
                memcpy(runs.items, old, (size_t)runs.count * sizeof *old);
        }
        add_row(&runs, image, y, colour);
    }
    return runs;
}

static struct run *first_of(struct run *run)
{
    while (run->first != run)
        run = run->first = run->first->first;
    return run;
}

static void join(struct run *one, struct run *other)
{
    one = first_of(one);
    other = first_of(other);
    one->first = other->first = one < other ? one : other;
}

/* Whether a run ends before any that could touch this one from above. */
static bool is_behind(const struct run *upper, const struct run *run)
{
    return upper->y < run->y - 1 || (upper->y < run->y && upper->right < run->left);
}

struct runs regions_find(rm_call *call, const rm_image *image, int top, const uint8_t *colour)
{
    struct runs runs = find_runs(call, image, top, colour);
    struct run *end = runs.items + runs.count, *upper = runs.items;
    for (struct run *run = runs.items; run < end; run++) {
        run->first = run;
        while (is_behind(upper, run))
            upper++;
        for (struct run *above = upper; above->y < run->y && above->left <= run->right; above++)
            join(above, run);
    }
    for (struct run *run = runs.items; run < end; run++) {
        run->first = first_of(run);
        run->first->area += run->right - run->left;
    }
    return runs;
}

void regions_erase_run(const rm_image *image, const struct run *run)
{
    size_t size = (size_t)(run->right - run->left) * RM_PIXEL_BYTES;
    memset(images_at(image, run->left, run->y), 0, size);
}
