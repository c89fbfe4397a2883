/* Takes a painted shadow from under a figure: a flat, dark, translucent patch about its feet. The
 * figure, drawn over the shadow, is the picture again, pixel for pixel. */
#include "figure.h"

#define LOWEST_SHARE 0.2 /* of the figure's height: a shadow lies no further up */
#define LEAST_AREA 0.004 /* of the figure's */
#define HAZE 0.3         /* of its height: how far a soft one goes on unseen */
#define FLATNESS 2.0     /* times as wide as it is high */

enum {
    DENSEST = 200,  /* the alpha of a shadow */
    LIGHTEST = 150, /* any channel of it */
    FRINGE = 2      /* pixels beside the figure that may be its own soft edge */
};

struct patch {
    int top, width, height, pixels; /* of what can be seen */
    int alpha;                      /* its greatest */
    bool *is_core;
};

static bool is_shade(const uint8_t *pixel, int densest)
{
    return pixel[ALPHA] > 0 && pixel[ALPHA] <= densest &&
           MAX(pixel[RED], MAX(pixel[GREEN], pixel[BLUE])) <= LIGHTEST;
}

static bool is_by_figure(const rm_image *image, int x, int y)
{
    for (int down = -FRINGE; down <= FRINGE; down++)
        for (int across = -FRINGE; across <= FRINGE; across++)
            if (image_alpha(image, x + across, y + down) > DENSEST)
                return true;
    return false;
}

/* Marks the shade in a row that is clear of the figure, and counts what can be seen of it. */
static int mark_row(struct patch *patch, const rm_image *image, int y)
{
    int seen = 0;
    for (int x = 0; x < image->width; x++) {
        const uint8_t *pixel = images_at(image, x, y);
        if (is_shade(pixel, DENSEST) && !is_by_figure(image, x, y)) {
            patch->is_core[image_index(image, x, y)] = true;
            patch->alpha = MAX(patch->alpha, pixel[ALPHA]);
            seen += pixel[ALPHA] >= IMAGE_VISIBLE_ALPHA;
        }
    }
    return seen;
}

/* The rows of shade that are unbroken about the widest, none being above `top`. */
static struct patch find_patch(rm_call *call, const rm_image *image, int top)
{
    struct patch patch = {.is_core = rm_alloc(call, image_pixel_count(image), sizeof(bool))};
    int *seen = rm_alloc(call, (size_t)image->height, sizeof *seen), widest = top;
    for (int y = top; y < image->height; y++) {
        seen[y] = mark_row(&patch, image, y);
        widest = seen[y] > seen[widest] ? y : widest;
    }
    patch.width = seen[widest];
    for (patch.top = widest; patch.top > top && seen[patch.top - 1] > 0;)
        patch.top--;
    for (int y = patch.top; y < image->height && seen[y] > 0; y++, patch.height++)
        patch.pixels += seen[y];
    return patch;
}

/* Under the feet, the shadow goes on as it last was. */
static void part_row(const struct patch *patch, int y, const rm_image *figure,
                     const rm_image *shadow)
{
    const bool *is_core = &patch->is_core[image_index(figure, 0, y)];
    int first = 0, last = figure->width - 1;
    while (first <= last && !is_core[first])
        first++;
    while (last > first && !is_core[last])
        last--;
    for (int x = MAX(first - FRINGE, 0), source = first;
         first <= last && x <= MIN(last + FRINGE, figure->width - 1); x++) {
        uint8_t *pixel = images_at(figure, x, y);
        source = is_core[x] ? x : source;
        if (is_shade(pixel, patch->alpha)) {
            memcpy(images_at(shadow, x, y), pixel, RM_PIXEL_BYTES);
            memset(pixel, 0, RM_PIXEL_BYTES);
        } else if (pixel[ALPHA] == OPAQUE) {
            memcpy(images_at(shadow, x, y), images_at(shadow, source, y), RM_PIXEL_BYTES);
        }
    }
}

static int count_dense(const rm_image *image)
{
    int count = 0;
    for (int place = 0; place < (int)image_pixel_count(image); place++)
        count += masks_pixel(image, place)[ALPHA] > DENSEST;
    return count;
}

rm_value figure_shadow(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    struct image_box box = images_box(image, DENSEST + 1);
    if (images_box_is_empty(box))
        return rm_nil();
    int top = box.bottom - (int)(LOWEST_SHARE * (box.bottom - box.top));
    struct patch patch = find_patch(call, image, top);
    if (patch.pixels <= LEAST_AREA * count_dense(image) || patch.width < FLATNESS * patch.height ||
        patch.top == top)
        return rm_nil();

    rm_value figure =
        images_crop(call, image, (struct image_box){0, 0, image->width, image->height});
    const rm_image *shadow = rm_new_image(call, image->width, image->height).image;
    for (int y = MAX(patch.top - (int)(HAZE * patch.height), 0); y < image->height; y++)
        part_row(&patch, y, figure.image, shadow);
    struct image_box used = images_box(shadow, 1);
    rm_value result = rm_new_table(call);
    rm_set(call, result, "figure", figure);
    rm_set(call, result, "image", images_crop(call, shadow, used));
    rm_set(call, result, "x", rm_number(used.left));
    rm_set(call, result, "y", rm_number(used.top));
    return result;
}
