/* Erases from a figure what is not the character. */
#include "regions.h"

#include <math.h>

enum {
    SPECKS_PER_BODY = 50, /* a loose part this much smaller than the largest is a speck */
    BRIGHTEST_SHADOW = 176,
    NARROWEST_SHADOW_EDGE = 4,
    SHADOWS_PER_HEIGHT = 4 /* a shadow is at most this flat, against the figure */
};

static const struct image_box NO_SHADOW = {0};

int figure_erase_specks(rm_call *call, const rm_image *image)
{
    struct runs runs = regions_find(call, image, 0, NULL);
    int largest = 0, kept = 0;
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++)
        largest = run->area > largest ? run->area : largest;
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++) {
        if (run->first->area * SPECKS_PER_BODY < largest)
            regions_erase_run(image, run);
        else
            kept += run->area;
    }
    return kept;
}

/* Keeps only the runs of the region that is first in the lowest row, and gives its box. */
static struct image_box keep_lowest_region(struct runs *runs)
{
    const struct run *end = runs->items + runs->count, *lowest = end - 1;
    while (lowest > runs->items && lowest[-1].y == lowest->y)
        lowest--;
    const struct run *first = lowest->first;
    struct image_box box = {0};
    runs->count = 0;
    for (const struct run *run = first; run < end; run++) {
        if (run->first != first)
            continue;
        box = images_unite(box, (struct image_box){run->left, run->y, run->right, run->y + 1});
        runs->items[runs->count++] = *run;
    }
    return box;
}

/* The lower half of an ellipse fills π/4 of its box, and feet seldom hide any of that half. */
static bool is_flat_ellipse(struct runs runs, struct image_box box)
{
    const double flattest_shoe = 2.5, slack = 0.1;
    int width = box.right - box.left, height = box.bottom - box.top, half = height / 2, filled = 0;
    for (const struct run *run = runs.items; run < runs.items + runs.count; run++)
        filled += run->y >= box.bottom - half ? run->right - run->left : 0;
    return half > 0 && width >= flattest_shoe * height &&
           fabs((double)filled / (width * half) - M_PI_4) <= slack;
}

static bool is_dull(const uint8_t *colour)
{
    return colour[0] <= BRIGHTEST_SHADOW && colour[1] <= BRIGHTEST_SHADOW &&
           colour[2] <= BRIGHTEST_SHADOW;
}

/* A shadow is the lowest thing in the picture: a flat ellipse of one dull colour, and about as wide
 * as the body. */
struct image_box figure_erase_shadow(rm_call *call, const rm_image *image, struct image_box body,
                                     int area)
{
    const double narrowest = 0.8; /* of the body's mean width */
    int x = body.left, y = body.bottom - 1, height = body.bottom - body.top;
    while (images_alpha(image, x, y) < FIGURE_SOLID_ALPHA)
        x++;
    const uint8_t *colour = images_at(image, x, y);
    if (!is_dull(colour))
        return NO_SHADOW;

    int too_high = y - height / SHADOWS_PER_HEIGHT;
    struct runs runs = regions_find(call, image, too_high, colour);
    struct image_box box = keep_lowest_region(&runs);
    if (box.top == too_high || !is_flat_ellipse(runs, box) ||
        (box.right - box.left) * height < narrowest * area)
        return NO_SHADOW;
    for (int i = 0; i < runs.count; i++)
        regions_erase_run(image, &runs.items[i]);
    return box;
}

/* Only the lowest row, which a shield or a foot is least likely to hide. */
struct image_box figure_find_translucent_shadow(const rm_image *image, struct image_box body)
{
    struct image_box shadow = NO_SHADOW;
    int highest = body.bottom - (body.bottom - body.top) / SHADOWS_PER_HEIGHT;
    for (int y = image->height - 1; y >= highest && images_box_is_empty(shadow); y--) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            if (pixel[3] >= IMAGE_VISIBLE_ALPHA && pixel[3] < UINT8_MAX && is_dull(pixel))
                shadow = images_unite(shadow, (struct image_box){x, y, x + 1, y + 1});
        }
    }
    return shadow.right - shadow.left >= NARROWEST_SHADOW_EDGE ? shadow : NO_SHADOW;
}
