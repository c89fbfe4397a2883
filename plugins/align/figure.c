#include "figure.h"

#include "shrink.h"

#include <math.h>

enum {
    FARTHEST = 2 * IMAGE_PLACE_LIMIT,
    TYPICAL_SIDE = 128,  /* enough to measure a head to half a percent */
    PIXEL_ART_SIDE = 200 /* up to here, pixel art keeps every pixel */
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
    return (int)fmin(grain * fmax(by_area, by_length), SHRINK_LARGEST_STEP);
}

static int read_edge(rm_call *call, rm_value box, size_t index, int low, int high)
{
    return rm_integer_in(call, rm_item(box, index), low, high, "an edge of the box");
}

/* A box of the canvas that lies inside a piece. */
static struct image_box read_box(rm_call *call, rm_value edges, struct image_piece piece)
{
    const rm_image *image = rm_expect(call, piece.image, RM_IMAGE, "the piece's image").image;
    int right = piece.left + image->width, bottom = piece.top + image->height;
    struct image_box box = {.left = read_edge(call, edges, 0, piece.left, right - 1),
                            .top = read_edge(call, edges, 1, piece.top, bottom - 1)};
    box.right = read_edge(call, edges, 2, box.left + 1, right);
    box.bottom = read_edge(call, edges, 3, box.top + 1, bottom);
    return box;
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
    struct image_piece piece = images_read_piece(call, arguments[0]);
    struct image_box box = read_box(call, arguments[1], piece);
    int pixel_size = rm_integer_in(call, arguments[2], 0, SHRINK_LARGEST_STEP, "pixel_size");
    int step = choose_step(box, pixel_size);

    struct image_box inside = {box.left - piece.left, box.top - piece.top, box.right - piece.left,
                               box.bottom - piece.top};
    rm_value small = shrink_box(call, piece.image.image, inside, step);
    int area = figure_erase_specks(call, small.image);
    if (area == 0)
        return rm_nil();
    struct image_box body = images_box(small.image, FIGURE_SOLID_ALPHA);
    struct image_box shadow = figure_erase_shadow(call, small.image, body, area);
    if (!images_box_is_empty(shadow))
        body = images_box(small.image, FIGURE_SOLID_ALPHA);
    else if (step == pixel_size)
        shadow = figure_find_translucent_shadow(small.image, body);

    rm_value figure = describe_box(call, body, box, step);
    struct image_box with_rim = {body.left - 1, body.top - 1, body.right + 1, body.bottom + 1};
    rm_set(call, figure, "image", images_crop(call, small.image, with_rim));
    rm_set(call, figure, "area", rm_number((double)area * step * step));
    rm_set(call, figure, "step", rm_number(step));
    if (!images_box_is_empty(shadow))
        rm_set(call, figure, "shadow", describe_box(call, shadow, box, step));
    return figure;
}

struct figure figure_read(rm_call *call, rm_value table)
{
    struct figure figure = {
        .image = rm_expect(call, rm_get(table, "image"), RM_IMAGE, "a figure's image").image,
        .left = rm_number_in(call, rm_get(table, "left"), -FARTHEST, FARTHEST, "its left"),
        .top = rm_number_in(call, rm_get(table, "top"), -FARTHEST, FARTHEST, "its top"),
        .step = rm_number_in(call, rm_get(table, "step"), 1, SHRINK_LARGEST_STEP, "its step"),
    };
    if (figure.image->width > FIGURE_LONGEST_SIDE || figure.image->height > FIGURE_LONGEST_SIDE)
        rm_fail(call, "the figure is too large; make it with align.reduce");
    double bottom = figure.top + (figure.image->height - 2) * figure.step;
    rm_value sole = rm_get(table, "sole");
    figure.sole = sole.type == RM_NUMBER ? fmax(fmin(sole.number, bottom), figure.top) : bottom;
    figure.left -= figure.step;
    figure.top -= figure.step;
    return figure;
}
