/* Packs rectangles onto a page, never turning them: tallest first, each as near the top as the
 * outline of those before it allows. */
#pragma once

#include <rigmill_plugin.h>

struct rectangle {
    int width, height;
    size_t index; /* in the caller's list; it breaks ties */
    double rank;  /* how good a start for a page it is; see runs.h */
    bool placed;
    int x, y;
};

struct extent {
    int width, height;
};

void skyline_sort(struct rectangle *rectangles, size_t count);

/* Places as many of the sorted rectangles as fit in a square of this side, in the tightest of
 * several layouts, and gives the room that they take. */
struct extent skyline_pack(rm_call *call, struct rectangle *rectangles, size_t count, int side);

/* Whether skyline_pack would place all of them, once they were sorted. */
bool skyline_fits(rm_call *call, const struct rectangle *rectangles, size_t count, int side);
