/* Lays a row of bones along a path. */
#include "shapes.h"

static double world_length(const struct pose *pose, int bone)
{
    return pose->skeleton->bones[bone].length * length_of(pose->joints[bone].world.x_axis);
}

/* From a bone to the next, before `spacing_unit`. */
static double space_after(const struct pose *pose, const struct constraint *constraint, int bone)
{
    double spacing = pose->settings[SPACING], length = pose->skeleton->bones[bone].length;
    double scale = length_of(pose->joints[bone].world.x_axis);
    if (constraint->spacing == SPACING_PERCENT || length < TINY)
        return spacing;
    if (constraint->spacing == SPACING_PROPORTIONAL)
        return length * scale;
    return (constraint->spacing == SPACING_LENGTH ? length + spacing : spacing) * scale;
}

static double spacing_unit(const struct pose *pose, const struct constraint *constraint,
                           double path_length)
{
    if (constraint->spacing != SPACING_PROPORTIONAL)
        return constraint->spacing == SPACING_PERCENT ? path_length : 1;
    /* A chain ends with its last bone's tip, and a row of tangents with that bone's origin. */
    int count = constraint->bone_count - (constraint->turning == TURNING_TANGENT);
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += space_after(pose, constraint, constraint->bones[i]);
    return sum > 0 ? path_length * pose->settings[SPACING] / sum : 0;
}

/* Puts a bone at `from`, turned as the constraint says. Gives where the next bone begins. */
static struct point lay(struct pose *pose, const struct constraint *constraint, int bone,
                        struct stop from, struct stop to)
{
    struct matrix *world = &pose->joints[bone].world;
    const double *mix = pose->settings;
    double length = world_length(pose, bone), offset = constraint->offset.of[RIG_ROTATION];
    struct point chord = minus(to.point, from.point);
    world->origin.x = mixed(world->origin.x, from.point.x, mix[RIG_X]);
    world->origin.y = mixed(world->origin.y, from.point.y, mix[RIG_Y]);
    pose->joints[bone].change = WORLD_CHANGED;
    if (constraint->turning == TURNING_CHAIN_SCALE && length > TINY)
        world->x_axis =
            times(world->x_axis, mixed(1, length_of(chord) / length, mix[RIG_ROTATION]));
    if (mix[RIG_ROTATION] <= 0)
        return to.point;

    bool follows_chord = constraint->turning != TURNING_TANGENT && length_of(chord) > TINY;
    double heading = follows_chord ? angle_of(chord) : from.heading;
    double side = sign_of(matrix_determinant(&pose->joints[constraint->target].world));
    matrix_rotate(world,
                  shortest(heading + side * offset - angle_of(world->x_axis)) * mix[RIG_ROTATION]);
    if (constraint->turning != TURNING_CHAIN || offset != 0)
        return to.point;
    /* The links of a chain stay joined, though that takes them off the path. */
    struct point link = times(direction(heading), length);
    return plus(to.point, times(minus(link, chord), mix[RIG_ROTATION]));
}

void path_apply(struct pose *pose, const struct constraint *constraint)
{
    struct shape *path = shape_place(pose, constraint);
    if (!path)
        return;
    double length = shape_measure(path), unit = spacing_unit(pose, constraint, length);
    double distance = pose->settings[POSITION] * (constraint->has_fixed_position ? 1 : length);
    struct stop from = shape_stop(path, distance);
    for (int i = 0; i < constraint->bone_count; i++) {
        distance += unit * space_after(pose, constraint, constraint->bones[i]);
        struct stop to = shape_stop(path, distance);
        to.point = lay(pose, constraint, constraint->bones[i], from, to);
        from = to;
    }
}
