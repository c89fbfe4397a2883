/* What a texture page needs beyond its rectangles: outlines, and knowing how its alpha is stored.
 */
#include <math.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

enum {
    CORNERS = 3,
    OVERDRAW_LIMIT = 256, /* how many times over the triangles' boxes may cover the image */
    ROUNDING_LEVELS = 2,  /* by which a premultiplied colour may be above its alpha */
    FAINT_ALPHA = 128,
    LEAST_WITNESSES = 16,
    DARKEST_WITNESS = 4 /* a colour tells something if it is at least 1/4 as bright as can be */
};

struct point {
    double x, y;
};

static double side_of(struct point from, struct point to, struct point point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static bool holds(const struct point *corners, struct point point)
{
    bool is_left = false, is_right = false;
    for (int i = 0; i < CORNERS; i++) {
        double side = side_of(corners[i], corners[(i + 1) % CORNERS], point);
        is_left |= side < 0;
        is_right |= side > 0;
    }
    return is_left != is_right;
}

/* Gives the box around it. */
static struct image_box read_triangle(rm_call *call, rm_value numbers, size_t first,
                                      struct point *corners)
{
    const double limit = IMAGE_PLACE_LIMIT;
    struct image_box box = {0};
    for (size_t i = 0; i < CORNERS; i++) {
        corners[i].x = rm_number_in(call, rm_item(numbers, first + 2 * i), -limit, limit, "x");
        corners[i].y = rm_number_in(call, rm_item(numbers, first + 2 * i + 1), -limit, limit, "y");
        int x = (int)floor(corners[i].x), y = (int)floor(corners[i].y);
        box = images_unite(box, (struct image_box){x, y, x + 1, y + 1});
    }
    return box;
}

rm_value image_keep_triangles(rm_call *call, const rm_value *arguments)
{
    const rm_image *source = arguments[0].image;
    rm_value kept = rm_new_image(call, source->width, source->height);
    int64_t budget = (int64_t)source->width * source->height * OVERDRAW_LIMIT;
    for (size_t first = 0; first < rm_count(arguments[1]); first += 2 * (size_t)CORNERS) {
        struct point corners[CORNERS];
        struct image_box box = read_triangle(call, arguments[1], first, corners);
        box = images_intersect(box, (struct image_box){0, 0, source->width, source->height});
        if (images_box_is_empty(box))
            continue;
        budget -= (int64_t)(box.right - box.left) * (box.bottom - box.top);
        if (budget < 0)
            rm_fail(call, "a frame's triangles cover it past the limit of %d times; use fewer",
                    OVERDRAW_LIMIT);
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++)
                if (holds(corners, (struct point){x + 0.5, y + 0.5}))
                    memcpy(images_at(kept.image, x, y), images_at(source, x, y), RM_PIXEL_BYTES);
    }
    return kept;
}

/* No premultiplied colour is brighter than its alpha. That is so of black outlines with straight
 * alpha too, but those are the same either way. So faint pixels with some colour must bear witness.
 */
rm_value image_looks_premultiplied(rm_call *call, const rm_value *arguments)
{
    (void)call;
    const rm_image *image = arguments[0].image;
    size_t witnesses = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            int brightest = pixel[RED] > pixel[GREEN] ? pixel[RED] : pixel[GREEN];
            brightest = pixel[BLUE] > brightest ? pixel[BLUE] : brightest;
            int alpha = pixel[ALPHA];
            if (alpha > 0 && brightest > alpha + ROUNDING_LEVELS)
                return rm_boolean(false);
            witnesses += alpha > 0 && alpha < FAINT_ALPHA && brightest * DARKEST_WITNESS >= alpha;
        }
    }
    return rm_boolean(witnesses >= LEAST_WITNESSES);
}
