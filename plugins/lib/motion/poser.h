/* Plays a clip on a skeleton. The call owns all that is made here. */
#pragma once

#include "lib/motion/keys.h"

struct poser {
    const struct skeleton *skeleton;
    struct clip clip;         /* only the tracks that move a wanted bone */
    bool *wanted;             /* for each bone */
    struct transform *locals; /* for each bone, after poser_play */
    struct frame *frames;     /* the same in the world, for wanted bones */
};

/* Poses the listed bones and their ancestors, or with no list, all bones. */
struct poser poser_new(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const int *bones, int count);

void poser_play(const struct poser *poser, double time);

/* The world frame in which a bone's own transform is given. */
struct frame poser_parent_frame(const struct poser *poser, int bone);

struct poser poser_at_rest(rm_call *call, const struct skeleton *skeleton);

/* The way from the world into the space of a bone's parent. */
struct frame poser_into_parent(const struct poser *rest, int bone);
