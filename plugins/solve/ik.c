/* Points one bone at a target, or bends two so that the second's tip is on it. Unlike the runtime's
 * reach, this may be mixed in, soft, and stretchy, and works under any scale. */
#include "pose.h"

/* Scales closer than this are the same. */
#define SAME_SCALE 1e-4

/* The space in which the first bone turns. Two bones are solved as if they inherited all. */
static struct matrix space_of(const struct pose *pose, const struct constraint *ik)
{
    if (ik->bone_count == 1)
        return pose_turning_space(pose, ik->bones[0]);
    struct matrix space = *pose_parent(pose, ik->bones[0]);
    space.origin = pose->joints[ik->bones[0]].world.origin;
    return space;
}

static void turn_towards(struct joint *joint, double rotation, double mix)
{
    joint->local.of[RIG_ROTATION] += shortest(rotation - joint->local.of[RIG_ROTATION]) * mix;
    joint->change = LOCAL_CHANGED;
}

static void lengthen(const struct pose *pose, const struct constraint *ik, double factor)
{
    double *of = pose->joints[ik->bones[0]].local.of;
    factor = mixed(1, factor, pose->settings[MIX]);
    of[RIG_SCALE_X] *= factor;
    if (ik->is_uniform)
        of[RIG_SCALE_Y] *= factor;
}

static void aim(struct pose *pose, const struct constraint *ik, struct point target)
{
    struct joint *joint = &pose->joints[ik->bones[0]];
    const double *of = joint->local.of;
    double heading = angle_of(times(target, sign_of(of[RIG_SCALE_X])));
    turn_towards(joint, heading - of[RIG_SHEAR_X], pose->settings[MIX]);

    double length = pose->skeleton->bones[ik->bones[0]].length * of[RIG_SCALE_X];
    if (joint->inherit == INHERIT_NO_SCALE || joint->inherit == INHERIT_NO_SCALE_OR_REFLECTION)
        target = minus(pose->joints[ik->target].world.origin, joint->world.origin);
    double distance = length_of(target);
    if (length > TINY && pose->settings[distance < length ? COMPRESS : STRETCH] != 0)
        lengthen(pose, ik, distance / length);
}

/* From `softness` short of the reach to as far beyond it, the limb slows evenly to a stop. */
static double softened(double distance, double reach, double softness)
{
    if (softness <= 0 || distance <= reach - softness)
        return distance;
    double left = fmax(reach + softness - distance, 0);
    return reach - left * left / (4 * softness);
}

/* The tip swings on an ellipse about the elbow, with these half axes along and across the upper
 * bone. Its distance from the shoulder, squared, is a quadratic in the cosine of the bend. This is
 * the root at which straightening reaches further, or else the bend that comes nearest. */
static double bend_for(double distance, double upper, double along, double across)
{
    double square = along * along - across * across, linear = 2 * upper * along;
    double constant = upper * upper + across * across - distance * distance;
    double discriminant = linear * linear - 4 * square * constant;
    double cosine =
        discriminant < 0 ? -linear / (2 * square) : -2 * constant / (linear + sqrt(discriminant));
    return acos(fmax(-1, fmin(cosine, 1))) / RADIANS;
}

/* Where the elbow is for an upper bone that is only scaled, but as far off as it truly is. */
static struct point find_elbow(const struct joint *upper, const struct joint *lower,
                               const struct matrix *to_space)
{
    struct point place = {lower->local.of[RIG_X], lower->local.of[RIG_Y]};
    struct point elbow = {upper->local.of[RIG_SCALE_X] * place.x,
                          upper->local.of[RIG_SCALE_Y] * place.y};
    double distance = length_of(matrix_turn(to_space, matrix_turn(&upper->world, place)));
    return length_of(elbow) < TINY ? elbow : times(elbow, distance / length_of(elbow));
}

static void bend(struct pose *pose, const struct constraint *ik, struct point target,
                 const struct matrix *to_space)
{
    struct joint *upper = &pose->joints[ik->bones[0]], *lower = &pose->joints[ik->bones[1]];
    double *above = upper->local.of, *below = lower->local.of;
    const double *settings = pose->settings;
    struct point scale = {above[RIG_SCALE_X], above[RIG_SCALE_Y]};
    bool is_even = fabs(fabs(scale.x) - fabs(scale.y)) <= SAME_SCALE;
    if (!is_even || settings[STRETCH] != 0)
        below[RIG_Y] = 0;
    above[RIG_SHEAR_X] = above[RIG_SHEAR_Y] = 0;

    struct point elbow = find_elbow(upper, lower, to_space);
    double forearm = pose->skeleton->bones[ik->bones[1]].length * fabs(below[RIG_SCALE_X]);
    double along = forearm * fabs(scale.x), across = forearm * fabs(scale.y);
    double reach = length_of(elbow) + along;
    if (length_of(elbow) < TINY) {
        turn_towards(upper, angle_of(times(target, sign_of(scale.x))), settings[MIX]);
        below[RIG_ROTATION] = 0;
        return;
    }
    double softness = settings[SOFTNESS] * fabs(scale.x) * (fabs(below[RIG_SCALE_X]) + 1) / 2;
    double distance = softened(length_of(target), reach, softness);
    double angle = settings[BEND] * bend_for(distance, length_of(elbow), along, across);
    struct point heading = direction(angle_of(elbow) + angle);
    struct point tip = plus(elbow, (struct point){along * heading.x, across * heading.y});
    turn_towards(upper, angle_of(target) - angle_of(tip), settings[MIX]);

    struct point own = {heading.x * sign_of(scale.x), heading.y * sign_of(scale.y)};
    own = times(own, sign_of(below[RIG_SCALE_X]));
    turn_towards(lower, angle_of(own) - below[RIG_SHEAR_X], settings[MIX]);
    if (settings[STRETCH] != 0 && is_even && distance > reach)
        lengthen(pose, ik, distance / reach);
}

/* Since Spine 4.2, two bones bend only then. */
static bool inherits_all(const struct pose *pose, const struct constraint *ik)
{
    return pose->joints[ik->bones[0]].inherit == INHERIT_ALL &&
           pose->joints[ik->bones[1]].inherit == INHERIT_ALL;
}

void ik_apply(struct pose *pose, const struct constraint *constraint)
{
    struct matrix space = space_of(pose, constraint), to_space;
    if (!matrix_invert(&space, &to_space))
        return;
    struct point target = matrix_apply(&to_space, pose->joints[constraint->target].world.origin);
    if (constraint->bone_count == 1)
        aim(pose, constraint, target);
    else if (constraint->is_early || inherits_all(pose, constraint))
        bend(pose, constraint, target, &to_space);
}
