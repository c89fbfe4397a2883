/* Plays a clip on a skeleton. The call owns all that is made here. */
#pragma once

#include "common/motion.h"

/* Keys closer than this are at one time. */
#define SAME_TIME 1e-4

struct poser {
    const struct skeleton *skeleton;
    struct clip clip;         /* only the tracks that move a wanted bone */
    bool *wanted;             /* for each bone */
    struct transform *locals; /* for each bone, after poser_play */
    struct frame *frames;     /* the same in the world, for wanted bones */
};

struct span {
    double first, last;
};

/* Zeros for a clip with no tracks. */
struct span clip_span(const struct clip *clip);

/* The first key that is later than `time`, or the count of keys. */
uint32_t track_key_after(const struct track *track, double time);

/* Writes `width` numbers. Outside its keys a track holds its end values. */
void track_sample(const struct track *track, double time, float *value);

struct vector vector_from_floats(const float *value);
struct quaternion quaternion_from_floats(const float *value);
void vector_to_floats(struct vector vector, float *value);
void quaternion_to_floats(struct quaternion turn, float *value);

/* Poses the listed bones and their ancestors, or with no list, all bones. */
struct poser poser_new(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const int *bones, int count);

void poser_play(const struct poser *poser, double time);

/* The world frame in which a bone's own transform is given. */
struct frame poser_parent_frame(const struct poser *poser, int bone);
