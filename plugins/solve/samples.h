/* A solved clip at so many times that straight pieces between them follow it. */
#pragma once

#include "pose.h"

/* A bone as a pack would hold it: where it is in its carrier's space, and so in the world. */
struct state {
    struct place local;
    struct matrix world;
};

struct sample {
    double time;
    struct state *states;
};

struct samples {
    const struct skeleton *skeleton;
    struct place *rest; /* of each bone: the solved setup pose, in few digits */
    struct sample *list;
    size_t count;
    /* For each bone: its parent goes flat while it does not, so no keys could place it. Such a
     * bone must be lifted, and the samples taken again. */
    bool *is_stranded;
};

/* A bone's state comes within a small part of `tolerance` of the true one, at any time. */
struct samples samples_take(rm_call *call, const struct skeleton *skeleton, double tolerance);

/* Fills in a bone's world from its local and its carrier's world. */
void state_compose(const struct skeleton *skeleton, struct state *states, int bone);
