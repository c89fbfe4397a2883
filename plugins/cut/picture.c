/* The ownership picture: the drawing in each part's tint, under its bones and pivots. */
#include "picture.h"

#include <math.h>

#define TINT_SHARE 0.6
#define BORDER_SHARE 0.55
#define LINES_PER_SIDE 400.0 /* marks keep their weight against the drawing's size */
#define PIVOT_RADIUS 4.0     /* in line widths */

static const uint8_t INK[] = {24, 24, 32};
static const uint8_t PAPER[] = {255, 255, 255};
static const uint8_t ALARM[] = {255, 0, 255};

void part_tint(int index, uint8_t tint[COLOURS])
{
    static const uint8_t tints[][COLOURS] = {
        {66, 135, 245},  {250, 160, 40}, {60, 190, 110}, {235, 75, 75},   {160, 110, 235},
        {240, 220, 60},  {40, 200, 210}, {170, 115, 70}, {165, 215, 70},  {250, 160, 185},
        {110, 125, 160}, {20, 125, 115}, {150, 50, 90},  {165, 205, 255}, {130, 130, 30}};
    memcpy(tint, tints[(size_t)index % (sizeof tints / sizeof *tints)], COLOURS);
}

/* Straight-alpha "over". */
static void lay(uint8_t *pixel, const uint8_t *colour, double cover)
{
    double below = pixel[ALPHA] * (1 - cover) / OPAQUE;
    for (int i = 0; i < COLOURS; i++)
        pixel[i] = (uint8_t)lround((colour[i] * cover + pixel[i] * below) / (cover + below));
    pixel[ALPHA] = (uint8_t)lround((cover + below) * OPAQUE);
}

static void tint_pixel(const struct cut *cut, int x, int y, uint8_t *pixel)
{
    const uint8_t *drawn = images_at(cut->drawing, x, y);
    int grey = (drawn[RED] + 2 * drawn[GREEN] + drawn[BLUE]) / 4;
    memset(pixel, grey, COLOURS);
    pixel[ALPHA] = OPAQUE;

    int owner = cut_owner(cut, x, y);
    if (owner == NOBODY || cut->strays[image_index(cut->drawing, x, y)]) {
        lay(pixel, ALARM, 1);
        return;
    }
    uint8_t tint[COLOURS];
    part_tint(owner, tint);
    lay(pixel, tint, TINT_SHARE);
    for (int i = 0; i < NEIGHBOURS / 2; i++)
        if (cut_owner(cut, x + AROUND[i].x, y + AROUND[i].y) > owner)
            lay(pixel, INK, BORDER_SHARE);
    pixel[ALPHA] = drawn[ALPHA];
}

static void draw_capsule(const rm_image *picture, struct point from, struct point to, double radius,
                         const uint8_t *colour)
{
    struct image_box area =
        images_unite(area_around(from, radius + 1), area_around(to, radius + 1));
    area = area_within(area, picture);
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            double cover = radius + HALF - distance_to_segment(from, to, x, y);
            if (cover > 0)
                lay(images_at(picture, x, y), colour, fmin(cover, 1));
        }
    }
}

static void draw_skeleton(const struct cut *cut, const rm_image *picture)
{
    double line = fmax(cut->width, cut->height) / LINES_PER_SIDE;
    for (int i = 0; i < cut->part_count; i++) {
        const struct path *bones = &cut->parts[i].bones;
        for (size_t j = 0; j + 1 < bones->count; j += 2) {
            draw_capsule(picture, bones->points[j], bones->points[j + 1], 2 * line, INK);
            draw_capsule(picture, bones->points[j], bones->points[j + 1], line, PAPER);
        }
    }
    for (int i = 0; i < cut->part_count; i++) {
        struct point pivot = cut->parts[i].pivot;
        uint8_t tint[COLOURS];
        part_tint(i, tint);
        draw_capsule(picture, pivot, pivot, (PIVOT_RADIUS + 1) * line, INK);
        draw_capsule(picture, pivot, pivot, PIVOT_RADIUS * line, PAPER);
        draw_capsule(picture, pivot, pivot, (PIVOT_RADIUS - 1) * line, tint);
    }
}

rm_value draw_owners(const struct cut *cut)
{
    rm_value picture = rm_new_image(cut->call, cut->width, cut->height);
    for (int y = 0; y < cut->height; y++)
        for (int x = 0; x < cut->width; x++)
            if (image_alpha(cut->drawing, x, y) > 0)
                tint_pixel(cut, x, y, images_at(picture.image, x, y));
    draw_skeleton(cut, picture.image);
    return picture;
}
