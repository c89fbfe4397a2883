/* What the planted feet say: how fast the body goes, and when each foot is on the ground. */
#pragma once

#include "trace.h"

struct vote {
    struct vector velocity;
    double share; /* of the votes that agree on it */
};

/* The body's velocity by both of its feet, once they have been followed. */
struct vote stance_velocity(const struct foot *feet);

/* Sets a foot's plant, stance and contact, and whether it slides, under a body of this velocity. */
void stance_find(struct vector velocity, struct foot *foot);
