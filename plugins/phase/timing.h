/* What a clip's keys say before any gait is looked for: their rate, and whether they loop. */
#pragma once

#include "lib/motion/body.h"

enum loop {
    LOOP_NO,
    LOOP_CLOSED, /* the last key repeats the first */
    LOOP_OPEN    /* it is one key short of that */
};

struct timing {
    struct span keys;
    struct span motion; /* without a stray first frame */
    size_t key_count;
    double interval; /* the commonest; 0 with a single key */
    enum loop loop;
};

struct timing timing_of(rm_call *call, const struct body *body, const struct clip *clip,
                        double leg_length);
