/* Plays a clip on one figure, and keys another to do the same. */
#include "drives.h"
#include "lib/motion/edit.h"
#include "plant.h"
#include "steps.h"

/* In legs: a foot that is shorter has no length to speak of. */
#define LEAST_FOOT 0.01
/* The length of a toe, against that of its foot from the ankle. */
#define TOE_SHARE 0.7

struct transfer {
    struct drives drives;
    struct trail trail;       /* the source's */
    struct quaternion *turns; /* for each frame, those of all drives */
    struct stride *strides;
};

static struct standing standing_from_value(rm_call *call, rm_value value)
{
    const struct figure *figure = figure_from_value(call, value);
    return (struct standing){figure, stance_from_value(call, figure, rm_get(value, "stance"))};
}

static struct vector in_legs(const struct stance *stance, struct vector point)
{
    return vector_scale(vector_subtract(point, stance->origin), 1 / stance->leg);
}

/* From the ankle to the toe, in legs, of a foot with this turn. */
static struct vector foot_link(const struct standing *standing, enum side side,
                               struct quaternion turn)
{
    const struct stance *stance = &standing->stance;
    int foot = standing->figure->halves[side].leg[END];
    struct vector toe = turn_apply(turn, turn_undo(stance->turns[foot], stance->toes[side]));
    return vector_scale(toe, 1 / stance->leg);
}

/* How far over the floor an ankle stands, in legs. A figure that stands elsewhere has only its toe
 * to go by. */
static double sole_depth(const struct stance *stance)
{
    double depth = stance->origin.y / stance->leg;
    return fmax(depth < HIGHEST_SOLE ? depth : 0,
                fmax(-stance->toes[LEFT].y / stance->leg, LEAST_FOOT));
}

/* A thick sole that tips over lets its ankle sink further than a thin one can. */
static double above_floor(const struct drives *drives, double height)
{
    double depth = sole_depth(&drives->from->stance);
    double excess = fmax(1 - sole_depth(&drives->onto->stance) / depth, 0);
    return height + excess * fmin(fmax(-height, 0), depth);
}

static struct print print_of(const struct drives *drives, const struct pose *pose)
{
    const struct standing *from = drives->from;
    struct print print = {in_legs(&from->stance, pose_seat(pose))};
    for (enum side side = LEFT; side < SIDES; side++) {
        int foot = from->figure->halves[side].leg[END];
        struct vector *spots = print.spots[side];
        spots[ANKLE] = in_legs(&from->stance, pose_point(pose, foot));
        spots[TOE] = vector_add(spots[ANKLE], foot_link(from, side, pose_turn(pose, foot)));
        if (from->figure->halves[side].toe != NO_BONE)
            spots[TOE] = in_legs(&from->stance, pose_point(pose, from->figure->halves[side].toe));
        spots[TOE].y -= from->stance.toes[side].y / from->stance.leg;
        for (enum spot spot = ANKLE; spot < SPOTS; spot++)
            spots[spot].y = above_floor(drives, spots[spot].y);
    }
    print.seat.y = above_floor(drives, print.seat.y);
    return print;
}

static struct vector seat_at(const struct transfer *transfer, int frame)
{
    const struct stance *stance = &transfer->drives.onto->stance;
    struct vector seat =
        vector_add(transfer->trail.prints[frame].seat, transfer->strides[frame].sway);
    return vector_add(stance->origin, vector_scale(seat, stance->leg));
}

static struct stride stride_of(const struct drives *drives, const struct quaternion *turns,
                               const struct vector *points, struct vector seat)
{
    const struct standing *onto = drives->onto;
    struct stride stride = {seat};
    for (enum side side = LEFT; side < SIDES; side++) {
        const int *leg = onto->figure->halves[side].leg;
        struct vector joints[JOINTS];
        for (enum joint joint = UPPER; joint < JOINTS; joint++)
            joints[joint] = in_legs(&onto->stance, points[drives->of_bone[leg[joint]]]);
        stride.hips[side] = vector_subtract(joints[UPPER], seat);
        stride.links[side][THIGH] = vector_subtract(joints[LOWER], joints[UPPER]);
        stride.links[side][SHIN] = vector_subtract(joints[END], joints[LOWER]);
        stride.links[side][FOOT] = foot_link(onto, side, turns[drives->of_bone[leg[END]]]);
    }
    return stride;
}

static void follow_source(rm_call *call, struct transfer *transfer, const struct pose *source)
{
    const struct drives *drives = &transfer->drives;
    struct vector *points = rm_alloc(call, (size_t)drives->count, sizeof *points);
    for (int frame = 0; frame < transfer->trail.grid.count; frame++) {
        struct quaternion *turns = transfer->turns + (size_t)frame * drives->count;
        poser_play(&source->poser, grid_time(&transfer->trail.grid, frame));
        transfer->trail.prints[frame] = print_of(drives, source);
        drives_turn(drives, source, turns);
        drives_place(drives, turns, seat_at(transfer, frame), points);
        transfer->strides[frame] =
            stride_of(drives, turns, points, transfer->trail.prints[frame].seat);
    }
    trail_close(call, &transfer->trail);
}

static double foot_length(const struct stance *stance)
{
    return fmax(vector_length(stance->toes[LEFT]) / stance->leg, LEAST_FOOT);
}

static void add_turn(struct quaternion *turn, struct quaternion more)
{
    *turn = quaternion_multiply(more, *turn);
}

/* Bends a toe up as far as keeps its tip out of the floor. */
static void lift_toe(const struct drives *drives, const struct stride *stride, enum side side,
                     struct quaternion *turns)
{
    const struct stance *stance = &drives->onto->stance;
    int bone = drives->onto->figure->halves[side].toe;
    if (bone == NO_BONE || drives->of_bone[bone] == NO_BONE)
        return;
    double height = stride_spot(stride, side, TOE).y - stance->toes[side].y / stance->leg;
    double steepest = fmin(fmax(height, 0) / (TOE_SHARE * foot_length(stance)), 1);
    struct quaternion *turn = &turns[drives->of_bone[bone]];
    struct vector own = turn_undo(stance->turns[bone], FORWARD), way = turn_apply(*turn, own);
    if (-way.y <= steepest)
        return;
    struct vector ahead = vector_unit(
        vector_cross(turn_apply(*turn, turn_undo(stance->turns[bone], LEFTWARD)), UPWARD));
    struct vector wanted = vector_scale(ahead, sqrt(1 - steepest * steepest));
    wanted.y = -steepest;
    *turn = turn_aimed(*turn, own, wanted);
}

/* Where the thighs hang from the spine, that bone of it swivels with the hips. */
static void take_stride(const struct drives *drives, const struct stride *stride,
                        struct quaternion *turns)
{
    const struct half *halves = drives->onto->figure->halves;
    int carrier = drives->list[drives->of_bone[halves[LEFT].leg[UPPER]]].carrier;
    for (; carrier != NO_BONE; carrier = drives->list[carrier].carrier)
        add_turn(&turns[carrier], stride->swivel);
    for (enum side side = LEFT; side < SIDES; side++) {
        for (enum link link = THIGH; link < LINKS; link++)
            add_turn(&turns[drives->of_bone[halves[side].leg[link]]], stride->turns[side][link]);
        lift_toe(drives, stride, side, turns);
    }
}

static void bend_legs(rm_call *call, const struct transfer *transfer, bool loops)
{
    const struct drives *drives = &transfer->drives;
    const struct stance *stance = &drives->onto->stance;
    struct planting planting = {
        &transfer->trail,
        transfer->strides,
        {stance->toes[LEFT].y / stance->leg, stance->toes[RIGHT].y / stance->leg},
        foot_length(stance) / foot_length(&drives->from->stance),
        loops && transfer->trail.grid.count > 1};
    plant_feet(call, &planting);
    for (int frame = 0; frame < transfer->trail.grid.count; frame++)
        take_stride(drives, &transfer->strides[frame],
                    transfer->turns + (size_t)frame * drives->count);
}

/* The turns of bones that are no parts, such as a tail's, go to their namesakes. */
static struct clip with_extras(rm_call *call, const struct clip *keys, const struct clip *source,
                               const int *extras)
{
    struct clip all = {keys->count,
                       rm_alloc(call, keys->count + source->count, sizeof *all.tracks)};
    memcpy(all.tracks, keys->tracks, keys->count * sizeof *all.tracks);
    for (size_t i = 0; i < source->count; i++) {
        struct track track = source->tracks[i];
        if (extras[track.bone] != NO_BONE && track.channel == CHANNEL_ROTATION) {
            track.bone = (uint32_t)extras[track.bone];
            all.tracks[all.count++] = track;
        }
    }
    return all;
}

rm_value retarget_transfer(rm_call *call, const rm_value *arguments)
{
    struct standing from = standing_from_value(call, arguments[0]);
    struct standing onto = standing_from_value(call, arguments[2]);
    rm_value options = arguments[3];
    struct clip clip = clip_from_blob(call, arguments[1], from.figure->skeleton.count);
    struct pose source = {from.figure, figure_poser(call, from.figure, arguments[1])};
    struct grid grid = grid_of(call, &clip);
    size_t frames = (size_t)grid.count;
    struct transfer transfer = {drives_from_value(call, rm_get(options, "drives"), &from, &onto),
                                trail_new(call, grid)};
    transfer.turns = rm_alloc(call, frames * transfer.drives.count, sizeof *transfer.turns);
    transfer.strides = rm_alloc(call, frames, sizeof *transfer.strides);
    follow_source(call, &transfer, &source);
    bend_legs(call, &transfer, rm_get(options, "loops").boolean);

    struct vector *seats = rm_alloc(call, frames, sizeof *seats);
    for (int frame = 0; frame < grid.count; frame++)
        seats[frame] = seat_at(&transfer, frame);
    struct clip keys = drives_keys(call, &transfer.drives, &grid, transfer.turns, seats);
    const int *extras = matches_from_value(call, rm_get(options, "extras"), &from.figure->skeleton,
                                           &onto.figure->skeleton);
    keys = with_extras(call, &keys, &clip, extras);
    return clip_to_blob(call, &keys);
}
