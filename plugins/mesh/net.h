/* A Delaunay triangulation of a whole grid, whose points are the middles of cells. Its arithmetic
 * is in whole numbers, so the triangles never overlap or leave a hole. The call owns all memory. */
#pragma once

#include "shape.h"

enum {
    CORNERS = 3,
    POINT_LIMIT = 2000
};

struct triangle {
    struct spot corners[CORNERS]; /* clockwise on the screen */
    bool is_judged;               /* the rest is for whoever judges it; it begins as zeros */
    bool is_painted;
    int anchors[CORNERS]; /* for each corner, the nearest cell of the paint that it shows */
};

struct net {
    struct triangle *triangles;
    struct triangle *removed; /* room to work in */
    int count, point_count;
};

struct net net_new(const struct shape *shape);

/* Whether adding the point would replace the triangle. No point of the net does. */
bool net_circle_holds(const struct triangle *triangle, struct spot point);

/* The point lies inside the grid's border and is not yet in the net, which is not full. */
void net_add(struct net *net, struct spot point);

/* Twice the area of a triangle, if it is clockwise. */
static inline int64_t net_area(struct spot from, struct spot to, struct spot point)
{
    return (int64_t)(to.x - from.x) * (point.y - from.y) -
           (int64_t)(to.y - from.y) * (point.x - from.x);
}

static inline bool net_is_same(struct spot first, struct spot second)
{
    return first.x == second.x && first.y == second.y;
}

/* The corner of a triangle at which its side from one point to another begins, or -1. */
int net_side(const struct triangle *triangle, struct spot from, struct spot to);

/* Lists the cells that show in the hull of 2 or 3 corners, and gives their count. With smoothing,
 * a cell shows up to the middles of its neighbours. */
int net_cells(const struct shape *shape, const struct spot *corners, int corner_count, int *cells);
