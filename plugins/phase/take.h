/* Finds the stretch of a take in which the character keeps up a gait, and its cleanest cycle. */
#pragma once

#include "lib/motion/body.h"

struct take {
    double cycles; /* 0 if there is no such stretch */
    struct span window, cleanest;
    double facing_deg;      /* of the hips in the cleanest cycle, against the body's facing */
    struct vector velocity; /* the mean, with z the way that the hips face */
};

/* `loops`: the span ends about as it begins. Time and memory grow in step with the span. */
struct take take_search(rm_call *call, const struct body *body, const struct poser *poser,
                        struct span span, double leg_length, bool loops);
