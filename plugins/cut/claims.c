/* The pixels that the artist gave to a part: by polygon, by a colour in the mask, or by stencil. */
#include "claims.h"

#include <limits.h>

enum {
    COLOUR_TOLERANCE = 24, /* summed over the channels: a colour profile shifts a mask this much */
    FLAT_NEIGHBOURS = 3    /* a pixel with fewer like itself is on a soft edge */
};

struct claim {
    struct cut *cut;
    int part;
};

static void claim_pixel(void *context, int x, int y)
{
    const struct claim *claim = context;
    const rm_image *drawing = claim->cut->drawing;
    if (image_alpha(drawing, x, y) > 0 && claim->part > cut_owner(claim->cut, x, y))
        claim->cut->owners[image_index(drawing, x, y)] = (int16_t)claim->part;
}

static void claim_stencil(struct claim *claim, struct placed stencil)
{
    for (int y = 0; y < stencil.image->height; y++)
        for (int x = 0; x < stencil.image->width; x++)
            if (image_alpha(stencil.image, x, y) > 0)
                claim_pixel(claim, stencil.x + x, stencil.y + y);
}

static int part_of_colour(const struct cut *cut, const uint8_t *pixel)
{
    int best = NOBODY;
    int best_difference = COLOUR_TOLERANCE;
    for (int i = 0; pixel[ALPHA] > 0 && i < cut->part_count; i++) {
        const uint8_t *colour = cut->parts[i].colour;
        if (colour && colour_difference(colour, pixel) <= best_difference) {
            best = i;
            best_difference = colour_difference(colour, pixel);
        }
    }
    return best;
}

static bool is_flat(const rm_image *mask, int x, int y)
{
    int alike = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        struct offset other = {x + AROUND[i].x, y + AROUND[i].y};
        alike += image_holds(mask, other.x, other.y) &&
                 colour_difference(images_at(mask, x, y), images_at(mask, other.x, other.y)) == 0;
    }
    return alike >= FLAT_NEIGHBOURS;
}

/* A soft brush mixes two colours. Such a pixel goes to the neighbour that it is most like. */
static int part_of_mixture(const struct cut *cut, int x, int y)
{
    int best = NOBODY;
    int best_difference = INT_MAX;
    for (int i = 0; i < NEIGHBOURS; i++) {
        if (!image_holds(cut->mask, x + AROUND[i].x, y + AROUND[i].y))
            continue;
        const uint8_t *other = images_at(cut->mask, x + AROUND[i].x, y + AROUND[i].y);
        int part = part_of_colour(cut, other);
        if (part != NOBODY &&
            colour_difference(other, images_at(cut->mask, x, y)) < best_difference) {
            best = part;
            best_difference = colour_difference(other, images_at(cut->mask, x, y));
        }
    }
    return best;
}

static void claim_colours(struct cut *cut)
{
    for (int y = 0; y < cut->height; y++) {
        for (int x = 0; x < cut->width; x++) {
            if (image_alpha(cut->drawing, x, y) == 0 || image_alpha(cut->mask, x, y) == 0)
                continue;
            int part = part_of_colour(cut, images_at(cut->mask, x, y));
            if (part == NOBODY && !is_flat(cut->mask, x, y))
                part = part_of_mixture(cut, x, y);
            claim_pixel(&(struct claim){cut, part}, x, y);
        }
    }
}

void claim_pixels(struct cut *cut)
{
    for (size_t i = 0; i < image_pixel_count(cut->drawing); i++)
        cut->owners[i] = NOBODY;
    if (cut->mask)
        claim_colours(cut);

    struct image_box canvas = {0, 0, cut->width, cut->height};
    for (int i = 0; i < cut->part_count; i++) {
        const struct part *part = &cut->parts[i];
        struct claim claim = {cut, i};
        for (size_t j = 0; j < part->polygon_count; j++)
            polygon_scan(cut->call, part->polygons[j], canvas, claim_pixel, &claim);
        if (part->stencil.image)
            claim_stencil(&claim, part->stencil);
    }
}
