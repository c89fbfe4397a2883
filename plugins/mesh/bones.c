#include "bones.h"

#include <math.h>

/* Bones claim from this share of a length short of each joint. Were they to meet in it, the cells
 * beside a joint would be as near to one as to the other. */
#define SHORTFALL 0.25
#define SHORTEST 1.0     /* a bone that is shorter is a point */
#define SAMPLE_LIMIT 1e5 /* along one bone */
#define SAMPLES_A_CELL 2.0

struct claims {
    struct skeleton *skeleton;
    struct march *march;
};

static double distance(struct point from, struct point to)
{
    return hypot(to.x - from.x, to.y - from.y);
}

static void measure(struct skeleton *skeleton)
{
    for (int i = 0; i < skeleton->count; i++)
        skeleton->bones[i].length = 0;
    for (int i = skeleton->count - 1; i >= 0; i--) {
        struct bone *bone = &skeleton->bones[i];
        if (bone->length >= SHORTEST)
            bone->has_tip = false;
        else if (bone->has_tip)
            bone->length = distance(bone->joint, bone->tip);
        if (bone->parent != NO_BONE) {
            struct bone *parent = &skeleton->bones[bone->parent];
            parent->length = fmax(parent->length, distance(parent->joint, bone->joint));
        }
    }
}

/* The same on both sides of a joint, so that the border between them halves its angle. */
static double shortfall_at(const struct skeleton *skeleton, const struct bone *bone)
{
    if (bone->parent == NO_BONE)
        return bone->length * SHORTFALL;
    double above = distance(skeleton->bones[bone->parent].joint, bone->joint);
    bool has_point = above < SHORTEST || bone->length < SHORTEST;
    return SHORTFALL * (has_point ? fmax(above, bone->length) : fmin(above, bone->length));
}

static int cell_at(const struct shape *shape, struct point point)
{
    double x = fmin(fmax(round(point.x), 0), shape->width - 1);
    double y = fmin(fmax(round(point.y), 0), shape->height - 1);
    return (int)y * shape->width + (int)x;
}

static struct point middle_of(const struct shape *shape, int cell)
{
    struct spot spot = shape_spot(shape, cell);
    return (struct point){spot.x, spot.y};
}

static struct point part_way(struct point from, struct point to, double share)
{
    return (struct point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

/* A line that lies mostly on the paint claims only from there: its end may overshoot towards
 * another limb. One that does not, as in a hoop, claims from the paint nearest to it. */
static void claim_line(const struct claims *claims, int bone, struct point from, struct point to)
{
    const struct shape *shape = claims->march->shape;
    int last = 1 + (int)fmin(distance(from, to) * SAMPLES_A_CELL, SAMPLE_LIMIT), on_paint = 0;
    for (int i = 0; i <= last; i++)
        on_paint += shape->paints[cell_at(shape, part_way(from, to, (double)i / last))] == SOLID;
    for (int i = 0; i <= last; i++) {
        struct point point = part_way(from, to, (double)i / last);
        int cell = cell_at(shape, point), solid = shape->nearest_solid[cell];
        if (solid == cell || 2 * on_paint <= last)
            march_offer(claims->march, solid, (float)distance(point, middle_of(shape, solid)),
                        bone);
    }
}

static void claim_towards(const struct claims *claims, int index, struct point end, double short_by)
{
    const struct bone *bone = &claims->skeleton->bones[index];
    double length = fmax(distance(bone->joint, end), SHORTEST);
    double start = fmin(shortfall_at(claims->skeleton, bone) / length, 0.5);
    claim_line(claims, index, part_way(bone->joint, end, start),
               part_way(bone->joint, end, fmax(1 - short_by / length, start)));
}

static void claim_all(const struct claims *claims)
{
    struct skeleton *skeleton = claims->skeleton;
    measure(skeleton);
    march_clear(claims->march);
    float *reaches = rm_alloc(claims->march->shape->call, BONE_LIMIT, sizeof *reaches);
    claims->march->reaches = reaches;
    for (int i = 0; i < skeleton->count; i++) {
        const struct bone *bone = &skeleton->bones[i];
        reaches[i] = (float)bone->radius;
        if (bone->has_tip || bone->length < SHORTEST)
            claim_towards(claims, i, bone->has_tip ? bone->tip : bone->joint, 0);
        if (bone->parent != NO_BONE &&
            distance(skeleton->bones[bone->parent].joint, bone->joint) >= SHORTEST)
            claim_towards(claims, bone->parent, bone->joint, shortfall_at(skeleton, bone));
    }
    march_run(claims->march, INFINITY);
}

/* Counts the bones' cells, and runs each that is only a point through the middle of its own.
 * Gives whether there was one. */
static bool weigh(struct skeleton *skeleton, const struct march *march)
{
    struct point sums[BONE_LIMIT] = {0};
    int areas[BONE_LIMIT] = {0};
    for (int cell = 0; cell < march->shape->count; cell++) {
        if (isfinite(march->distances[cell])) {
            struct point middle = middle_of(march->shape, cell);
            sums[march->fronts[cell]].x += middle.x;
            sums[march->fronts[cell]].y += middle.y;
            areas[march->fronts[cell]]++;
        }
    }
    bool has_grown = false;
    for (int i = 0; i < skeleton->count; i++) {
        struct bone *bone = &skeleton->bones[i];
        bone->area = areas[i];
        if (bone->length < SHORTEST && areas[i] > 0) {
            struct point middle = {sums[i].x / areas[i], sums[i].y / areas[i]};
            bone->tip = part_way(bone->joint, middle, 2);
            bone->has_tip = has_grown = true;
        }
    }
    return has_grown;
}

uint8_t *bones_share_out(struct skeleton *skeleton, struct march *march)
{
    const struct shape *shape = march->shape;
    struct claims claims = {skeleton, march};
    claim_all(&claims);
    if (weigh(skeleton, march)) {
        claim_all(&claims);
        weigh(skeleton, march);
    }
    uint8_t *owners = rm_alloc(shape->call, (size_t)shape->count, 1);
    for (int cell = 0; cell < shape->count; cell++)
        owners[cell] = isfinite(march->distances[cell]) ? march->fronts[cell] : NO_BONE;
    return owners;
}
