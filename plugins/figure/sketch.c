/* A small copy of a figure, wholly opaque or clear in each pixel, in which no thin line is lost. */
#include "figure.h"

#include <math.h>

#define GLAZED_SHARE 0.9

enum {
    MARGIN = 2,
    FINE_ZOOM = 4 /* a small figure is sampled between its pixels, which rounds off their steps */
};

/* The mean colour of the solid pixels, with their share as its alpha: 1 at least, if there are any.
 */
static void average(const rm_image *image, struct image_box box, int zoom, uint8_t *result)
{
    int64_t sums[COLOURS] = {0}, count = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            int column = (x + zoom) / zoom - 1, row = (y + zoom) / zoom - 1;
            if (image_alpha(image, column, row) < SOLID)
                continue;
            count++;
            for (int channel = 0; channel < COLOURS; channel++)
                sums[channel] += images_at(image, column, row)[channel];
        }
    }
    if (count == 0)
        return;
    for (int channel = 0; channel < COLOURS; channel++)
        result[channel] = (uint8_t)(sums[channel] / count);
    int64_t area = (int64_t)(box.right - box.left) * (box.bottom - box.top);
    result[ALPHA] = (uint8_t)MAX(count * OPAQUE / area, 1);
}

static bool is_shown(const rm_image *shares, int x, int y)
{
    if (image_alpha(shares, x, y) >= SOLID)
        return true;
    for (int way = 0; way < NEIGHBOURS / 2; way++)
        if (image_alpha(shares, x + AROUND[way].x, y + AROUND[way].y) >= SOLID)
            return false;
    return image_alpha(shares, x, y) > 0;
}

/* Glass, such as a visor, is part of the figure though it is not solid. */
static void fill_glazed_holes(rm_call *call, const rm_image *sketch, const rm_image *image,
                              double left, double top, double step)
{
    struct masks masks = masks_for(call, sketch);
    struct regions holes = masks_regions(&masks, masks_solid(&masks), false);
    int *glazed = rm_alloc(call, holes.count, sizeof *glazed);
    for (int y = 0, place = 0; y < sketch->height; y++)
        for (int x = 0; x < sketch->width; x++, place++)
            glazed[holes.labels[place]] +=
                image_alpha(image, (int)(left + (x + 0.5) * step), (int)(top + (y + 0.5) * step)) >=
                IMAGE_VISIBLE_ALPHA;
    for (int place = 0; place < masks.count; place++) {
        int label = holes.labels[place];
        if (label && holes.list[label].on_frame == 0 &&
            glazed[label] > GLAZED_SHARE * holes.list[label].pixels)
            memset(masks_pixel(sketch, place), OPAQUE, RM_PIXEL_BYTES);
    }
}

rm_value figure_sketch(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    int side = rm_integer_in(call, arguments[1], 1, SKETCH_SIDE_LIMIT - 2 * MARGIN - 1, "side");
    struct image_box box = images_box(image, SOLID);
    if (images_box_is_empty(box))
        rm_fail(call, "nothing in the drawing is opaque");
    double step = (double)MAX(box.right - box.left, box.bottom - box.top) / side;
    int width = (int)((box.right - box.left) / step) + 1,
        height = (int)((box.bottom - box.top) / step) + 1;
    int zoom = step < 2 ? FINE_ZOOM : 1, span = (int)ceil(fmax(step, 1) * zoom);
    double overhang = fmax(1 - step, 0) / 2;
    const rm_image *shares = rm_new_image(call, width, height).image;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            struct image_box cell = {(int)lround((box.left + x * step - overhang) * zoom),
                                     (int)lround((box.top + y * step - overhang) * zoom)};
            cell.right = cell.left + span;
            cell.bottom = cell.top + span;
            average(image, cell, zoom, images_at(shares, x, y));
        }
    }

    rm_value sketch = rm_new_image(call, width + 2 * MARGIN, height + 2 * MARGIN);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (step > 1 ? !is_shown(shares, x, y) : image_alpha(shares, x, y) < SOLID)
                continue;
            uint8_t *pixel = images_at(sketch.image, x + MARGIN, y + MARGIN);
            memcpy(pixel, images_at(shares, x, y), COLOURS);
            pixel[ALPHA] = OPAQUE;
        }
    }
    double left = box.left - MARGIN * step, top = box.top - MARGIN * step;
    fill_glazed_holes(call, sketch.image, image, left, top, step);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "image", sketch);
    rm_set(call, result, "step", rm_number(step));
    rm_set(call, result, "left", rm_number(left));
    rm_set(call, result, "top", rm_number(top));
    return result;
}
