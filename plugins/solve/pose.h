/* A skeleton at one time, with its inherit modes and constraints obeyed. */
#pragma once

#include "skeleton.h"

/* What a constraint has changed of a joint; the other half then follows from it. */
enum change {
    UNCHANGED,
    LOCAL_CHANGED,
    WORLD_CHANGED
};

struct joint {
    struct place keyed; /* before any constraint */
    struct place local;
    struct matrix world;
    enum inherit inherit;
    enum change change;
};

struct pose {
    const struct skeleton *skeleton;
    struct joint *joints;
    double time;
    double settings[SETTINGS]; /* of the constraint that is being applied */
};

/* Before 0 is the setup pose. */
void pose_solve(struct pose *pose, double time);

const struct matrix *pose_parent(const struct pose *pose, int bone);

/* The space in which a bone's rotation is measured, with its origin at the bone. */
struct matrix pose_turning_space(const struct pose *pose, int bone);

/* Each of these applies one constraint, and marks the joints that it changes. */
void ik_apply(struct pose *pose, const struct constraint *constraint);
void transform_apply(struct pose *pose, const struct constraint *constraint);
void path_apply(struct pose *pose, const struct constraint *constraint);
void bounds_apply(struct pose *pose, const struct constraint *constraint);
