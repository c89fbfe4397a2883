/* The separate pieces of what a part owns. The call owns all memory. */
#pragma once

#include "parts.h"

struct island {
    struct offset *pixels; /* the caller gives room for all of the drawing */
    size_t count;
    int neighbour; /* the frontmost part that it is joined to, or NOBODY */
};

/* Takes the solid pixels of one owner that are joined to `start`, and marks them as seen. */
void island_take(const struct cut *cut, bool *seen, struct offset start, struct island *island);

/* Lists as { part, from, pixels, x, y } each piece that a polygon has cut off its own limb, and
 * that another part, `part`, has been left with. Parts count from 1. */
rm_value list_scraps(const struct cut *cut);
