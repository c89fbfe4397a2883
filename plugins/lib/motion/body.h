/* A skeleton whose legs are known, and which way it stands and faces. In Lua that is
 * { bones, hips, left = { thigh, ankle, toe }, right = { ... }, up, facing }. */
#pragma once

#include "lib/motion/legs.h"
#include "lib/motion/poser.h"

/* clang-format off */
#define BODY_PARAMETER \
    {"body", RM_TABLE, "The bones, which of them are the legs, and up and facing."}
/* clang-format on */

enum {
    GLANCES = 12 /* poses of a clip that are enough for a rough look */
};

struct body {
    struct skeleton skeleton;
    int hips, thighs[SIDES], ankles[SIDES], toes[SIDES];
    struct vector up, facing;
};

struct body body_from_value(rm_call *call, rm_value value);

/* The same with no up and no facing yet. */
struct body body_unoriented(rm_call *call, rm_value value);

/* Plays only what moves the legs. It borrows the body. */
struct poser body_poser(rm_call *call, const struct body *body, const struct clip *clip);

/* Where the legs are at a time, in the axes of legs.h. */
struct legs body_legs(const struct body *body, const struct poser *poser, double time);

/* The way that the line of the hips faces, in the same axes; of unit length. */
struct vector legs_facing(const struct legs *legs);

/* When to take one of the GLANCES. */
double body_glance_time(struct span span, int glance);

/* The furthest that an ankle gets from its thigh: the measure of all thresholds. */
double body_leg_length(const struct body *body, const struct poser *poser, struct span span);

/* The body's facing, turned to its right by some degrees. */
struct vector body_turned(const struct body *body, double degrees);
