/* Turns that take one direction to another. */
#pragma once

#include "lib/motion/space.h"

/* A figure's own axes. */
#define LEFTWARD ((struct vector){1, 0, 0})
#define UPWARD ((struct vector){0, 1, 0})
#define FORWARD ((struct vector){0, 0, 1})

struct vector turn_apply(struct quaternion turn, struct vector way);
struct vector turn_undo(struct quaternion turn, struct vector way);

/* About the vector, by its length in radians. */
struct quaternion turn_of_vector(struct vector spin);

/* `turn`, and then the least turn that brings `way`, as the first left it, along `wanted`. */
struct quaternion turn_aimed(struct quaternion turn, struct vector way, struct vector wanted);

/* Takes `up` to UPWARD, and `left` as near to LEFTWARD as that allows. */
struct quaternion turn_squared(struct vector left, struct vector up);

double degrees_between(struct vector one, struct vector other);

static inline struct vector level_part(struct vector way)
{
    return (struct vector){way.x, 0, way.z};
}
