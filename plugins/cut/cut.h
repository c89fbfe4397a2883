/* Cuts one drawing into parts, in three stages:
 *
 *   1. Every pixel gets one owner: by the artist's shapes (claims.c), else by bone (spread.c).
 *   2. Each part is lifted out, and extended under the parts in front of it (lift.c, fill.c).
 *   3. A picture shows the outcome (picture.c).
 *
 * A part is only ever extended under fully opaque pixels of parts in front. So the parts, drawn
 * back to front where they were, are the drawing, pixel for pixel. The call owns all memory. */
#pragma once

#include "lib/base/images.h"
#include "lib/base/pixel.h"

enum {
    SOLID = 128, /* the least alpha that counts as inside the silhouette */
    OPAQUE = 255,
    NOBODY = -1,
    NEIGHBOURS = 8
};

struct point {
    double x, y;
};

struct path {
    struct point *points;
    size_t count;
};

/* An image that lies on the drawing. `image` is NULL when there is none. */
struct placed {
    const rm_image *image;
    int x, y;
};

struct part {
    int parent; /* the part that it hinges on, or NOBODY */
    struct point pivot;
    struct path bones; /* two points for each */

    struct path *polygons;
    size_t polygon_count;
    const uint8_t *colour; /* its colour in the mask, or NULL */
    struct placed stencil; /* it owns what this covers */

    struct placed behind; /* the artist's own picture of what is hidden */
    double overlap;       /* the radius of its joint; below zero, until measured */
    bool fills;

    struct image_box owned, strays;
    size_t owned_count, stray_count;
};

struct cut {
    rm_call *call;
    const rm_image *drawing, *mask;
    int width, height;
    struct part *parts; /* back to front */
    int part_count;
    int bleed; /* how far a part runs on under its neighbours, so that filtering shows no seam */
    int snap;  /* how far beside the art a bone may run */
    bool pixel_art;
    int16_t *owners; /* for each pixel; NOBODY where the drawing is transparent */
    bool *strays;    /* for each pixel, whether it was left over and went to the nearest part */
};

struct offset {
    int x, y;
};

/* The first four share a side with the pixel. */
static const struct offset AROUND[NEIGHBOURS] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                                 {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static inline bool image_holds(const rm_image *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

static inline size_t image_index(const rm_image *image, int x, int y)
{
    return (size_t)y * (size_t)image->width + (size_t)x;
}

/* 0 outside the image. */
static inline int image_alpha(const rm_image *image, int x, int y)
{
    return image_holds(image, x, y) ? images_at(image, x, y)[ALPHA] : 0;
}

static inline int cut_owner(const struct cut *cut, int x, int y)
{
    return image_holds(cut->drawing, x, y) ? cut->owners[image_index(cut->drawing, x, y)] : NOBODY;
}

static inline size_t cut_pixel_count(const struct cut *cut)
{
    return (size_t)cut->width * (size_t)cut->height;
}

static inline bool part_has_shape(const struct part *part)
{
    return part->polygon_count > 0 || part->colour || part->stencil.image;
}

/* silhouette.c: the drawing, transparent where a mask of its size is black. */
rm_value isolate_figure(rm_call *call, const rm_image *drawing, const rm_image *mask);

/* claims.c: gives pixels to polygons, mask colours and stencils. The part in front wins. */
void claim_pixels(struct cut *cut);

/* spread.c: gives every other pixel to a part, and then sets each part's areas and counts. */
void spread_owners(struct cut *cut);

/* thickness.c: for each pixel, its distance to the edge of the silhouette, counted from 1; and the
 * depth at the middle of the limb or body that it is in. */
const float *measure_depths(const struct cut *cut);
const float *measure_girths(const struct cut *cut, const float *depths);

/* joints.c: sets every overlap that the artist left open. */
void measure_joints(struct cut *cut);

/* lift.c: the part's picture, with nothing to spare around it, as { image, x, y }. */
rm_value lift_part(const struct cut *cut, int index);

/* fill.c: paints the `wanted` pixels from the solid ones around them, and clears them. With `copy`,
 * it makes no new colours. */
void fill_from_surroundings(rm_call *call, rm_image *image, bool *wanted, bool copy);

/* picture.c: who owns what, with bones and pivots; and the colour that a part has there. */
rm_value draw_owners(const struct cut *cut);
void part_tint(int index, uint8_t tint[COLOURS]);
