/* Moves actors, and the obstacles that push and carry them. */
#include <math.h>
#include <stdlib.h>

#include "ground.h"

static const rig_heading up = {RIG_AXIS_Y, -1}, down = {RIG_AXIS_Y, 1};

static rig_heading heading_of(int axis, int64_t distance)
{
    return (rig_heading){axis, distance < 0 ? -1 : 1};
}

static void shift(rig_bounds *box, int axis, int64_t distance)
{
    box->low[axis] += distance;
    box->high[axis] += distance;
}

static bool is_in_range(rig_bounds box, int64_t dx, int64_t dy)
{
    shift(&box, RIG_AXIS_X, dx);
    shift(&box, RIG_AXIS_Y, dy);
    for (int axis = RIG_AXIS_X; axis <= RIG_AXIS_Y; axis++) {
        if (box.low[axis] < -RIG_RANGE || box.high[axis] > RIG_RANGE ||
            box.high[axis] < box.low[axis])
            return false;
    }
    return true;
}

static bool can_move(rig_box box, int64_t dx, int64_t dy)
{
    return is_in_range(rig_bounds_of(box), 0, 0) && is_in_range(rig_bounds_of(box), dx, dy);
}

static void put(rig_box *box, const rig_bounds *bounds)
{
    box->x = (int32_t)bounds->low[RIG_AXIS_X];
    box->y = (int32_t)bounds->low[RIG_AXIS_Y];
}

static rig_sweep sweep_of(const rig_world *world, const rig_actor *actor)
{
    rig_bounds box = rig_bounds_of(actor->box);
    return (rig_sweep){world, actor, box, box, .apart = -1};
}

static rig_contact look(rig_sweep sweep, rig_heading heading, int64_t distance)
{
    sweep.heading = heading;
    return rig_sweep_world(&sweep, distance);
}

/* Gives the side of the box that was stopped, if one was. */
static uint32_t travel(rig_sweep *sweep, rig_heading heading, int64_t distance)
{
    static const uint32_t leading[2][2] = {{RIG_SIDE_LEFT, RIG_SIDE_RIGHT},
                                           {RIG_SIDE_TOP, RIG_SIDE_BOTTOM}};
    rig_contact contact = look(*sweep, heading, distance);
    shift(&sweep->box, heading.axis, heading.sign * contact.distance);
    return contact.distance < distance ? leading[heading.axis][heading.sign > 0] : 0;
}

/* Falls, or follows the ground up or down. False if that would lift the box into a ceiling. */
static bool settle(rig_sweep *sweep, int64_t dy, int64_t cling, rig_actor *moved)
{
    sweep->rising = dy > 0;
    moved->blocked |= travel(sweep, up, dy < 0 ? -dy : 0);
    sweep->rising = dy < 0;
    int64_t fall = dy > 0 ? dy : 0;
    rig_contact floor = look(*sweep, down, fall + cling);
    bool lands = floor.ground.kind != RIG_AIR && (dy >= 0 || floor.distance < 0);
    if (lands && floor.distance < 0 && look(*sweep, up, -floor.distance).distance < -floor.distance)
        return false;
    shift(&sweep->box, RIG_AXIS_Y, lands ? floor.distance : fall);
    moved->grounded = lands ? floor.ground : (rig_ground){RIG_AIR, -1, -1, 0, 0, NULL};
    moved->blocked |= lands ? RIG_SIDE_BOTTOM : 0;
    return true;
}

int rig_move_actor(const rig_world *world, rig_actor *actor, int32_t dx, int32_t dy)
{
    if (!can_move(actor->box, dx, dy) || actor->step < 0)
        return 0;
    rig_actor moved = *actor;
    rig_sweep sweep = sweep_of(world, actor);
    bool walking = actor->grounded.kind != RIG_AIR && dy >= 0;
    bool on_slope = walking && actor->grounded.kind != RIG_BLOCK;
    /* A ledge as high as the actor could be the foot of a wall. */
    int32_t step = actor->step < actor->box.height ? actor->step : actor->box.height - 1;
    sweep.step = walking && step > 0 ? step : 0;
    moved.crushed = 0;
    moved.blocked = dx != 0 ? travel(&sweep, heading_of(RIG_AXIS_X, dx), llabs(dx)) : 0;

    if (!settle(&sweep, dy, sweep.step + (on_slope ? llabs(dx) : 0), &moved)) {
        moved.blocked = dx < 0 ? RIG_SIDE_LEFT : dx > 0 ? RIG_SIDE_RIGHT : 0;
        sweep.box = sweep.before;
        moved.crushed = !settle(&sweep, dy, 0, &moved);
    }
    if (!is_in_range(sweep.box, 0, 0))
        return 0;
    put(&moved.box, &sweep.box);
    *actor = moved;
    return 1;
}

/* An obstacle that moves at an actor is, to that actor, a sweep the other way. */
static void push_or_carry(const rig_world *world, int index, int axis, int64_t distance,
                          rig_actor *actor)
{
    rig_sweep sweep = sweep_of(world, actor);
    rig_face face;
    sweep.heading = heading_of(axis, -distance);
    sweep.rising = true; /* only a face that is still ahead pushes */
    bool pushed = rig_meet(&sweep, &world->obstacles[index], &face) && face.gap < llabs(distance);
    bool carried = actor->grounded.kind != RIG_AIR && actor->grounded.obstacle == index;
    if (!pushed && !carried)
        return;
    sweep.apart = index;
    int64_t length = llabs(distance) - (pushed ? face.gap : 0);
    uint32_t stopped = travel(&sweep, heading_of(axis, distance), length);
    actor->crushed |= pushed && stopped;
    if (is_in_range(sweep.box, 0, 0))
        put(&actor->box, &sweep.box);
}

int rig_move_obstacle(rig_world *world, int index, int32_t dx, int32_t dy, rig_actor *actors,
                      int actor_count)
{
    if (index < 0 || index >= world->obstacle_count)
        return 0;
    rig_obstacle *obstacle = &world->obstacles[index];
    int64_t owed[] = {(int64_t)obstacle->fraction.x + dx, (int64_t)obstacle->fraction.y + dy};
    int64_t whole[2];
    for (int axis = RIG_AXIS_X; axis <= RIG_AXIS_Y; axis++) {
        int32_t fraction = (int32_t)(owed[axis] % RIG_UNIT);
        whole[axis] = owed[axis] - fraction + (int64_t)rig_to_pixel(fraction) * RIG_UNIT;
    }
    if (!can_move(obstacle->box, whole[RIG_AXIS_X], whole[RIG_AXIS_Y]))
        return 0;

    obstacle->fraction = (rig_point){(int32_t)(owed[RIG_AXIS_X] - whole[RIG_AXIS_X]),
                                     (int32_t)(owed[RIG_AXIS_Y] - whole[RIG_AXIS_Y])};
    rig_bounds bounds = rig_bounds_of(obstacle->box);
    for (int axis = RIG_AXIS_X; axis <= RIG_AXIS_Y; axis++) {
        for (int i = 0; i < actor_count && whole[axis] != 0; i++)
            push_or_carry(world, index, axis, whole[axis], &actors[i]);
        shift(&bounds, axis, whole[axis]);
        put(&obstacle->box, &bounds);
    }
    return 1;
}

static int64_t to_units(float pixels)
{
    return (int64_t)fminf(fmaxf(roundf(pixels * RIG_UNIT), -(float)RIG_RANGE), (float)RIG_RANGE);
}

rig_stance rig_stand(const rig_world *world, const rig_actor *actor, const float feet[2],
                     float reach)
{
    rig_stance stance = {0};
    for (int foot = 0; foot < 2 && actor->grounded.kind != RIG_AIR; foot++) {
        rig_sweep sweep = sweep_of(world, actor);
        shift(&sweep.box, RIG_AXIS_X, actor->box.width / 2 + to_units(feet[foot]));
        sweep.box.high[RIG_AXIS_X] = sweep.box.low[RIG_AXIS_X] + 1;
        rig_contact floor = look(sweep, down, to_units(reach));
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
