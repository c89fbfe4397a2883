#include "turns.h"

/* Directions whose cosine is within this of -1 are opposite, and no turn between them is least. */
#define OPPOSITE 1e-9

struct vector turn_apply(struct quaternion turn, struct vector way)
{
    struct vector axis = {turn.x, turn.y, turn.z};
    struct vector twice = vector_scale(vector_cross(axis, way), 2);
    return vector_add(way, vector_add(vector_scale(twice, turn.w), vector_cross(axis, twice)));
}

struct vector turn_undo(struct quaternion turn, struct vector way)
{
    return turn_apply(quaternion_inverse(turn), way);
}

struct quaternion turn_of_vector(struct vector spin)
{
    return quaternion_about(vector_unit(spin), vector_length(spin));
}

struct quaternion turn_aimed(struct quaternion turn, struct vector way, struct vector wanted)
{
    struct vector from = vector_unit(turn_apply(turn, way)), to = vector_unit(wanted);
    struct vector axis = vector_cross(from, to);
    double sum = 1 + vector_dot(from, to);
    if (sum < OPPOSITE)
        axis = vector_cross(from, fabs(from.y) < M_SQRT1_2 ? UPWARD : FORWARD);
    struct quaternion least = quaternion_unit((struct quaternion){axis.x, axis.y, axis.z, sum});
    return quaternion_multiply(least, turn);
}

struct quaternion turn_squared(struct vector left, struct vector up)
{
    struct quaternion upright = turn_aimed(QUATERNION_IDENTITY, up, UPWARD);
    struct vector across = turn_apply(upright, left);
    return quaternion_multiply(quaternion_about(UPWARD, atan2(across.z, across.x)), upright);
}

double degrees_between(struct vector one, struct vector other)
{
    double sine = vector_length(vector_cross(one, other));
    return atan2(sine, vector_dot(one, other)) * DEGREES_PER_RADIAN;
}
