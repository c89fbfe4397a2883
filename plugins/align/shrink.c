#include "shrink.h"

#include "lanes.h"

/* The premultiplied channels of one column, summed over the rows of a cell. */
typedef uint64_t column_sums;

/* Rows of pixels that lie `stride` bytes apart. */
struct rows {
    const uint8_t *top;
    size_t stride;
    int count;
    size_t ahead; /* bytes to the rows that will be read next */
};

static inline void sum_some_columns(column_sums *sums, struct rows rows, int columns)
{
    struct lanes total = {0};
    for (int row = 0; row < rows.count; row++) {
        const uint8_t *pixels = rows.top + row * rows.stride;
        __builtin_prefetch(pixels + rows.ahead); /* the processor does not foresee such steps */
        total = lanes_add(total, lanes_premultiply(lanes_load_some(pixels, columns)));
    }
    short_lanes left = __builtin_shufflevector(total.even, total.odd, 0, 8, 1, 9, 2, 10, 3, 11);
    short_lanes right = __builtin_shufflevector(total.even, total.odd, 4, 12, 5, 13, 6, 14, 7, 15);
    memcpy(sums, &left, sizeof left);
    memcpy(sums + LANES / 2, &right, sizeof right);
}

/* Fills `sums`, which has room for a whole last vector. */
static void sum_columns(column_sums *sums, const rm_image *image, struct image_box box)
{
    struct rows rows = {images_at(image, box.left, box.top), (size_t)image->width * RM_PIXEL_BYTES,
                        box.bottom - box.top};
    rows.ahead = box.bottom + rows.count <= image->height ? rows.count * rows.stride : 0;
    int rest = box.right - box.left;
    for (; rest > LANES; rest -= LANES, sums += LANES, rows.top += sizeof(pixel_lanes))
        sum_some_columns(sums, rows, LANES);
    sum_some_columns(sums, rows, rest);
}

static void average_cell(uint8_t *pixel, const column_sums *sums, int step)
{
    typedef column_sums two_columns __attribute__((vector_size(16)));
    whole_channels totals = {0};
    for (int column = 0; column < step; column++)
        totals += lanes_widen((short_lanes)(two_columns){sums[column]});
    if (totals[3] == 0)
        return;
    channels sum = __builtin_convertvector(totals, channels);
    channels weight = {sum[3], sum[3], sum[3], (float)(UINT8_MAX * step * step)};
    whole_channels mean = __builtin_convertvector(sum * UINT8_MAX / weight + 0.5F, whole_channels);
    uint8_t colour[] = {(uint8_t)mean[0], (uint8_t)mean[1], (uint8_t)mean[2], (uint8_t)mean[3]};
    memcpy(pixel, colour, sizeof colour);
}

rm_value shrink_box(rm_call *call, const rm_image *image, struct image_box box, int step)
{
    if (step == 1)
        return images_crop(call, image, box);
    int width = (box.right - box.left + step - 1) / step;
    int height = (box.bottom - box.top + step - 1) / step;
    rm_value small = rm_new_image(call, width, height);
    column_sums *sums = rm_alloc(call, (size_t)width * (size_t)step + LANES, sizeof *sums);
    for (int y = 0; y < height; y++) {
        struct image_box rows = {box.left, box.top + y * step, box.right, box.top + (y + 1) * step};
        sum_columns(sums, image, images_intersect(rows, box));
        uint8_t *row = images_at(small.image, 0, y);
        for (int x = 0; x < width; x++)
            average_cell(row + (size_t)x * RM_PIXEL_BYTES, sums + (size_t)x * step, step);
    }
    return small;
}
