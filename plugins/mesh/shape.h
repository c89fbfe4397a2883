/* What an image shows, as a grid of cells with a blank margin. A cell is one pixel, or in a large
 * image a few. Cells are known by their index, row by row. The call owns all memory. */
#pragma once

#include <rigmill_plugin.h>

enum paint {
    BLANK,
    FAINT, /* it must be drawn, but it does not hold the shape together */
    SOLID
};

enum {
    NO_CELL = -1,
    NEIGHBOURS = 8
};

struct spot {
    int x, y;
};

struct shape {
    rm_call *call;
    int width, height, count;
    int cell_size; /* in pixels */
    int slack;     /* the cells by which the mesh should stand off from the paint */
    int margin;    /* the blank cells on each side, which are more than those */
    uint8_t *paints;
    const int *nearest_solid; /* to each cell */
    int steps[NEIGHBOURS]; /* from a cell to its neighbours: left, right, up, down, and diagonals */
};

static inline struct spot shape_spot(const struct shape *shape, int cell)
{
    return (struct spot){cell % shape->width, cell / shape->width};
}

static inline int64_t shape_squared_distance(struct spot first, struct spot second)
{
    int64_t x = first.x - second.x, y = first.y - second.y;
    return x * x + y * y;
}

static inline int64_t shape_squared_gap(const struct shape *shape, int first, int second)
{
    return shape_squared_distance(shape_spot(shape, first), shape_spot(shape, second));
}

/* Fails if the image is blank. */
struct shape shape_of(rm_call *call, const rm_image *image);

/* For each cell, the nearest in a straight line whose byte in `levels` is at least `least`. */
int *shape_nearest(const struct shape *shape, const uint8_t *levels, int least);

/* Lists the marked cells that are joined to `start`, and clears their marks. Gives their count.
 * No cell of the grid's border may be marked. */
int shape_take_island(const struct shape *shape, uint8_t *marks, int start, int *cells);
