#include "pose.h"

static const struct matrix WORLD = {{1, 0}, {0, 1}, {0, 0}};

const struct matrix *pose_parent(const struct pose *pose, int bone)
{
    int parent = pose->skeleton->bones[bone].parent;
    return parent < 0 ? &WORLD : &pose->joints[parent].world;
}

/* It stretches along and across the parent's x axis as the parent does, but turns nothing. */
static struct matrix stretch_alone(const struct matrix *parent)
{
    double along = length_of(parent->x_axis), across = length_of(parent->y_axis);
    double angle = angle_of(parent->y_axis) - QUARTER_TURN;
    if (along > TINY) {
        across = fabs(matrix_determinant(parent)) / along;
        angle = angle_of(parent->x_axis);
    }
    struct matrix stretch = matrix_of(
        &(struct place){{[RIG_ROTATION] = angle, [RIG_SCALE_X] = along, [RIG_SCALE_Y] = across}});
    return matrix_multiply(&stretch,
                           (struct matrix){direction(-angle), direction(QUARTER_TURN - angle)});
}

/* It points a bone of this rotation where the parent would, but stretches nothing. */
static struct matrix turn_alone(const struct matrix *parent, double rotation, bool may_mirror)
{
    struct point heading = matrix_turn(parent, direction(rotation));
    double length = length_of(heading);
    double side = may_mirror ? sign_of(matrix_determinant(parent)) : 1;
    heading = times(heading, length > TINY ? 1 / length : 1);
    struct matrix turn = {heading, times((struct point){-heading.y, heading.x}, side)};
    return matrix_multiply(
        &turn, (struct matrix){direction(-rotation), direction(QUARTER_TURN - rotation)});
}

static bool ignores_scale(enum inherit inherit)
{
    return inherit == INHERIT_NO_SCALE || inherit == INHERIT_NO_SCALE_OR_REFLECTION;
}

struct matrix pose_turning_space(const struct pose *pose, int bone)
{
    const struct joint *joint = &pose->joints[bone];
    struct matrix space = *pose_parent(pose, bone);
    if (joint->inherit == INHERIT_ONLY_TRANSLATION)
        space = IDENTITY;
    else if (joint->inherit == INHERIT_NO_ROTATION)
        space = stretch_alone(&space);
    space.origin = joint->world.origin;
    return space;
}

/* What a bone's own axes are multiplied by. */
static struct matrix inherited(const struct pose *pose, int bone, double rotation)
{
    enum inherit inherit = pose->joints[bone].inherit;
    if (ignores_scale(inherit))
        return turn_alone(pose_parent(pose, bone), rotation, inherit == INHERIT_NO_SCALE);
    return pose_turning_space(pose, bone);
}

static void find_world(struct pose *pose, int bone)
{
    struct joint *joint = &pose->joints[bone];
    struct matrix own = matrix_of(&joint->local);
    struct matrix above = inherited(pose, bone, joint->local.of[RIG_ROTATION]);
    joint->world = matrix_multiply(&above, own);
    joint->world.origin = matrix_apply(pose_parent(pose, bone), own.origin);
}

/* Below a parent that is flat, no place would do, and the bone keeps the one that it had. */
static void find_local(struct pose *pose, int bone)
{
    struct joint *joint = &pose->joints[bone];
    struct matrix from_parent, from_above;
    if (!matrix_invert(pose_parent(pose, bone), &from_parent))
        return;
    struct matrix above =
        inherited(pose, bone, angle_of(matrix_turn(&from_parent, joint->world.x_axis)));
    if (!matrix_invert(&above, &from_above))
        return;
    struct matrix own = matrix_multiply(&from_above, joint->world);
    own.origin = matrix_apply(&from_parent, joint->world.origin);
    joint->local = place_of(&own, &(struct place){{0}});
}

/* Hands a constraint's changes down to the bones below. */
static void settle(struct pose *pose)
{
    for (int i = 0; i < pose->skeleton->bone_count; i++) {
        struct joint *joint = &pose->joints[i];
        int parent = pose->skeleton->bones[i].parent;
        if (joint->change == UNCHANGED && parent >= 0 && pose->joints[parent].change != UNCHANGED)
            joint->change = LOCAL_CHANGED;
        if (joint->change == LOCAL_CHANGED)
            find_world(pose, i);
        else if (joint->change == WORLD_CHANGED)
            find_local(pose, i);
    }
    for (int i = 0; i < pose->skeleton->bone_count; i++)
        pose->joints[i].change = UNCHANGED;
}

static void apply(struct pose *pose, const struct constraint *constraint)
{
    static void (*const APPLY[])(struct pose *,
                                 const struct constraint *) = {[IK] = ik_apply,
                                                               [TRANSFORM] = transform_apply,
                                                               [PATH] = path_apply,
                                                               [BOUNDS] = bounds_apply};
    bool is_mixed_in = false;
    for (int i = 0; i < SETTINGS; i++) {
        pose->settings[i] = dial_at(&constraint->settings[i], pose->time);
        is_mixed_in |= i <= MIX && pose->settings[i] != 0;
    }
    if (is_mixed_in) {
        APPLY[constraint->kind](pose, constraint);
        settle(pose);
    }
}

void pose_solve(struct pose *pose, double time)
{
    const struct skeleton *skeleton = pose->skeleton;
    pose->time = time;
    for (int i = 0; i < skeleton->bone_count; i++) {
        const struct bone *bone = &skeleton->bones[i];
        struct joint *joint = &pose->joints[i];
        for (int j = 0; j < PROPERTIES; j++)
            joint->keyed.of[j] =
                property_at(j, bone->properties[j].rest, bone->properties[j].line, time);
        joint->local = joint->keyed;
        joint->inherit = (enum inherit)(int)dial_at(&bone->inherit, time);
        find_world(pose, i);
    }
    for (int i = 0; i < skeleton->constraint_count; i++)
        apply(pose, &skeleton->constraints[i]);
}
