/* How much a clip changes from frame to frame. Frames are compared as blurred thumbnails, so that a
 * limb that moves further differs more, and the cost does not grow with the size of the art. */
#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

#include <math.h>

enum {
    CELLS = 14,        /* along the longer side of all that the clip covers */
    SIDE = CELLS + 2,  /* with room for the blur */
    MOST_SAMPLES = 96, /* along that side */
};

/* Premultiplied, in pixels of the frame. */
struct thumbnail {
    double cells[SIDE][SIDE][RM_PIXEL_BYTES];
    double area, colour[COLOURS];
    int height;
};

/* What all thumbnails of a clip share. */
struct view {
    struct image_box box;
    double cell; /* pixels to a cell */
    int stride;  /* pixels to a sample */
};

static struct view view_of(rm_call *call, rm_value frames)
{
    struct view view = {0};
    for (size_t i = 0; i < rm_count(frames); i++) {
        struct image_piece piece = images_read_piece(call, rm_item(frames, i));
        if (piece.image.type == RM_NIL)
            continue;
        struct image_box box = {piece.left, piece.top, piece.left + piece.image.image->width,
                                piece.top + piece.image.image->height};
        view.box = images_unite(view.box, box);
    }
    double longest = fmax(view.box.right - view.box.left, view.box.bottom - view.box.top);
    view.cell = fmax(longest / CELLS, 1);
    view.stride = (int)fmax(ceil(longest / MOST_SAMPLES), 1);
    return view;
}

/* Shares a pixel among the four cells around its place, which is in cells. */
static void spread(struct thumbnail *thumbnail, const uint8_t *pixel, double x, double y,
                   double area)
{
    int column = (int)x, row = (int)y;
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            double share = area * (1 - fabs(column + across - x)) * (1 - fabs(row + down - y));
            double *cell = thumbnail->cells[row + down][column + across];
            for (int channel = 0; channel < COLOURS; channel++)
                cell[channel] += share * pixel[channel] / UINT8_MAX;
            cell[ALPHA] += share;
        }
    }
    thumbnail->area += area;
    for (int channel = 0; channel < COLOURS; channel++)
        thumbnail->colour[channel] += area * pixel[channel] / UINT8_MAX;
}

/* Samples lie on one lattice for all frames, so that a part that stays gives no difference. */
static int first_sample(int offset, int stride)
{
    return (stride - offset % stride) % stride;
}

static void draw(struct thumbnail *thumbnail, struct image_piece piece, const struct view *view)
{
    *thumbnail = (struct thumbnail){0};
    if (piece.image.type == RM_NIL)
        return;
    const rm_image *image = piece.image.image;
    thumbnail->height = image->height;
    int left = piece.left - view->box.left, top = piece.top - view->box.top, stride = view->stride;
    for (int y = first_sample(top, stride); y < image->height; y += stride) {
        for (int x = first_sample(left, stride); x < image->width; x += stride) {
            const uint8_t *pixel = images_at(image, x, y);
            double area = (double)stride * stride * pixel[ALPHA] / UINT8_MAX;
            if (area > 0)
                spread(thumbnail, pixel, (left + x) / view->cell, (top + y) / view->cell, area);
        }
    }
}

/* 0 for equals, and 1 for two that have no place in common. */
static double distance(const struct thumbnail *first, const struct thumbnail *second)
{
    double sum = 0, whole = first->area + second->area;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const double *one = first->cells[row][column], *other = second->cells[row][column];
            double most = 0;
            for (int channel = 0; channel < RM_PIXEL_BYTES; channel++)
                most = fmax(most, fabs(one[channel] - other[channel]));
            sum += most;
        }
    }
    return whole > 0 ? sum / whole : 0;
}

static rm_value mean_colour(rm_call *call, const struct thumbnail *thumbnail)
{
    rm_value colour = rm_new_table(call);
    for (int channel = 0; channel < COLOURS; channel++)
        rm_push(call, colour, rm_number(thumbnail->colour[channel] / fmax(thumbnail->area, 1)));
    return colour;
}

rm_value likeness_changes(rm_call *call, const rm_value *arguments)
{
    rm_value frames = arguments[0], result = rm_new_table(call);
    size_t count = rm_count(frames);
    if (count == 0)
        return result;
    struct view view = view_of(call, frames);
    struct thumbnail *own = rm_alloc(call, 2, sizeof *own), *next = own + 1;
    draw(next, images_read_piece(call, rm_item(frames, 0)), &view);
    for (size_t i = 0; i < count; i++) {
        *own = *next;
        draw(next, images_read_piece(call, rm_item(frames, (i + 1) % count)), &view);
        rm_value change = rm_new_table(call);
        rm_set(call, change, "area", rm_number(own->area));
        rm_set(call, change, "next", rm_number(distance(own, next)));
        rm_set(call, change, "height", rm_number(own->height));
        rm_set(call, change, "colour", mean_colour(call, own));
        rm_push(call, result, change);
    }
    return result;
}
