/* Makes bones match a target's transform, or adds that to their own; in the world or locally. */
#include "pose.h"

static void follow_locally(const struct pose *pose, const struct constraint *constraint,
                           struct joint *joint)
{
    const struct place *target = &pose->joints[constraint->target].local;
    for (int i = 0; i < PROPERTIES; i++) {
        double *own = &joint->local.of[i], wanted = target->of[i] + constraint->offset.of[i];
        double mix = pose->settings[i];
        if (constraint->is_relative)
            *own += mix * (is_scale(i) ? *own * (wanted - 1) : wanted);
        else if (is_scale(i) && mix != 0 && *own != 0)
            *own = mixed(*own, wanted, mix) / *own; /* odd, but Spine's poses have it so */
        else if (is_angle(i) && constraint->is_early)
            *own += mix * shortest(wanted - *own);
        else if (!is_scale(i))
            *own = mixed(*own, wanted, mix);
    }
    joint->change = LOCAL_CHANGED;
}

static double shear_of(const struct matrix *matrix)
{
    return angle_of(matrix->y_axis) - angle_of(matrix->x_axis) - QUARTER_TURN;
}

static struct point scaled(struct point axis, double wanted, double mix, bool is_relative)
{
    double length = is_relative ? 1 : length_of(axis);
    return length > 0 ? times(axis, mixed(1, wanted / length, mix)) : axis;
}

static void follow_in_world(const struct pose *pose, const struct constraint *constraint,
                            struct joint *joint)
{
    const struct matrix *target = &pose->joints[constraint->target].world;
    const double *offset = constraint->offset.of, *mix = pose->settings;
    struct matrix *own = &joint->world;
    bool is_relative = constraint->is_relative;
    /* What is measured from: a relative constraint adds all of the target, not the difference. */
    const struct matrix from = is_relative ? IDENTITY : *own;
    double side = sign_of(matrix_determinant(target));

    double turn = angle_of(target->x_axis) + side * offset[RIG_ROTATION] - angle_of(from.x_axis);
    matrix_rotate(own, shortest(turn) * mix[RIG_ROTATION]);

    struct point goal = matrix_apply(target, (struct point){offset[RIG_X], offset[RIG_Y]});
    own->origin.x += (goal.x - from.origin.x) * mix[RIG_X];
    own->origin.y += (goal.y - from.origin.y) * mix[RIG_Y];

    own->x_axis = scaled(own->x_axis, length_of(target->x_axis) + offset[RIG_SCALE_X],
                         mix[RIG_SCALE_X], is_relative);
    own->y_axis = scaled(own->y_axis, length_of(target->y_axis) + offset[RIG_SCALE_Y],
                         mix[RIG_SCALE_Y], is_relative);

    /* What a target adds is the angle between its axes, the short way, less a right angle. */
    double shear = is_relative ? shortest(shear_of(target) - QUARTER_TURN) + QUARTER_TURN
                               : shortest(shear_of(target) - shear_of(own));
    if (mix[RIG_SHEAR_Y] > 0)
        own->y_axis = turned(own->y_axis, (shear + side * offset[RIG_SHEAR_Y]) * mix[RIG_SHEAR_Y]);
    joint->change = WORLD_CHANGED;
}

void transform_apply(struct pose *pose, const struct constraint *constraint)
{
    for (int i = 0; i < constraint->bone_count; i++) {
        struct joint *joint = &pose->joints[constraint->bones[i]];
        if (constraint->is_local)
            follow_locally(pose, constraint, joint);
        else
            follow_in_world(pose, constraint, joint);
    }
}
