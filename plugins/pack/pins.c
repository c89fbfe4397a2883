/* Solves a pin with the runtime's own posing and reach, and gives the answer as turns that keys of
 * rotation can hold. */
#include <math.h>
#include <pack.h>

#include "lib/raster/packs.h"
#include "steps.h"

#define DEGREES_PER_RADIAN (180 / M_PI)
#define TINY 1e-9 /* in place of a divisor of 0 */

struct point {
    double x, y;
};

struct pin {
    const rig_pack *pack;
    int upper, lower, bone, target; /* the last is -1 if the goal is the bone's place at rest */
    int bend;
    struct point point; /* what is pinned, in the bone's own space */
    rig_matrix rest;    /* of the bone */
    rig_matrix *bones, *trial;
};

static const rig_matrix identity = {1, 0, 0, 1, 0, 0};

static struct point along(const rig_matrix *matrix, struct point way)
{
    return (struct point){matrix->a * way.x + matrix->b * way.y,
                          matrix->c * way.x + matrix->d * way.y};
}

static struct point outward(const rig_matrix *matrix, struct point point)
{
    struct point way = along(matrix, point);
    return (struct point){way.x + matrix->x, way.y + matrix->y};
}

static struct point origin_of(const rig_matrix *matrix)
{
    return (struct point){matrix->x, matrix->y};
}

static struct point between(struct point from, struct point to)
{
    return (struct point){to.x - from.x, to.y - from.y};
}

static double distance(struct point from, struct point to)
{
    return hypot(to.x - from.x, to.y - from.y);
}

static double area_of(const rig_matrix *matrix)
{
    return (double)matrix->a * matrix->d - (double)matrix->b * matrix->c;
}

/* A direction of the pose, in a bone's own axes. Flat axes leave it as it is. */
static struct point inward(const rig_matrix *matrix, struct point way)
{
    double area = area_of(matrix);
    if (!isnormal(area))
        return way;
    return (struct point){(matrix->d * way.x - matrix->b * way.y) / area,
                          (matrix->a * way.y - matrix->c * way.x) / area};
}

static const rig_matrix *parent_of(const struct pin *pin, int bone)
{
    int parent = rig_bone_parent(pin->pack, bone);
    return parent < 0 ? &identity : &pin->bones[parent];
}

static double own_angle(const struct pin *pin, int bone)
{
    struct point axis = along(&pin->bones[bone], (struct point){1, 0});
    axis = inward(parent_of(pin, bone), axis);
    return atan2(axis.y, axis.x) * DEGREES_PER_RADIAN;
}

/* The goal of taking a point that a bone carries to another. */
static rig_goal goal_of(const struct pin *pin, int bone, struct point from, struct point to)
{
    const rig_matrix *matrix = &pin->bones[bone];
    struct point tip = inward(matrix, between(origin_of(matrix), from));
    return (rig_goal){bone, (float)to.x, (float)to.y, (float)tip.x, (float)tip.y};
}

/* Gives the degrees that it took. */
static rm_value swing(const struct pin *pin, int bone, struct point from, struct point to)
{
    double before = own_angle(pin, bone);
    rig_goal goal = goal_of(pin, bone, from, to);
    rig_aim(pin->pack, pin->bones, &goal, 1);
    return rm_number(remainder(own_angle(pin, bone) - before, RIG_FULL_TURN));
}

static struct point pinned(const struct pin *pin)
{
    return outward(&pin->bones[pin->bone], pin->point);
}

/* Only the joint's place is kept of the reach. Under an uneven scale, its turns are not ones that
 * keys can hold. */
static struct point joint_for(const struct pin *pin, struct point wanted)
{
    memcpy(pin->trial, pin->bones, (size_t)rig_count(pin->pack, RIG_BONES) * sizeof *pin->trial);
    rig_goal goal = goal_of(pin, pin->lower, pinned(pin), wanted);
    bool is_root = rig_bone_parent(pin->pack, pin->upper) < 0;
    const rig_matrix *space = is_root ? &pin->bones[pin->upper] : parent_of(pin, pin->upper);
    goal.bend = area_of(space) < 0 ? -pin->bend : pin->bend;
    rig_reach_from(pin->pack, pin->trial, pin->upper, &goal, 1);
    return origin_of(&pin->trial[pin->lower]);
}

/* Turns the pinned bone until it lies as its goal does, and some degrees further. */
static rm_value level(const struct pin *pin, const rig_matrix *goal, double degrees)
{
    const double LEVER = 1000; /* long, so that floats keep its direction */
    const rig_matrix *bone = &pin->bones[pin->bone];
    double angle = atan2((double)goal->c, (double)goal->a) + degrees / DEGREES_PER_RADIAN;
    struct point to = {bone->x + LEVER * cos(angle), bone->y + LEVER * sin(angle)};
    return swing(pin, pin->bone, outward(bone, (struct point){LEVER, 0}), to);
}

static double field(rm_call *call, rm_value table, const char *name)
{
    return rm_expect(call, rm_get(table, name), RM_NUMBER, name).number;
}

static rm_value solve(rm_call *call, const struct pin *pin, rm_value wish)
{
    rig_matrix goal = pin->target < 0 ? pin->rest : pin->bones[pin->target];
    struct point wanted = pin->target < 0 ? outward(&goal, pin->point) : origin_of(&goal);
    wanted = (struct point){wanted.x + field(call, wish, "x"), wanted.y + field(call, wish, "y")};
    struct point joint = origin_of(&pin->bones[pin->lower]);
    double length =
        distance(origin_of(&pin->bones[pin->upper]), joint) + distance(joint, pinned(pin));

    rm_value solution = rm_new_table(call);
    rm_push(call, solution, swing(pin, pin->upper, joint, joint_for(pin, wanted)));
    rm_push(call, solution, swing(pin, pin->lower, pinned(pin), wanted));
    if (pin->bone != pin->lower)
        rm_push(call, solution, level(pin, &goal, field(call, wish, "rotation")));
    rm_set(call, solution, "miss", rm_number(distance(pinned(pin), wanted) / fmax(length, TINY)));
    return solution;
}

static struct pin read_pin(rm_call *call, const rig_pack *pack, rm_value given)
{
    size_t count = (size_t)rig_count(pack, RIG_BONES);
    rm_value target = rm_get(given, "target"), point = rm_get(given, "point");
    struct pin pin = {
        .pack = pack,
        .upper = packs_find(call, pack, RIG_BONES, rm_get(given, "upper")),
        .lower = packs_find(call, pack, RIG_BONES, rm_get(given, "lower")),
        .bone = packs_find(call, pack, RIG_BONES, rm_get(given, "bone")),
        .target = target.type == RM_NIL ? -1 : packs_find(call, pack, RIG_BONES, target),
        .bend = field(call, given, "bend") < 0 ? -1 : 1,
        .point = {rm_expect(call, rm_item(point, 0), RM_NUMBER, "the point's x").number,
                  rm_expect(call, rm_item(point, 1), RM_NUMBER, "the point's y").number},
        .bones = rm_alloc(call, count, sizeof(rig_matrix)),
        .trial = rm_alloc(call, count, sizeof(rig_matrix))};
    rig_pose(pack, &(rig_pose_desc){0}, pin.bones);
    pin.rest = pin.bones[pin.bone];
    return pin;
}

rm_value pack_pin(rm_call *call, const rm_value *arguments)
{
    const rig_pack *pack = packs_open(call, arguments[0]);
    struct pin pin = read_pin(call, pack, arguments[1]);
    int clip = packs_find(call, pack, RIG_CLIPS, rm_get(arguments[1], "clip"));
    rig_pose_desc desc = {.clip = rig_clip_at(pack, clip)};
    rm_value solutions = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[2]); i++) {
        rm_value wish = rm_item(arguments[2], i);
        desc.seconds = (float)field(call, wish, "time");
        rig_pose(pack, &desc, pin.bones);
        rm_push(call, solutions, solve(call, &pin, wish));
    }
    return solutions;
}
