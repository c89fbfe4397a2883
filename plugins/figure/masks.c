#include "masks.h"

#include "lib/raster/distance.h"

#include <math.h>

struct masks masks_for(rm_call *call, const rm_image *image)
{
    size_t count = image_pixel_count(image);
    return (struct masks){call,
                          image,
                          (int)count,
                          rm_alloc(call, count, sizeof(float)),
                          rm_alloc(call, count, sizeof(int)),
                          rm_alloc(call, count, sizeof(int))};
}

bool *masks_new(const struct masks *masks)
{
    return rm_alloc(masks->call, masks->count, sizeof(bool));
}

bool *masks_solid(const struct masks *masks)
{
    bool *solid = masks_new(masks);
    for (int place = 0; place < masks->count; place++)
        solid[place] = masks_pixel(masks->image, place)[ALPHA] >= SOLID;
    return solid;
}

const float *masks_distances(const struct masks *masks, const bool *mask, bool value)
{
    for (int place = 0; place < masks->count; place++)
        masks->distances[place] = mask[place] == value ? 0 : INFINITY;
    distance_transform(masks->distances, masks->image->width, masks->image->height);
    return masks->distances;
}

static void flood(const struct masks *masks, const bool *mask, int start, int label)
{
    int width = masks->image->width, queued = 1;
    int ways = mask[start] ? NEIGHBOURS : NEIGHBOURS / 2;
    masks->queue[0] = start;
    masks->labels[start] = label;
    for (int next = 0; next < queued; next++) {
        int x = masks->queue[next] % width, y = masks->queue[next] / width;
        for (int way = 0; way < ways; way++) {
            if (!image_holds(masks->image, x + AROUND[way].x, y + AROUND[way].y))
                continue;
            int place = masks->queue[next] + AROUND[way].y * width + AROUND[way].x;
            if (mask[place] == mask[start] && masks->labels[place] == 0) {
                masks->labels[place] = label;
                masks->queue[queued++] = place;
            }
        }
    }
}

static void add_pixel(struct region *region, const rm_image *image, int x, int y)
{
    struct image_box *box = &region->box;
    if (region->pixels++ == 0)
        *box = (struct image_box){x, y, x + 1, y + 1};
    *box = (struct image_box){MIN(box->left, x), box->top, MAX(box->right, x + 1), y + 1};
    region->on_frame += x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
}

struct regions masks_regions(const struct masks *masks, const bool *mask, bool value)
{
    struct regions regions = {masks->labels, .count = 1};
    memset(masks->labels, 0, masks->count * sizeof *masks->labels);
    for (int place = 0; place < masks->count; place++)
        if (mask[place] == value && masks->labels[place] == 0)
            flood(masks, mask, place, regions.count++);
    regions.list = rm_alloc(masks->call, regions.count, sizeof *regions.list);
    for (int y = 0, place = 0; y < masks->image->height; y++)
        for (int x = 0; x < masks->image->width; x++, place++)
            if (masks->labels[place])
                add_pixel(&regions.list[masks->labels[place]], masks->image, x, y);
    return regions;
}

int masks_largest(struct regions regions)
{
    int largest = 0;
    for (int label = 1; label < regions.count; label++)
        if (regions.list[label].pixels > regions.list[largest].pixels)
            largest = label;
    return largest;
}
