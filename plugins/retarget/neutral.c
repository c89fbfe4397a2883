/* Bends a figure from the pose that it came in to the one that stance.h describes. A "mend" is the
 * turn that does this for one bone. A bone begins with the mend of the one it hangs from. */
#include "stance.h"

/* In degrees: a joint that is bent further shows the axis of its hinge. */
#define CLEARLY_BENT 25
/* In degrees: a posed head looks ahead, unless the chest has turned further. */
#define TURNED_AWAY 60
/* In legs: two joints that are nearer give no direction. */
#define NO_LENGTH 0.005

struct bender {
    const struct start *start;
    const struct pose *pose;
    struct quaternion *turns;
    double least_length;
};

static void set_mend(const struct bender *bender, int bone, struct quaternion mend)
{
    if (bone != NO_BONE)
        bender->turns[bone] = quaternion_multiply(mend, pose_turn(bender->pose, bone));
}

static struct vector way_or_none(const struct bender *bender, int from, int to)
{
    struct vector way = {0};
    if (from != NO_BONE && to != NO_BONE)
        way = pose_way(bender->pose, from, to);
    return vector_length(way) > bender->least_length ? way : (struct vector){0};
}

/* Rolls about `axis` until `way` points as near to `wanted` as it can. */
static struct quaternion rolled(struct quaternion mend, struct vector axis, struct vector way,
                                struct vector wanted)
{
    struct vector from = turn_apply(mend, way);
    double radians = atan2(vector_dot(vector_cross(from, wanted), axis), vector_dot(from, wanted));
    return vector_length(way) > 0 ? quaternion_multiply(quaternion_about(axis, radians), mend)
                                  : mend;
}

/* Lays a limb along `outward`, so that it bends toward `inside`. Gives the lower bone's mend. */
static struct quaternion straighten(const struct bender *bender, const int *limb,
                                    struct quaternion mend, struct vector outward,
                                    struct vector inside)
{
    struct vector upper = way_or_none(bender, limb[UPPER], limb[LOWER]);
    struct vector lower = way_or_none(bender, limb[LOWER], limb[END]);
    mend = turn_aimed(mend, upper, outward);
    if (degrees_between(upper, lower) > CLEARLY_BENT)
        mend = rolled(mend, outward, lower, inside);
    set_mend(bender, limb[UPPER], mend);
    mend = turn_aimed(mend, lower, outward);
    set_mend(bender, limb[LOWER], mend);
    return mend;
}

static int knuckle(const struct half *half, enum finger finger)
{
    return half->fingers[finger].count > 0 ? half->fingers[finger].bones[0] : NO_BONE;
}

static void open_hand(const struct bender *bender, const struct half *half, struct quaternion mend,
                      struct vector outward)
{
    mend = turn_aimed(mend, way_or_none(bender, half->arm[END], knuckle(half, MIDDLE)), outward);
    struct vector across = way_or_none(bender, knuckle(half, LITTLE), knuckle(half, INDEX));
    mend = rolled(mend, outward, across, FORWARD);
    set_mend(bender, half->arm[END], mend);
    for (enum finger finger = THUMB; finger < FINGERS; finger++) {
        const struct chain *chain = &half->fingers[finger];
        struct quaternion own = mend;
        for (int i = 0; i < chain->count; i++) {
            if (finger != THUMB && i + 1 < chain->count)
                own = turn_aimed(own, way_or_none(bender, chain->bones[i], chain->bones[i + 1]),
                                 outward);
            set_mend(bender, chain->bones[i], own);
        }
    }
}

static void spread_arm(const struct bender *bender, enum side side, struct quaternion chest)
{
    const struct half *half = &bender->pose->figure->halves[side];
    struct vector outward = vector_scale(LEFTWARD, side == LEFT ? 1 : -1);
    set_mend(bender, half->shoulder, chest);
    open_hand(bender, half, straighten(bender, half->arm, chest, outward, FORWARD), outward);
}

static void stand_leg(const struct bender *bender, enum side side, struct quaternion hips)
{
    const struct half *half = &bender->pose->figure->halves[side];
    struct quaternion shin =
        straighten(bender, half->leg, hips, vector_scale(UPWARD, -1), vector_scale(FORWARD, -1));
    struct quaternion flat = bender->start->feet[side];
    struct vector ahead =
        level_part(turn_apply(flat, way_or_none(bender, half->leg[END], half->toe)));
    if (vector_length(ahead) <= bender->least_length)
        ahead = bender->start->is_posed ? turn_apply(flat, turn_undo(shin, FORWARD)) : FORWARD;
    struct quaternion yaw = rolled(QUATERNION_IDENTITY, UPWARD, ahead, FORWARD);
    set_mend(bender, half->leg[END], quaternion_multiply(yaw, flat));
    set_mend(bender, half->toe, quaternion_multiply(yaw, bender->start->toes[side]));
}

/* The mends of a chain's bones go evenly from one to another, which the last gets. */
static void spread_mends(const struct bender *bender, const struct chain *chain, int steps,
                         struct quaternion from, struct quaternion to)
{
    for (int i = 0; i < chain->count; i++)
        set_mend(bender, chain->bones[i], quaternion_slerp(from, to, (i + 1.0) / steps));
}

/* A T or an A pose keeps its posture. Any other is squared up by its hips and its shoulders. */
struct quaternion *neutral_turns(rm_call *call, const struct start *start)
{
    const struct figure *figure = start->pose.figure;
    struct bender bender = {start, &start->pose,
                            rm_alloc(call, (size_t)figure->skeleton.count, sizeof *bender.turns),
                            NO_LENGTH * pose_leg_length(&start->pose)};
    struct quaternion hips = start->square, chest = hips, head = hips;
    if (start->is_posed) {
        struct vector across =
            way_or_none(&bender, figure->halves[RIGHT].arm[UPPER], figure->halves[LEFT].arm[UPPER]);
        chest = rolled(hips, UPWARD, across, LEFTWARD);
        struct vector ahead = level_part(turn_undo(chest, FORWARD));
        head = degrees_between(ahead, FORWARD) < TURNED_AWAY
                   ? QUATERNION_IDENTITY
                   : rolled(QUATERNION_IDENTITY, UPWARD, ahead, FORWARD);
    }
    set_mend(&bender, figure->hips, hips);
    spread_mends(&bender, &figure->spine, figure->spine.count, hips, chest);
    spread_mends(&bender, &figure->neck, figure->neck.count + 1, chest, head);
    set_mend(&bender, figure->head, head);
    for (enum side side = LEFT; side < SIDES; side++) {
        spread_arm(&bender, side, chest);
        stand_leg(&bender, side, hips);
    }
    for (int i = 0; i < figure->riders.count; i++) {
        int mount = figure->mounts.bones[i];
        struct quaternion back = quaternion_inverse(pose_turn(&start->pose, mount));
        set_mend(&bender, figure->riders.bones[i], quaternion_multiply(bender.turns[mount], back));
    }
    return bender.turns;
}
