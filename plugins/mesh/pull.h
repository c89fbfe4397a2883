/* How much each cell follows each bone. A bone's **pull** on a cell is the share that it and all
 * below it have, so it rises from 0 to 1 across the bone's joint. The rise is spread inside the
 * shape, over a stretch that is long enough for the inside of a bend not to fold. */
#pragma once

#include "bones.h"

struct pulls {
    const struct shape *shape;
    const struct skeleton *skeleton;
    uint16_t *levels[BONE_LIMIT]; /* by bone and solid cell; the call owns them */
    double widths[BONE_LIMIT];    /* of the mesh at each joint; 0 if the branch has no border */
};

struct pulls pulls_find(const struct shape *shape, struct skeleton *skeleton);

/* A cell that is not solid goes with the nearest that is. */
static inline double pulls_at(const struct pulls *pulls, int bone, int cell)
{
    return pulls->levels[bone][pulls->shape->nearest_solid[cell]] / (double)UINT16_MAX;
}

/* The most by which a pull differs between two cells. */
double pulls_difference(const struct pulls *pulls, int first, int second);

/* Each bone's own share of a cell. They add up to 1. */
void pulls_weights(const struct pulls *pulls, int cell, double weights[BONE_LIMIT]);
