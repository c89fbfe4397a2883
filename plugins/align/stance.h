/* Finds a figure's feet again in another, and where each of the two carries its weight. */
#pragma once

#include "search.h"

/* A figure at one level of its pyramid, and the line that it rests on, in that level's rows. */
struct stander {
    const rm_image *level;
    double sole;
};

/* The agreement of each is a share, from 0 to 1, in which a pixel that only one has counts against.
 */
struct stance {
    struct offset both, left, right;
    /* How far to the right the other has the middle of all that touches the ground, of its legs,
     * and of all that is in the fixed figure's colours. */
    double footing, balance, weight;
};

/* Looks along the other's sole, and along the rows where an offset of `body_dy` puts the feet. A
 * `slack` of 1 adds the rows above and below, for figures whose pixels are not on one grid. */
struct stance stance_find(rm_call *call, struct stander fixed, struct stander moving, int body_dy,
                          int slack);
