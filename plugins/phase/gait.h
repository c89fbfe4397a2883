/* Measures one cycle of a gait from the paths of the hips and the feet, wherever those came from.
 * Phases are fractions of the cycle. */
#pragma once

#include "lib/motion/legs.h"

#include <rigmill_plugin.h>

#define TURN (2 * M_PI)

/* Below it, a clip is not called a gait. */
#define LEAST_CONFIDENCE 0.5

struct gait_source {
    void (*pose)(const void *context, double phase, struct legs *legs); /* phase: 0 to 1 */
    const void *context;
    double seconds, leg_length;
};

/* Sets the measurements in `result`: in_place and confidence, and all the rest only if the
 * confidence is high enough to believe them. Gives whether it was. */
bool gait_measure(rm_call *call, const struct gait_source *source, rm_value result);

/* Sets in_place from where the hips begin and end, and a confidence of 0. */
void gait_rule_out(rm_call *call, struct vector first, struct vector last, double leg_length,
                   rm_value result);

/* The compass direction, in degrees, along which the feet swing apart; -90 to 90. */
double gait_swing_axis(const struct gait_source *source);

/* 0 up to `none`, 1 from `full`. What is not a number is 0. */
double ramp(double value, double none, double full);

/* In degrees: 0 is ahead, and 90 to the right. */
double heading_of(struct vector direction);
