/* Keeps planted feet planted on legs of other proportions.
 *
 * Legs that point exactly as the source's do put their feet elsewhere, and reaching for the right
 * place from the hips alone bends a straight knee a long way. So one problem of least squares, over
 * the whole clip, finds the least and smoothest sway of the body and turns of the hips and the
 * legs' bones with which each planted foot moves as the source's does. Lengths are in legs. */
#pragma once

#include "trail.h"

enum link {
    THIGH,
    SHIN,
    FOOT,
    LINKS
};

struct stride {
    struct vector seat, hips[SIDES],
        links[SIDES][LINKS];               /* as they are, each from the one before */
    struct vector sway;                    /* what is found: the body moves by this... */
    struct quaternion swivel;              /* ...its hips turn by this... */
    struct quaternion turns[SIDES][LINKS]; /* ...and each link turns by this */
};

/* Where a spot is, with all that has been found. */
struct vector stride_spot(const struct stride *stride, enum side side, enum spot spot);

struct planting {
    const struct trail *source; /* each spot's height is 0 when its foot is flat on the floor */
    struct stride *strides;     /* for each frame */
    double toe_heights[SIDES];  /* over the ankles, of flat feet */
    double foot_ratio;          /* the foot's length against the source's */
    bool loops;
};

void plant_feet(rm_call *call, const struct planting *planting);
