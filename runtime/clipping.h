/* Cuts triangles to an outline. The outline may be concave, and may bend from pose to pose. */
#ifndef RIGPACK_CLIPPING_H
#define RIGPACK_CLIPPING_H

#include "format.h"

enum {
    RIG_CORNERS = 3,
    RIG_QUAD_CORNERS = 4,
    RIG_CUT_CORNERS = 6, /* the most that two triangles have in common */
    RIG_POLYGON_LIMIT = RIG_OUTLINE_LIMIT + RIG_CORNERS
};

typedef struct rig_outline {
    float points[2 * RIG_OUTLINE_LIMIT]; /* x, y; the caller fills these, and `count` */
    int32_t count;

    /* Convex pieces, each clockwise on the screen: the whole outline, or else its triangles. */
    uint8_t corners[RIG_CORNERS * RIG_OUTLINE_LIMIT];
    int32_t piece_count, piece_size;
} rig_outline;

/* A corner of what is cut, and where it is on its page. */
typedef struct rig_corner {
    float x, y, u, v;
} rig_corner;

void rig_divide_outline(rig_outline *outline);

/* Takes a triangle in `polygon`, which has room for RIG_POLYGON_LIMIT corners, and leaves there
 * what lies within one piece. Gives the count of its corners, which may be 0. */
int rig_cut_triangle(const rig_outline *outline, int32_t piece, rig_corner *polygon);

#endif
