/* Finds the ground under each foot of an actor. */
#include <math.h>
#include <stdlib.h>

#include "ground.h"

static int64_t to_units(float pixels)
{
    return (int64_t)fminf(fmaxf(roundf(pixels * RIG_UNIT), -(float)RIG_RANGE), (float)RIG_RANGE);
}

rig_stance rig_stand(const rig_world *world, const rig_actor *actor, const float feet[2],
                     float reach)
{
    rig_stance stance = {0};
    for (int foot = 0; foot < 2 && actor->grounded.kind != RIG_AIR; foot++) {
        rig_sweep sweep = rig_sweep_of(world, actor);
        int64_t across = to_units(feet[foot]), overhang = llabs(across) - actor->box.width / 2;
        /* Beside the box, a slope may go on above the box's bottom. */
        rig_shift_bounds(&sweep.before, RIG_AXIS_Y, overhang > 0 ? -overhang - 1 : 0);
        rig_shift_bounds(&sweep.box, RIG_AXIS_X, actor->box.width / 2 + across);
        sweep.box.high[RIG_AXIS_X] = sweep.box.low[RIG_AXIS_X] + 1;
        sweep.heading = (rig_heading){RIG_AXIS_Y, 1};
        rig_contact floor = rig_sweep_world(&sweep, to_units(reach));
        stance.narrow |= floor.ground.kind == RIG_AIR;
        stance.feet[foot] = (float)floor.distance / RIG_UNIT;
    }
    stance.sink = fmaxf(stance.feet[0], stance.feet[1]);
    return stance.narrow ? (rig_stance){.narrow = 1} : stance;
}

rig_stance rig_stand_figure(const rig_world *world, const rig_actor *actor, const rig_pack *pack,
                            rig_figure *figure, float reach)
{
    const float feet[] = {rig_foot_across(pack, figure, 0), rig_foot_across(pack, figure, 1)};
    rig_stance stance = rig_stand(world, actor, feet, reach);
    figure->sink = stance.sink;
    figure->ground[0] = stance.feet[0];
    figure->ground[1] = stance.feet[1];
    return stance;
}
