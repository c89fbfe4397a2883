/* Cuts a list of rectangles into runs of one page each, without changing their order. A run does
 * not end where its page is full, but at the best place shortly before that. So when a rectangle
 * grows or shrinks, its run mostly ends where it did, and the later pages stay as they were. */
#pragma once

#include "skyline.h"

struct run_rule {
    int side;     /* of a page, which every rectangle fits */
    double slack; /* the share of a full run's area that may be given up */
    size_t reach; /* how many later rectangles are tried in the gaps that a run leaves */
};

/* The length of the first run: at least 1. It ends before the rectangle of the highest rank. */
size_t run_length(rm_call *call, const struct rectangle *rectangles, size_t count,
                  struct run_rule rule);

/* Moves those within reach that also fit to the end of the first run, and gives its new length. */
size_t run_top_up(rm_call *call, struct rectangle *rectangles, size_t count, size_t length,
                  struct run_rule rule);
