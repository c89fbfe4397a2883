/* How much each cell follows each bone. A bone's **pull** on a cell is the share that it and all
 * below it have, so it rises from 0 to 1 across the bone's joint. The rise is spread inside the
 * shape, over a stretch that is long enough for the inside of a bend not to fold. The call owns all
 * memory. */
#pragma once

#include "bones.h"

struct pulls {
    const struct shape *shape;
    const struct skeleton *skeleton;
    uint16_t *levels[BONE_LIMIT]; /* by bone and solid cell, how far up the rise it is */
    double widths[BONE_LIMIT];    /* of the mesh at each joint; 0 if the branch has no border */
};

struct pulls pulls_find(const struct shape *shape, struct skeleton *skeleton);

/* A place that moves with a cell, which may be some way off. */
struct vertex {
    struct spot spot;
    int anchor;
};

/* Off the solid paint, a rise goes on as it does at the solid cell nearest to the anchor. */
double pulls_at(const struct pulls *pulls, int bone, struct vertex vertex);

/* The most by which a pull differs between two places. */
double pulls_difference(const struct pulls *pulls, struct vertex first, struct vertex second);

/* Each bone's own share of a vertex. They add up to 1. */
void pulls_weights(const struct pulls *pulls, struct vertex vertex, double weights[BONE_LIMIT]);
