/* How a figure would stand in the one pose that all figures share: upright, facing ahead, with its
 * feet flat, its arms out and its palms down. Motion passes between figures as turns from it. */
#pragma once

#include "figure.h"

/* In legs: between these heights, the lowest joint of a foot is standing on the floor. */
#define DEEPEST_SOLE (-0.03)
#define HIGHEST_SOLE 0.45

struct stance {
    struct quaternion *turns;  /* for each bone that is a part */
    struct vector toes[SIDES]; /* from the ankles; a foot with no toe is given one */
    struct vector origin;      /* under its armature, and as high as its ankles stand */
    double leg;
};

struct stance stance_from_value(rm_call *call, const struct figure *figure, rm_value value);

/* A pose to start from, and what is known of it. */
struct start {
    struct pose pose;
    bool is_posed;            /* it is a moment of some motion, and no T or A pose */
    struct quaternion square; /* turns it to stand upright and face ahead */
    struct quaternion feet[SIDES], toes[SIDES]; /* the turns that then lay these flat */
};

/* For each bone that is a part, its turn in the shared pose. */
struct quaternion *neutral_turns(rm_call *call, const struct start *start);
