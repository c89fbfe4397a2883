/* The bones that bend a shape, and which of them each solid cell is nearest to, going inside the
 * shape. Places and lengths are in cells. */
#pragma once

#include "march.h"

enum {
    BONE_LIMIT = 64,
    NO_BONE = BONE_LIMIT
};

struct point {
    double x, y;
};

struct bone {
    int parent; /* an earlier one, or NO_BONE */
    struct point joint, tip;
    bool has_tip;
    bool is_rigid; /* its joint bends the art before it, and none of its own */
    double radius; /* half the width of its limb; infinite if that is not known */
    double length; /* result: to its furthest child, or its tip */
    int area;      /* result: the cells that it owns */
};

struct skeleton {
    struct bone bones[BONE_LIMIT];
    int count;
};

/* Gives each cell's bone: NO_BONE if it is not solid, or on an island that no bone lies on. A bone
 * that runs to no child and has no tip is given one, from the cells around it. */
uint8_t *bones_share_out(struct skeleton *skeleton, struct march *march);
