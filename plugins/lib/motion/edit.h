/* Makes new clips from old. Keys are moved, not resampled, so that a pose stays what it was; only
 * cubic tracks become lines. The call owns the results. */
#pragma once

#include "lib/motion/body.h"

/* Where a cycle lies in a clip. In Lua: { first, last, closing, mend, turn }. */
struct cut {
    struct span span;
    double closing; /* for a loop that lacks its closing key: how long after the span that is */
    bool mend;      /* whether to spread the difference between the two ends over the cycle */
    bool is_turned; /* whether to move it to the origin, and turn it to the left by... */
    double turn_deg;
};

static inline double cut_seconds(const struct cut *cut)
{
    return cut->span.last - cut->span.first + cut->closing;
}

rm_value cut_to_value(rm_call *call, const struct cut *cut);
struct cut cut_from_value(rm_call *call, rm_value value);

/* The cycle as a closed loop that begins at 0. It still travels. */
struct clip clip_cut(rm_call *call, const struct body *body, const struct clip *clip,
                     const struct cut *cut);

/* In seconds, of what clip_cut gave. Fails on a clip with no length. */
double cycle_length(rm_call *call, const struct clip *cycle);

/* A track that a step is free to change. */
struct draft {
    struct track track;
    float *times, *values;
};

struct draft draft_new(rm_call *call, const struct track *like, size_t room);

/* Adds the keys that `source` has in a span, and one at each end, moved by `delay`. */
void draft_copy(struct draft *draft, const struct track *source, struct span span, double delay);

/* The room that draft_copy needs. */
size_t draft_room(const struct track *source, struct span span);

float *draft_value(const struct draft *draft, size_t key);

/* Moves and turns the whole clip in the world, through the topmost bones that it animates. Those
 * get tracks for translation and rotation if they lack them. */
struct clip clip_carry(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const struct frame *carry);

/* `homes` gives for each bone the way from the world into the space that it is to be keyed in. */
struct clip clip_rehome(rm_call *call, const struct poser *rest, const struct clip *clip,
                        const struct frame *homes);

/* For each bone of `from`, its index in `onto`, or -1. In Lua: a list of numbers and false. */
int *matches_from_value(rm_call *call, rm_value list, const struct skeleton *from,
                        const struct skeleton *onto);
