/* Where a figure's feet go in a clip, and when they stand still. Lengths are in legs, and the axes
 * are the figure's. */
#pragma once

#include "figure.h"

enum spot {
    ANKLE,
    TOE,
    SPOTS
};

struct print {
    struct vector seat, spots[SIDES][SPOTS];
};

struct trail {
    struct grid grid;
    struct print *prints; /* for each frame */
    struct vector belt;   /* how far the ground moves in a frame, under a clip that is in place */
    double lowest[SIDES][SPOTS], highest[SIDES][SPOTS];
};

struct trail trail_new(rm_call *call, struct grid grid);

/* Works out all else, once the prints are there. */
void trail_close(rm_call *call, struct trail *trail);

/* How far a spot moves over the ground, from a frame to the next. */
struct vector trail_step(const struct trail *trail, int frame, enum side side, enum spot spot);

/* The speed of that step, against the body's own: 0 is planted, and a swing is about 2. */
double trail_haste(const struct trail *trail, int frame, enum side side, enum spot spot);
