#include "figure.h"

#include <math.h>

enum {
    TYPICAL_SIDE = 128,   /* enough to measure a head to half a percent */
    PIXEL_ART_SIDE = 200, /* up to here, pixel art keeps every pixel */
    LARGEST_STEP = 256    /* the sums of a cell's column fit in 16 bits */
};

static int divide_up(int number, int divisor)
{
    return (number + divisor - 1) / divisor;
}

static int choose_step(struct image_box box, int pixel_size)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    int grain = pixel_size > 0 ? pixel_size : 1;
    int side = grain * (pixel_size > 0 ? PIXEL_ART_SIDE : TYPICAL_SIDE);
    int by_area = divide_up((int)sqrt((double)width * height), side);
    int by_length = divide_up(width > height ? width : height, grain * (FIGURE_LONGEST_SIDE - 2));
    return (int)fmin(grain * fmax(by_area, by_length), LARGEST_STEP);
}

/* The channels of four pixels. */
typedef uint8_t block __attribute__((vector_size(16)));
typedef uint32_t block_pixels __attribute__((vector_size(16)));
typedef uint64_t block_halves __attribute__((vector_size(16)));
typedef uint16_t wide_block __attribute__((vector_size(32)));

static inline void add_block(uint16_t *sums, const uint8_t *pixels, size_t size)
{
    const block alphas = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
    block colours = {0};
    memcpy(&colours, pixels, size);
    block_pixels cover = (block_pixels)(colours & alphas);
    if ((((block_halves)cover)[0] | ((block_halves)cover)[1]) == 0)
        return;
    cover |= cover >> 16 | cover << 16;
    cover |= cover >> 8 | cover << 8;
    wide_block products = __builtin_convertvector(colours | alphas, wide_block) *
                          __builtin_convertvector((block)cover, wide_block);
    wide_block total;
    memcpy(&total, sums, sizeof total);
    total += (products + (products >> 8) + 128) >> 8; /* divides by 255 */
    memcpy(sums, &total, sizeof total);
}

/* Adds a row, premultiplied, to the sums of its columns, which have a block to spare. */
static void add_row(uint16_t *sums, const uint8_t *pixels, size_t size)
{
    size_t at = 0;
    for (; at + sizeof(block) <= size; at += sizeof(block))
        add_block(sums + at, pixels + at, sizeof(block));
    add_block(sums + at, pixels + at, size - at);
}

static void average_cell(uint8_t *pixel, const uint16_t *sums, int columns, int step)
{
    uint32_t totals[RM_PIXEL_BYTES] = {0};
    for (int column = 0; column < columns; column++, sums += RM_PIXEL_BYTES) {
        for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
            totals[channel] += sums[channel];
    }
    if (totals[3] == 0)
        return;
    float per_alpha = (float)UINT8_MAX / (float)totals[3];
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)((float)totals[channel] * per_alpha + 0.5F);
    pixel[3] = (uint8_t)(totals[3] / (uint32_t)(step * step));
}

static rm_value shrink(rm_call *call, const rm_image *source, struct image_box box, int step)
{
    if (step == 1)
        return images_crop(call, source, box);
    int width = box.right - box.left;
    rm_value result =
        rm_new_image(call, divide_up(width, step), divide_up(box.bottom - box.top, step));
    const rm_image *small = result.image;
    size_t size = (size_t)width * RM_PIXEL_BYTES;
    uint16_t *sums = rm_alloc(call, size + sizeof(block), sizeof *sums);
    for (int row = 0, y = box.top; row < small->height; row++) {
        memset(sums, 0, size * sizeof *sums);
        for (int end = y + step; y < end && y < box.bottom; y++)
            add_row(sums, images_at(source, box.left, y), size);
        for (int column = 0, x = 0; x < width; column++, x += step)
            average_cell(images_at(small, column, row), sums + (size_t)x * RM_PIXEL_BYTES,
                         x + step < width ? step : width - x, step);
    }
    return result;
}

static int read_edge(rm_call *call, rm_value box, size_t index, int low, int high)
{
    return rm_integer_in(call, rm_item(box, index), low, high, "an edge of the box");
}

/* From a box of the small image to the canvas. */
static rm_value describe_box(rm_call *call, struct image_box box, struct image_box origin, int step)
{
    rm_value table = rm_new_table(call);
    rm_set(call, table, "left", rm_number(origin.left + box.left * step));
    rm_set(call, table, "top", rm_number(origin.top + box.top * step));
    rm_set(call, table, "right", rm_number(origin.left + box.right * step));
    rm_set(call, table, "bottom", rm_number(origin.top + box.bottom * step));
    return table;
}

rm_value figure_reduce(rm_call *call, const rm_value *arguments)
{
    const rm_image *source = arguments[0].image;
    struct image_box box = {.left = read_edge(call, arguments[1], 0, 0, source->width - 1),
                            .top = read_edge(call, arguments[1], 1, 0, source->height - 1)};
    box.right = read_edge(call, arguments[1], 2, box.left + 1, source->width);
    box.bottom = read_edge(call, arguments[1], 3, box.top + 1, source->height);
    int pixel_size = rm_integer_in(call, arguments[2], 0, LARGEST_STEP, "pixel_size");
    int step = choose_step(box, pixel_size);

    rm_value small = shrink(call, source, box, step);
    figure_erase_specks(call, small.image);
    struct image_box shadow = figure_erase_shadow(call, small.image);
    struct image_box body = images_box(small.image, FIGURE_SOLID_ALPHA);
    if (images_box_is_empty(body))
        return rm_nil();
    if (images_box_is_empty(shadow) && step == pixel_size)
        shadow = figure_find_translucent_shadow(small.image, body);

    rm_value figure = describe_box(call, body, box, step);
    struct image_box with_rim = {body.left - 1, body.top - 1, body.right + 1, body.bottom + 1};
    rm_set(call, figure, "image", images_crop(call, small.image, with_rim));
    rm_set(call, figure, "step", rm_number(step));
    if (!images_box_is_empty(shadow))
        rm_set(call, figure, "shadow", describe_box(call, shadow, box, step));
    return figure;
}

struct figure figure_read(rm_call *call, rm_value table)
{
    struct figure figure = {
        .image = rm_expect(call, rm_get(table, "image"), RM_IMAGE, "a figure's image").image,
        .left = rm_number_in(call, rm_get(table, "left"), 0, RM_IMAGE_SIDE_LIMIT, "its left"),
        .top = rm_number_in(call, rm_get(table, "top"), 0, RM_IMAGE_SIDE_LIMIT, "its top"),
        .step = rm_number_in(call, rm_get(table, "step"), 1, LARGEST_STEP, "its step"),
    };
    if (figure.image->width > FIGURE_LONGEST_SIDE || figure.image->height > FIGURE_LONGEST_SIDE)
        rm_fail(call, "the figure is too large; make it with align.reduce");
    figure.left -= figure.step;
    figure.top -= figure.step;
    return figure;
}
