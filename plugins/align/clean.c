/* Erases from a figure what is not the character. */
#include "figure.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPECKS_PER_BODY = 50, /* a loose part this much smaller than the largest is a speck */
    SAME_COLOUR = 40,     /* summed over red, green and blue */
    BRIGHTEST_SHADOW = 176,
    NARROWEST_SHADOW_EDGE = 4,
    SHADOWS_PER_HEIGHT = 4 /* a shadow is at most this flat, against the figure */
};

static const struct image_box NO_SHADOW = {0};

/* Pixels that touch, as indices into the image. */
struct region {
    int *pixels, count;
    struct image_box box;
};

static inline bool belongs(const uint8_t *pixel, const uint8_t *colour)
{
    if (!colour)
        return pixel[3] >= FIGURE_SOLID_ALPHA;
    int distance = 0;
    for (int channel = 0; channel < 3; channel++)
        distance += abs(pixel[channel] - colour[channel]);
    return pixel[3] >= FIGURE_SOLID_ALPHA && distance <= SAME_COLOUR;
}

/* Solid pixels that are not yet taken, and of one colour if that is given. */
struct land {
    const rm_image *image;
    const uint8_t *colour;
    bool *taken;
};

static inline bool is_free(struct land land, int index)
{
    return !land.taken[index] &&
           belongs(land.image->pixels + (size_t)index * RM_PIXEL_BYTES, land.colour);
}

/* Takes the whole run of free pixels that one is in. */
static void take_run(struct land land, int index, struct region *region)
{
    int width = land.image->width, y = index / width, row = y * width, first = index, end = index;
    while (first > row && is_free(land, first - 1))
        first--;
    while (end < row + width && is_free(land, end))
        end++;
    for (int at = first; at < end; at++) {
        land.taken[at] = true;
        region->pixels[region->count++] = at;
    }
    region->box = images_unite(region->box, (struct image_box){first - row, y, end - row, y + 1});
}

/* Grows from a free seed. The pixels of `region` are an empty list with room, and the queue too. */
static struct region flood(struct land land, int seed, struct region region)
{
    int width = land.image->width, area = width * land.image->height;
    take_run(land, seed, &region);
    for (int next = 0; next < region.count; next++) {
        int above = region.pixels[next] - width, below = region.pixels[next] + width;
        if (above >= 0 && is_free(land, above))
            take_run(land, above, &region);
        if (below < area && is_free(land, below))
            take_run(land, below, &region);
    }
    return region;
}

static void erase(const rm_image *image, struct region region)
{
    for (int i = 0; i < region.count; i++)
        memset(image->pixels + (size_t)region.pixels[i] * RM_PIXEL_BYTES, 0, RM_PIXEL_BYTES);
}

/* Whether a region meets another at a corner, as the outline of pixel art does. */
static bool touches_at_corner(const rm_image *image, struct region region, const int *sizes)
{
    for (int i = 0; i < region.count; i++) {
        int x = region.pixels[i] % image->width, y = region.pixels[i] / image->width;
        for (int corner = 0; corner < 4; corner++) {
            int u = x + (corner & 1 ? 1 : -1), v = y + (corner & 2 ? 1 : -1);
            if (u >= 0 && v >= 0 && u < image->width && v < image->height &&
                sizes[v * image->width + u] > region.count)
                return true;
        }
    }
    return false;
}

void figure_erase_specks(rm_call *call, const rm_image *image)
{
    int area = image->width * image->height, count = 0, largest = 0;
    struct land land = {image, NULL, rm_alloc(call, (size_t)area, sizeof *land.taken)};
    int *room = rm_alloc(call, (size_t)area, sizeof *room);
    int *sizes = rm_alloc(call, (size_t)area, sizeof *sizes); /* of each pixel's region */
    const int *first = room;
    for (int seed = 0; seed < area; seed++) {
        if (!is_free(land, seed))
            continue;
        struct region region = flood(land, seed, (struct region){room + count});
        for (int i = 0; i < region.count; i++)
            sizes[region.pixels[i]] = region.count;
        largest = region.count > largest ? region.count : largest;
        count += region.count;
    }
    while (room < first + count) {
        struct region region = {.pixels = room, .count = sizes[*room]};
        if (region.count * SPECKS_PER_BODY < largest && !touches_at_corner(image, region, sizes))
            erase(image, region);
        room += region.count;
    }
}

/* The lower half of an ellipse fills π/4 of its box, and feet seldom hide any of that half. */
static bool is_flat_ellipse(const rm_image *image, struct region region)
{
    const double flattest_shoe = 2.5, slack = 0.1;
    struct image_box box = region.box;
    int width = box.right - box.left, height = box.bottom - box.top, half = height / 2, filled = 0;
    for (int i = 0; i < region.count; i++)
        filled += region.pixels[i] / image->width >= box.bottom - half;
    return half > 0 && width >= flattest_shoe * height &&
           fabs((double)filled / (width * half) - M_PI_4) <= slack;
}

static bool is_dull(const uint8_t *colour)
{
    return colour[0] <= BRIGHTEST_SHADOW && colour[1] <= BRIGHTEST_SHADOW &&
           colour[2] <= BRIGHTEST_SHADOW;
}

static int count_solid(const rm_image *image)
{
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++)
        count += belongs(image->pixels + (size_t)i * RM_PIXEL_BYTES, NULL);
    return count;
}

/* A shadow is the lowest thing in the picture: a flat ellipse of one dull colour, and about as wide
 * as the body. */
struct image_box figure_erase_shadow(rm_call *call, const rm_image *image)
{
    const double narrowest = 0.8; /* of the body's mean width */
    struct image_box body = images_box(image, FIGURE_SOLID_ALPHA);
    if (images_box_is_empty(body))
        return NO_SHADOW;
    int x = body.left, y = body.bottom - 1, height = body.bottom - body.top;
    while (images_alpha(image, x, y) < FIGURE_SOLID_ALPHA)
        x++;
    const uint8_t *colour = images_at(image, x, y);
    if (!is_dull(colour))
        return NO_SHADOW;

    size_t area = (size_t)image->width * (size_t)image->height;
    struct land land = {image, colour, rm_alloc(call, area, sizeof *land.taken)};
    int *room = rm_alloc(call, area, sizeof *room);
    struct region region = flood(land, y * image->width + x, (struct region){room});
    if ((region.box.bottom - region.box.top) * SHADOWS_PER_HEIGHT > height ||
        !is_flat_ellipse(image, region) ||
        (region.box.right - region.box.left) * height < narrowest * count_solid(image))
        return NO_SHADOW;
    erase(image, region);
    return region.box;
}

/* Only the lowest row, which a shield or a foot is least likely to hide. */
struct image_box figure_find_translucent_shadow(const rm_image *image, struct image_box body)
{
    struct image_box shadow = NO_SHADOW;
    int highest = body.bottom - (body.bottom - body.top) / SHADOWS_PER_HEIGHT;
    for (int y = image->height - 1; y >= highest && images_box_is_empty(shadow); y--) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            if (pixel[3] > 0 && pixel[3] < UINT8_MAX && is_dull(pixel))
                shadow = images_unite(shadow, (struct image_box){x, y, x + 1, y + 1});
        }
    }
    return shadow.right - shadow.left >= NARROWEST_SHADOW_EDGE ? shadow : NO_SHADOW;
}
