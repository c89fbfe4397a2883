/* Vectors, quaternions and transforms in three dimensions, with glTF's conventions. */
#pragma once

#include <math.h>

#define DEGREES_PER_RADIAN (180 / M_PI)

struct vector {
    double x, y, z;
};

struct quaternion {
    double x, y, z, w;
};

/* Scales, then rotates, then translates. */
struct transform {
    struct vector translation;
    struct quaternion rotation;
    struct vector scale;
};

/* A transform as a matrix: where the three axes and the origin land. */
struct frame {
    struct vector x, y, z, origin;
};

#define QUATERNION_IDENTITY ((struct quaternion){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((struct transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define FRAME_IDENTITY ((struct frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline struct vector vector_add(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct vector vector_subtract(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vector vector_scale(struct vector a, double factor)
{
    return (struct vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector vector_cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vector_length(struct vector a)
{
    return sqrt(vector_dot(a, a));
}

static inline double vector_distance(struct vector a, struct vector b)
{
    return vector_length(vector_subtract(a, b));
}

/* Zero stays zero. */
static inline struct vector vector_unit(struct vector a)
{
    double length = vector_length(a);
    return length > 0 ? vector_scale(a, 1 / length) : a;
}

/* What is left of `a` without its part along a unit vector. */
static inline struct vector vector_without(struct vector a, struct vector unit)
{
    return vector_subtract(a, vector_scale(unit, vector_dot(a, unit)));
}

/* Turns by `second`, then by `first`. */
struct quaternion quaternion_multiply(struct quaternion first, struct quaternion second);

/* Zero gives the identity. */
struct quaternion quaternion_unit(struct quaternion turn);

struct quaternion quaternion_inverse(struct quaternion turn);
struct quaternion quaternion_about(struct vector axis, double radians);
struct quaternion quaternion_slerp(struct quaternion from, struct quaternion to, double share);
double quaternion_radians_between(struct quaternion from, struct quaternion to);

struct frame frame_of(const struct transform *transform);
struct frame frame_within(const struct frame *parent, const struct frame *child);

/* All zeros for a frame that has been scaled flat. */
struct frame frame_inverse(const struct frame *frame);

/* Loses any shear. */
struct transform frame_to_transform(const struct frame *frame);

struct vector frame_direction(const struct frame *frame, struct vector direction);
struct vector frame_point(const struct frame *frame, struct vector point);

/* From 0 up to 1, of a negative number too. */
double fraction_of(double number);
