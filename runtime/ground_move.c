/* Moves actors, and the obstacles that push and carry them. */
#include <stdlib.h>

#include "ground.h"

static const rig_heading up = {RIG_AXIS_Y, -1}, down = {RIG_AXIS_Y, 1};

typedef struct actor_move {
    rig_sweep sweep;
    rig_actor actor; /* with the results so far */
    int64_t dy;      /* of the whole move */
    bool walking;
} actor_move;

static rig_heading heading_of(int axis, int64_t distance)
{
    return (rig_heading){axis, distance < 0 ? -1 : 1};
}

static bool is_in_range(rig_bounds box, int64_t dx, int64_t dy)
{
    rig_shift_bounds(&box, RIG_AXIS_X, dx);
    rig_shift_bounds(&box, RIG_AXIS_Y, dy);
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

static rig_contact look(rig_sweep sweep, rig_heading heading, int64_t distance)
{
    sweep.heading = heading;
    return rig_sweep_world(&sweep, distance);
}

static uint32_t front_of(rig_heading heading)
{
    static const uint32_t fronts[2][2] = {{RIG_SIDE_LEFT, RIG_SIDE_RIGHT},
                                          {RIG_SIDE_TOP, RIG_SIDE_BOTTOM}};
    return fronts[heading.axis][heading.sign > 0];
}

/* Gives the side of the box that was stopped, if one was. A face that puts the box back does so
 * only as far as there is room behind it. */
static uint32_t travel(rig_sweep *sweep, rig_heading heading, int64_t distance)
{
    int64_t allowed = look(*sweep, heading, distance).distance;
    if (allowed < 0) {
        rig_sweep back = *sweep;
        back.rising = true;
        int64_t room = look(back, (rig_heading){heading.axis, -heading.sign}, -allowed).distance;
        rig_shift_bounds(&sweep->box, heading.axis, room > 0 ? -heading.sign * room : 0);
    } else {
        rig_shift_bounds(&sweep->box, heading.axis, heading.sign * allowed);
    }
    return allowed < distance ? front_of(heading) : 0;
}

/* The ground within `fall`. A walker also follows it down by a step, and where it leaves or joins a
 * surface by as much again as it went along. */
static rig_contact find_floor(const actor_move *move, int64_t fall)
{
    rig_sweep sweep = move->sweep;
    int64_t along = llabs(sweep.box.low[RIG_AXIS_X] - sweep.before.low[RIG_AXIS_X]);
    rig_contact floor = look(sweep, down, fall + sweep.step + (move->walking ? along : 0));
    if (floor.ground.kind == RIG_AIR || floor.distance <= fall + sweep.step || floor.on_surface)
        return floor;
    sweep.box = sweep.before;
    return look(sweep, down, 0).on_surface ? floor : (rig_contact){fall, RIG_IN_THE_AIR, false};
}

/* Falls, or follows the ground up or down. False if that would lift the box into a ceiling. */
static bool settle(actor_move *move, int64_t dy)
{
    rig_sweep *sweep = &move->sweep;
    sweep->rising = move->dy > 0;
    uint32_t ceiling = travel(sweep, up, dy < 0 ? -dy : 0);
    sweep->rising = move->dy < 0;
    int64_t fall = dy > 0 ? dy : 0;
    rig_contact floor = find_floor(move, fall);
    bool lands = floor.ground.kind != RIG_AIR && (move->dy >= 0 || floor.distance < 0);
    if (lands && floor.distance < 0 && look(*sweep, up, -floor.distance).distance < -floor.distance)
        return false;
    rig_shift_bounds(&sweep->box, RIG_AXIS_Y, lands ? floor.distance : fall);
    move->actor.grounded = lands ? floor.ground : RIG_IN_THE_AIR;
    move->actor.blocked = ceiling | (lands ? RIG_SIDE_BOTTOM : 0);
    return true;
}

/* One leg of a move. Gives the side that met a wall, if one did. */
static uint32_t advance(actor_move *move, rig_heading heading, int64_t distance, int64_t dy)
{
    rig_sweep *sweep = &move->sweep;
    sweep->before = sweep->box;
    sweep->rising = false;
    move->actor.blocked = 0;
    uint32_t wall = distance > 0 ? travel(sweep, heading, distance) : 0;
    if (settle(move, dy))
        return wall;
    sweep->box = sweep->before;
    move->actor.crushed = !settle(move, dy);
    return distance > 0 ? front_of(heading) : 0;
}

/* The box finds its height at each seam on the way. Were it to cross one at the height of the slope
 * before, the next slope would be over its feet and the block under that would be a wall. */
static void cross_seams(actor_move *move, int64_t dx)
{
    rig_heading heading = heading_of(RIG_AXIS_X, dx);
    int64_t left = llabs(dx), leg;
    uint32_t wall = 0;
    while ((leg = rig_to_seam(&move->sweep, heading.sign, left)) < left) {
        wall = advance(move, heading, leg, 0);
        left = wall ? 0 : left - leg;
    }
    wall |= advance(move, heading, left, move->dy);
    move->actor.blocked |= wall;
}

static actor_move move_of(const rig_world *world, const rig_actor *actor, int64_t dy, bool walking)
{
    actor_move move = {rig_sweep_of(world, actor), *actor, dy, walking};
    /* A ledge as high as the actor could be the foot of a wall. */
    int64_t step = actor->step < actor->box.height ? actor->step : (int64_t)actor->box.height - 1;
    move.sweep.step = walking && step > 0 ? step : 0;
    move.actor.crushed = 0;
    return move;
}

int rig_move_actor(const rig_world *world, rig_actor *actor, int32_t dx, int32_t dy)
{
    if (!can_move(actor->box, dx, dy) || actor->step < 0)
        return 0;
    actor_move move = move_of(world, actor, dy, actor->grounded.kind != RIG_AIR && dy >= 0);
    cross_seams(&move, dx);
    if (!is_in_range(move.sweep.box, 0, 0))
        return 0;
    put(&move.actor.box, &move.sweep.box);
    *actor = move.actor;
    return 1;
}

/* An obstacle that moves at an actor is, to that actor, a sweep the other way. What is pushed along
 * the ground follows it, as if it walked. */
static void push_or_carry(const rig_world *world, int index, int axis, int64_t distance,
                          rig_actor *actor)
{
    rig_sweep sweep = rig_sweep_of(world, actor);
    rig_face face;
    sweep.heading = heading_of(axis, -distance);
    sweep.rising = true; /* only a face that is still ahead pushes */
    bool pushed = rig_meet(&sweep, &world->obstacles[index], &face) && face.gap < llabs(distance);
    bool stands = actor->grounded.kind != RIG_AIR;
    bool carried = stands && actor->grounded.obstacle == index;
    if (!pushed && !carried)
        return;
    actor_move move = move_of(world, actor, 0, axis == RIG_AXIS_X && stands && !carried);
    move.sweep.apart = index;
    move.sweep.rising = true;
    rig_heading heading = heading_of(axis, distance);
    int64_t length = llabs(distance) - (pushed ? face.gap : 0);
    if (axis == RIG_AXIS_X)
        cross_seams(&move, heading.sign * length);
    else
        move.actor.blocked = travel(&move.sweep, heading, length);
    bool in_range = is_in_range(move.sweep.box, 0, 0);
    actor->crushed |= pushed && (move.actor.blocked & front_of(heading) || !in_range);
    if (in_range)
        put(&actor->box, &move.sweep.box);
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
        rig_shift_bounds(&bounds, axis, whole[axis]);
        put(&obstacle->box, &bounds);
    }
    return 1;
}
