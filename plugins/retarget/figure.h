/* A skeleton whose parts are known, seen in its own axes: x to its left, y up and z ahead. In Lua
 * that is { bones, roles, up, facing }, with roles as pipelines/humanoid gives them. The call owns
 * all that is made here. */
#pragma once

#include "lib/motion/legs.h"
#include "lib/motion/poser.h"
#include "turns.h"

enum {
    NO_BONE = -1
};

/* Of an arm or a leg. */
enum joint {
    UPPER,
    LOWER,
    END,
    JOINTS
};

enum finger {
    THUMB,
    INDEX,
    MIDDLE,
    RING,
    LITTLE,
    FINGERS
};

struct chain {
    int count;
    int *bones;
};

struct half {
    int shoulder, arm[JOINTS], leg[JOINTS], toe;
    struct chain fingers[FINGERS];
};

/* It always has hips and legs. */
struct figure {
    struct skeleton skeleton;
    struct quaternion bearing; /* from its own axes to the world's */
    int hips, head;
    struct chain spine, neck;
    struct half halves[SIDES];
    struct chain riders, mounts; /* bones that hang from no part, and the part that each rides on */
    struct chain parts;          /* all of the above */
};

struct figure *figure_from_value(rm_call *call, rm_value value);

/* Plays only what moves the parts. `tracks` may be nil, for the rest pose. */
struct poser figure_poser(rm_call *call, const struct figure *figure, rm_value tracks);

/* A figure, in the pose that its poser played last. */
struct pose {
    const struct figure *figure;
    struct poser poser;
};

struct vector pose_point(const struct pose *pose, int bone);
struct vector pose_way(const struct pose *pose, int from, int to);
struct quaternion pose_turn(const struct pose *pose, int bone);

/* Midway between the thighs: the bone that joins them may be anywhere. */
struct vector pose_seat(const struct pose *pose);

/* Thigh and shin together, as the mean of both legs. */
double pose_leg_length(const struct pose *pose);

/* Even times from the first key of a clip to its last. */
struct grid {
    struct span span;
    int count;
    double step; /* in seconds; 0 for a clip of one pose */
};

/* It falls on the keys of the densest track, if those are even, and is fine enough for the lines
 * between its poses to follow the clip. */
struct grid grid_of(rm_call *call, const struct clip *clip);

static inline double grid_time(const struct grid *grid, int frame)
{
    return grid->span.first + frame * grid->step;
}

/* The middle one. It sorts the numbers, of which there is at least one. */
double median_of(double *numbers, size_t count);
