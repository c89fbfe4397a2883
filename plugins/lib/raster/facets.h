/* Sets out the triangles of a mesh, or of a clipped part, on the canvas: the lines that bound each,
 * where it lies on its texture, and which of those lines are the part's outline. */
#pragma once

#include "lib/raster/shapes.h"

/* From its upper end, so that the two triangles that share it find the same places on it. */
struct edge {
    double top, bottom, x, lean; /* `x` is at the top */
};

/* A coordinate of the texture, which is held between two places of a walk. */
struct held_axis {
    struct axis axis;
    int64_t least, most;
};

/* One edge runs down all of its height, and the other two face that. */
struct facet {
    struct run rows; /* whose centres it holds */
    struct edge tall, upper, lower;
    struct held_axis u, v;
    rig_matrix matrix; /* from its image; only when drawing normals */
};

/* An edge that no other triangle continues from. */
struct rim {
    struct run rows; /* that it touches */
    struct edge edge;
    double end_x;
    int side; /* 1 if its triangle lies to its right, or else -1 */
    const struct facet *facet;
};

/* Centres are taken a little off the middle, along which art on whole pixels has its edges. */
#define CENTRE_X 0.50137
#define CENTRE_Y 0.50059

/* Those of one pose. A shape has a run of each list. */
struct facets {
    struct textures *textures;
    const struct view *view;
    struct facet *items;
    struct rim *rims;

    /* The rest is private. */
    const rig_triangles *list;
    struct link *links;
    int *last_links; /* by vertex */
    int count, rim_count, room, vertex_room;
};

/* Forgets the last pose, and makes room for this one, which the call owns. */
void facets_begin(struct facets *facets, const rig_triangles *list);

/* Gives a shape its texture, its rows, its facets and its rims. False if there is nothing to draw.
 */
bool facets_add(struct facets *facets, struct shape *shape);

/* NaN gives the least. */
static inline double facets_within(double number, double least, double most)
{
    number = number > least ? number : least;
    return number < most ? number : most;
}

/* The whole pixels, of so many, that reach into a stretch. */
static inline struct run facets_pixels_over(double from, double to, int count)
{
    double end = facets_within(to, 0, count);
    return (struct run){(int)facets_within(from, 0, count), (int)end + ((int)end < end)};
}
