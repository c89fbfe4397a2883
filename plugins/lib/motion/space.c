#include "lib/motion/space.h"

/* Between turns closer than this cosine, a straight line is as good as the arc, and safer. */
#define NEARLY_PARALLEL 0.999999

struct quaternion quaternion_multiply(struct quaternion first, struct quaternion second)
{
    struct quaternion a = first, b = second;
    return (struct quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                               a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                               a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                               a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static double quaternion_dot(struct quaternion a, struct quaternion b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

struct quaternion quaternion_unit(struct quaternion turn)
{
    double length = sqrt(quaternion_dot(turn, turn));
    if (!(length > 0))
        return QUATERNION_IDENTITY;
    return (struct quaternion){turn.x / length, turn.y / length, turn.z / length, turn.w / length};
}

struct quaternion quaternion_inverse(struct quaternion turn)
{
    return (struct quaternion){-turn.x, -turn.y, -turn.z, turn.w};
}

struct quaternion quaternion_about(struct vector axis, double radians)
{
    struct vector part = vector_scale(axis, sin(radians / 2));
    return (struct quaternion){part.x, part.y, part.z, cos(radians / 2)};
}

struct quaternion quaternion_slerp(struct quaternion from, struct quaternion to, double share)
{
    double cosine = quaternion_dot(from, to), a = 1 - share, b = share;
    if (fabs(cosine) < NEARLY_PARALLEL) {
        double arc = acos(fabs(cosine));
        a = sin(a * arc);
        b = sin(b * arc);
    }
    if (cosine < 0)
        b = -b;
    return quaternion_unit((struct quaternion){a * from.x + b * to.x, a * from.y + b * to.y,
                                               a * from.z + b * to.z, a * from.w + b * to.w});
}

double quaternion_radians_between(struct quaternion from, struct quaternion to)
{
    struct quaternion turn = quaternion_multiply(to, quaternion_inverse(from));
    return 2 * atan2(vector_length((struct vector){turn.x, turn.y, turn.z}), fabs(turn.w));
}

struct frame frame_of(const struct transform *transform)
{
    double x = transform->rotation.x, y = transform->rotation.y;
    double z = transform->rotation.z, w = transform->rotation.w;
    struct vector axis_x = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    struct vector axis_y = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
    struct vector axis_z = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
    return (struct frame){vector_scale(axis_x, transform->scale.x),
                          vector_scale(axis_y, transform->scale.y),
                          vector_scale(axis_z, transform->scale.z), transform->translation};
}

struct vector frame_direction(const struct frame *frame, struct vector direction)
{
    struct vector flat =
        vector_add(vector_scale(frame->x, direction.x), vector_scale(frame->y, direction.y));
    return vector_add(flat, vector_scale(frame->z, direction.z));
}

struct vector frame_point(const struct frame *frame, struct vector point)
{
    return vector_add(frame->origin, frame_direction(frame, point));
}

struct frame frame_within(const struct frame *parent, const struct frame *child)
{
    return (struct frame){frame_direction(parent, child->x), frame_direction(parent, child->y),
                          frame_direction(parent, child->z), frame_point(parent, child->origin)};
}

static double determinant(const struct frame *frame)
{
    return vector_dot(frame->x, vector_cross(frame->y, frame->z));
}

struct frame frame_inverse(const struct frame *frame)
{
    double volume = determinant(frame), factor = volume != 0 ? 1 / volume : 0;
    struct vector a = vector_scale(vector_cross(frame->y, frame->z), factor);
    struct vector b = vector_scale(vector_cross(frame->z, frame->x), factor);
    struct vector c = vector_scale(vector_cross(frame->x, frame->y), factor);
    struct frame inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.origin = vector_scale(frame_direction(&inverse, frame->origin), -1);
    return inverse;
}

/* Starts from the largest component, which is the one that the axes give most exactly. */
static struct quaternion turn_to_axes(struct vector x, struct vector y, struct vector z)
{
    struct quaternion turn = {z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x};
    if (x.x + y.y + z.z > 0)
        turn = (struct quaternion){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x > y.y && x.x > z.z)
        turn = (struct quaternion){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    else if (y.y > z.z)
        turn = (struct quaternion){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z};
    return quaternion_unit(turn);
}

struct transform frame_to_transform(const struct frame *frame)
{
    double mirror = determinant(frame) < 0 ? -1 : 1;
    return (struct transform){
        frame->origin,
        turn_to_axes(vector_scale(vector_unit(frame->x), mirror), vector_unit(frame->y),
                     vector_unit(frame->z)),
        {mirror * vector_length(frame->x), vector_length(frame->y), vector_length(frame->z)}};
}

double fraction_of(double number)
{
    double fraction = number - floor(number);
    return fraction < 1 ? fraction : 0;
}
