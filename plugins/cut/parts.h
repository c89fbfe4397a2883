/* The state of a cut. One drawing is cut into parts in three stages:
 *
 *   1. Every pixel gets one owner: by the artist's shapes (claims.c), else by bone (spread.c).
 *      Borders between bones may then be moved on to the lines of the drawing (lines.c).
 *   2. Each part is lifted out, and extended under the parts in front of it (lift.c, fill.c).
 *   3. A picture shows the outcome (picture.c).
 *
 * A part is only ever extended under fully opaque pixels of parts in front. So the parts, drawn
 * back to front where they were, are the drawing, pixel for pixel. The call owns all memory. */
#pragma once

#include "geometry.h"
#include "ink.h"

enum {
    NOBODY = -1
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
    double radius;        /* the most that half its width can be; 0 if that is not known */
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
    bool pixel_art, follows_lines;
    struct ink ink;  /* of no width, unless it follows lines */
    int16_t *owners; /* for each pixel; NOBODY where the drawing is transparent */
    bool *strays;    /* for each pixel, whether it was left over and went to the nearest part */
};

static inline int cut_owner(const struct cut *cut, int x, int y)
{
    return image_holds(cut->drawing, x, y) ? cut->owners[image_index(cut->drawing, x, y)] : NOBODY;
}

static inline bool part_has_shape(const struct part *part)
{
    return part->polygon_count > 0 || part->colour || part->stencil.image;
}

/* A limb that lies over the body is thinner than the figure is there. */
static inline float part_half_width(const struct part *part, float depth)
{
    return part->radius > 0 && part->radius < depth ? (float)part->radius : depth;
}
