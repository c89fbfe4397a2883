/* Reads a track between its keys. Nothing here allocates. */
#pragma once

#include "lib/motion/motion.h"

/* Keys closer than this are at one time. */
#define SAME_TIME 1e-4

struct span {
    double first, last;
};

/* Zeros for a clip with no tracks. */
struct span clip_span(const struct clip *clip);

/* The first key that is later than `time`, or the count of keys. */
uint32_t track_key_after(const struct track *track, double time);

bool track_is_constant(const struct track *track);

/* Writes `width` numbers. Outside its keys a track holds its end values. */
void track_sample(const struct track *track, double time, float *value);

struct vector vector_from_floats(const float *value);
struct quaternion quaternion_from_floats(const float *value);
void vector_to_floats(struct vector vector, float *value);
void quaternion_to_floats(struct quaternion turn, float *value);
