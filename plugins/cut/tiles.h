/* A coarse map of where parts meet, so that work on borders can pass over the rest of the drawing.
 * The call owns all memory. */
#pragma once

#include "parts.h"

enum {
    TILE_SIDE = 8
};

struct tiles {
    int columns, rows;
    bool *marks;
};

/* Holds at least each pixel that has pixels of two parts within `reach` of it, across and down. */
struct tiles tiles_near_borders(const struct cut *cut, int reach);

/* The pixel is on the drawing. */
static inline bool tiles_hold(struct tiles tiles, int x, int y)
{
    return tiles.marks[y / TILE_SIDE * tiles.columns + x / TILE_SIDE];
}
