/* Samples one cycle evenly, and follows each foot through it. The caller gives all memory. */
#pragma once

#include <complex.h>

#include "gait.h"

enum {
    SAMPLES = 240
};

/* One cycle with its travel taken out. Sample 0 is at the phase `anchor`. */
struct trace {
    struct legs samples[SAMPLES];
    struct vector travel;
    double anchor, seconds, leg_length;
};

struct foot {
    double heights[SAMPLES], lift;
    struct vector ankle_velocities[SAMPLES], toe_velocities[SAMPLES];
    bool on_toe[SAMPLES];
    double along[SAMPLES], swing_along, swing_across;
    double complex harmonic; /* of `along` */
    double plant, stance;    /* in samples */
    double complex contact;  /* its argument is the middle of the time on the ground */
    bool slides;
};

static inline struct vector on_ground(struct vector vector)
{
    return (struct vector){vector.x, 0, vector.z};
}

/* A quick look: false if there is no gait to look for. */
bool trace_feet_swing(const struct gait_source *source);

/* Sets the samples and the anchor of a trace whose travel is known. */
void trace_record(const struct gait_source *source, struct trace *trace);

/* Sets a foot's heights and velocities. */
void trace_follow_foot(const struct trace *trace, enum side side, struct foot *foot);

/* Sets how a foot swings along a direction and across it. */
void trace_swing(const struct trace *trace, enum side side, struct vector ahead, struct foot *foot);
