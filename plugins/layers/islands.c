/* Finds the shapes of solid pixels that touch, corners included. Those large enough are islands,
 * and then all grow at one pace until every other pixel belongs to the nearest. */
#include "lib/base/images.h"
#include "steps.h"

enum {
    ISLAND_LIMIT = 4096
};

#define KEPT_PIXEL_LIMIT ((int64_t)1 << 29)

struct map {
    const rm_image *image;
    int32_t *owners; /* for each pixel; 0 is nobody */
    int32_t *queue;  /* every pixel that has an owner, in the order in which it got one */
    int32_t queued;
};

/* Spreads from the pixels queued since `head`, over those with at least this alpha. */
static void spread(struct map *map, int32_t head, int least_alpha)
{
    int width = map->image->width, height = map->image->height;
    for (; head < map->queued; head++) {
        int32_t from = map->queue[head];
        int column = from % width, row = from / width;
        for (int y = row - (row > 0); y <= row + 1 && y < height; y++) {
            for (int x = column - (column > 0); x <= column + 1 && x < width; x++) {
                int32_t to = y * width + x;
                if (!map->owners[to] && images_alpha(map->image, x, y) >= least_alpha) {
                    map->owners[to] = map->owners[from];
                    map->queue[map->queued++] = to;
                }
            }
        }
    }
}

/* Gives the area of the largest. Each shape is one run of the queue. */
static int32_t find_shapes(struct map *map, int threshold)
{
    int32_t largest = 0, count = 0, width = map->image->width;
    for (int32_t at = 0; at < width * map->image->height; at++) {
        if (map->owners[at] || images_alpha(map->image, at % width, at / width) < threshold)
            continue;
        int32_t head = map->queued;
        map->owners[at] = ++count;
        map->queue[map->queued++] = at;
        spread(map, head, threshold);
        largest = map->queued - head > largest ? map->queued - head : largest;
    }
    return largest;
}

/* Numbers the shapes that are large enough from 1, and gives how many there are. */
static int32_t drop_specks(struct map *map, double least_area)
{
    int32_t count = 0, kept = 0;
    for (int32_t start = 0, end = 0; start < map->queued; start = end) {
        while (end < map->queued && map->owners[map->queue[end]] == map->owners[map->queue[start]])
            end++;
        int32_t owner = end - start >= least_area ? ++count : 0;
        for (int32_t i = start; i < end; i++) {
            map->owners[map->queue[i]] = owner;
            if (owner)
                map->queue[kept++] = map->queue[i];
        }
    }
    map->queued = kept;
    return count;
}

static struct image_box *find_boxes(rm_call *call, const struct map *map, int32_t count)
{
    struct image_box *boxes = rm_alloc(call, (size_t)count + 1, sizeof *boxes);
    const int32_t *owner = map->owners;
    for (int y = 0; y < map->image->height; y++)
        for (int x = 0; x < map->image->width; x++, owner++)
            if (images_alpha(map->image, x, y))
                boxes[*owner] = images_unite(boxes[*owner], (struct image_box){x, y, x + 1, y + 1});
    return boxes;
}

static rm_value cut_out(rm_call *call, const struct map *map, int32_t owner, struct image_box box)
{
    rm_value image = images_crop(call, map->image, box);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (map->owners[y * map->image->width + x] != owner)
                memset(images_at(image.image, x - box.left, y - box.top), 0, RM_PIXEL_BYTES);
    return images_trim(call, image, box.left, box.top);
}

rm_value layers_islands(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    int threshold =
        rm_integer_in(call, rm_get(arguments[1], "threshold"), 1, UINT8_MAX, "threshold");
    double speck = rm_number_in(call, rm_get(arguments[1], "speck"), 0, 1, "speck");
    size_t size = (size_t)image->width * (size_t)image->height;
    struct map map = {image, rm_alloc(call, size, sizeof(int32_t)),
                      rm_alloc(call, size, sizeof(int32_t))};
    int32_t count = drop_specks(&map, speck * find_shapes(&map, threshold));
    if (count > ISLAND_LIMIT)
        rm_fail(call, "it has %d separate shapes, past the limit of %d; split the image", count,
                ISLAND_LIMIT);
    spread(&map, 0, 0);

    const struct image_box *boxes = find_boxes(call, &map, count);
    int64_t pixels = 0;
    for (const struct image_box *box = boxes + 1; box <= boxes + count; box++)
        pixels += (int64_t)(box->right - box->left) * (box->bottom - box->top);
    if (pixels > KEPT_PIXEL_LIMIT)
        rm_fail(call, "its shapes lie too much within one another to cut out; move them apart");
    rm_value pieces = rm_new_table(call);
    for (int32_t owner = 1; owner <= count; owner++)
        rm_push(call, pieces, cut_out(call, &map, owner, boxes[owner]));
    return pieces;
}
