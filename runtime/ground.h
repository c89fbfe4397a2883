/* Inside ground contact. Every kind of obstacle comes down to faces, and every response to a sweep
 * of a box against them. Sums are 64 bits wide, so nothing within the range can overflow. */
#ifndef RIGPACK_GROUND_H
#define RIGPACK_GROUND_H

#include <stdbool.h>

#include "rigground.h"

enum {
    RIG_AXIS_X,
    RIG_AXIS_Y
};

typedef struct rig_bounds {
    int64_t low[2], high[2];
} rig_bounds;

/* A way to move: `sign` is +1 for right or down. */
typedef struct rig_heading {
    int axis, sign;
} rig_heading;

typedef struct rig_face {
    int64_t gap; /* from the box to the face; negative if the box has passed it */
    float slope; /* of the height, along the other axis */
} rig_face;

typedef struct rig_sweep {
    const rig_world *world;
    const rig_actor *actor;
    rig_bounds box, before; /* now, and before the leg of a move that this sweep is part of */
    rig_heading heading;
    int64_t step;  /* how high a ledge may be and still not be a wall */
    bool rising;   /* the move leads away from what this sweep looks for */
    int32_t apart; /* an obstacle to leave out, or -1 */
} rig_sweep;

typedef struct rig_contact {
    int64_t distance; /* that the box may go; negative if it must go back */
    rig_ground ground;
    bool on_surface;
} rig_contact;

#define RIG_IN_THE_AIR ((rig_ground){.kind = RIG_AIR, .obstacle = -1, .tile = -1})

rig_bounds rig_bounds_of(rig_box box);

static inline void rig_shift_bounds(rig_bounds *box, int axis, int64_t distance)
{
    box->low[axis] += distance;
    box->high[axis] += distance;
}

/* From where the actor is, with no heading yet. */
static inline rig_sweep rig_sweep_of(const rig_world *world, const rig_actor *actor)
{
    rig_bounds box = rig_bounds_of(actor->box);
    return (rig_sweep){world, actor, box, box, .apart = -1};
}

/* Whether an obstacle stands in the way of a sweep, and where. */
bool rig_meet(const rig_sweep *sweep, const rig_obstacle *obstacle, rig_face *face);

/* The nearest face within `distance`. If there is none, the ground is RIG_AIR. */
rig_contact rig_sweep_world(const rig_sweep *sweep, int64_t distance);

/* How far the box may go along x, up to `distance`, before its front is where a surface could
 * begin or end. A seam that it is already at does not count. */
int64_t rig_to_seam(const rig_sweep *sweep, int sign, int64_t distance);

#endif
