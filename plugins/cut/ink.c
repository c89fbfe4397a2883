/* An outline is a band along the silhouette that is of one colour, and darker than what it holds.
 */
#include "ink.h"

#include "fill.h"
#include "geometry.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#define WHISKER 1.2 /* half the width of the widest one, in lines */
#define INKED 0.6   /* the least share of a figure's edge that an outline runs along */

enum {
    LEVELS = 256,
    RINGS = 48,      /* the depths that are looked at, from 1 */
    SOFT_RINGS = 3,  /* the outermost may be blurred, or in a scan be paper */
    LEAST_STEP = 18, /* of brightness, from the ink to what is inside it */
    TOLERANCE = 90,  /* at the most; less if the inside is dark too */
    THINNEST = 20    /* no outline is wider than the figure's longer side over this */
};

struct ring {
    int count;
    int levels[COLOURS][LEVELS];
};

int colour_difference(const uint8_t *one, const uint8_t *other)
{
    return abs(one[RED] - other[RED]) + abs(one[GREEN] - other[GREEN]) +
           abs(one[BLUE] - other[BLUE]);
}

/* Gives the sum of the channels. */
static int median_of(const struct ring *ring, uint8_t colour[COLOURS])
{
    for (int channel = 0; channel < COLOURS; channel++) {
        int level = 0;
        for (int seen = ring->levels[channel][0]; 2 * seen < ring->count;)
            seen += ring->levels[channel][++level];
        colour[channel] = (uint8_t)level;
    }
    return colour[RED] + colour[GREEN] + colour[BLUE];
}

static const struct ring *count_rings(rm_call *call, const rm_image *drawing, const float *depths)
{
    struct ring *rings = rm_alloc(call, RINGS + 1, sizeof *rings);
    for (size_t i = 0; i < image_pixel_count(drawing); i++) {
        if (depths[i] < 1)
            continue;
        struct ring *ring = &rings[(int)fminf(depths[i], RINGS)];
        ring->count++;
        for (int channel = 0; channel < COLOURS; channel++)
            ring->levels[channel][drawing->pixels[i * RM_PIXEL_BYTES + (size_t)channel]]++;
    }
    return rings;
}

/* The middle of many colours may be one that the figure does not have at all. */
static bool is_all_round(const struct ink *ink, const rm_image *drawing, const float *depths,
                         int depth)
{
    int count = 0, inked = 0;
    for (size_t i = 0; i < image_pixel_count(drawing); i++) {
        if (depths[i] < (float)depth || depths[i] >= (float)depth + 1)
            continue;
        count++;
        inked += !ink_is_paint(ink, drawing->pixels + i * RM_PIXEL_BYTES);
    }
    return inked > INKED * count;
}

struct ink ink_find(rm_call *call, const rm_image *drawing, const float *depths)
{
    const struct ring *rings = count_rings(call, drawing, depths);
    struct image_box box = images_box(drawing, SOLID);
    int widest = MIN(MAX(box.right - box.left, box.bottom - box.top) / THINNEST + 2, RINGS);
    int sums[RINGS + 1] = {0}, darkest = 1, brightest = 1;
    struct ink ink = {0};
    for (int depth = 1; depth <= widest && rings[depth].count > 0; depth++) {
        sums[depth] = median_of(&rings[depth], ink.colour);
        if (depth <= SOFT_RINGS && sums[depth] < sums[darkest])
            darkest = brightest = depth;
        if (sums[depth] > sums[brightest])
            brightest = depth;
    }
    int step = sums[brightest] - sums[darkest];
    if (step < COLOURS * LEAST_STEP)
        return ink;
    median_of(&rings[darkest], ink.colour);
    ink.tolerance = MIN(step / 2, TOLERANCE);
    ink.fringe = MIN(2 * step / 3, 3 * TOLERANCE);
    if (!is_all_round(&ink, drawing, depths, darkest))
        return (struct ink){0};
    for (ink.width = darkest; sums[ink.width + 1] - sums[darkest] < step / 3;)
        ink.width++;
    return ink;
}

static void draw_outline(rm_call *call, const struct ink *ink, rm_image *image, const bool *wanted)
{
    float *depths = rm_alloc(call, image_pixel_count(image), sizeof *depths);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            bool is_inner = x > 0 && y > 0 && x < image->width - 1 && y < image->height - 1;
            if (image_alpha(image, x, y) >= SOLID)
                depths[image_index(image, x, y)] = is_inner ? INFINITY : 1;
        }
    }
    distance_transform(depths, image->width, image->height);
    for (size_t i = 0; i < image_pixel_count(image); i++)
        if (wanted[i] && depths[i] > 0 && depths[i] <= ink->width + HALF)
            memcpy(image->pixels + i * RM_PIXEL_BYTES, ink->colour, COLOURS);

    /* A sliver that is too thin to hold any paint would stick out as a whisker of ink. */
    for (size_t i = 0; i < image_pixel_count(image); i++)
        depths[i] = depths[i] > WHISKER * (ink->width + 1) ? 0 : INFINITY;
    distance_transform(depths, image->width, image->height);
    for (size_t i = 0; i < image_pixel_count(image); i++)
        if (wanted[i] && depths[i] > WHISKER * (ink->width + 1) + 1)
            memset(image->pixels + i * RM_PIXEL_BYTES, 0, RM_PIXEL_BYTES);
}

/* Takes out the ink, with the soft pixels beside it, and marks all that as wanted. */
static void erase_ink(const struct ink *ink, const rm_image *image, rm_image *paint, bool *wanted)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (image_alpha(image, x, y) < SOLID)
                continue;
            bool is_ink = ink_is(ink, images_at(image, x, y));
            for (int i = 0; i < NEIGHBOURS && !is_ink && ink->width > 1; i++) {
                struct offset next = {x + AROUND[i].x, y + AROUND[i].y};
                is_ink = image_alpha(image, next.x, next.y) < SOLID ||
                         ink_is(ink, images_at(image, next.x, next.y));
            }
            if (is_ink) {
                images_at(paint, x, y)[ALPHA] = 0;
                wanted[image_index(image, x, y)] = true;
            }
        }
    }
}

void ink_fill(rm_call *call, const struct ink *ink, rm_image *image, const bool *wanted, bool copy)
{
    size_t count = image_pixel_count(image);
    rm_image paint = {image->width, image->height, rm_alloc(call, count, RM_PIXEL_BYTES)};
    bool *waiting = rm_alloc(call, count, sizeof *waiting);
    memcpy(paint.pixels, image->pixels, count * RM_PIXEL_BYTES);
    memcpy(waiting, wanted, count * sizeof *waiting);
    erase_ink(ink, image, &paint, waiting);
    fill_from_surroundings(call, &paint, waiting, copy);
    for (size_t i = 0; i < count; i++) {
        waiting[i] = waiting[i] && wanted[i];
        if (wanted[i])
            memcpy(image->pixels + i * RM_PIXEL_BYTES, paint.pixels + i * RM_PIXEL_BYTES,
                   RM_PIXEL_BYTES);
    }
    fill_from_surroundings(call, image, waiting, copy); /* what has only ink around it */
    draw_outline(call, ink, image, wanted);
}
