#include "pull.h"

#include <math.h>

/* A pull rises over so many of the limb's half-widths on each side of the joint. The inside of a
 * bend folds once the angle in radians, times the half-width, times the steepest rise reaches 1. */
#define REACH 1.8
#define LEAST_REACH 1.5 /* cells */
#define LIMB_REACH 2.5  /* radii of a limb, for which it pulls on what it grows from */
#define HALF_CELL 0.5F

enum {
    SLOPE_RUN = 6 /* cells, so that the steps of a border even out */
};

struct border {
    const uint8_t *owners;
    bool
        is_below[BONE_LIMIT + 1]; /* by bone: whether it is the one in question, or hangs from it */
};

/* Starts a front on both sides of the border around a bone's branch. Gives how far from the joint
 * the border with its parent reaches; or if they do not meet, any of it. */
static double seed_border(const struct border *border, const struct skeleton *skeleton, int bone,
                          struct march *march)
{
    const struct shape *shape = march->shape;
    struct point joint = skeleton->bones[bone].joint;
    double with_parent = 0, with_any = 0;
    for (int cell = 0; cell < shape->count; cell++) {
        for (int i = 0; border->is_below[border->owners[cell]] && i < NEIGHBOURS; i++) {
            int next = cell + shape->steps[i], other = border->owners[next];
            if (other == NO_BONE || border->is_below[other])
                continue;
            march_offer(march, cell, HALF_CELL, 0);
            march_offer(march, next, HALF_CELL, 0);
            struct spot spot = shape_spot(shape, cell);
            double reach = HALF_CELL + hypot(spot.x - joint.x, spot.y - joint.y);
            with_any = fmax(with_any, reach);
            if (border->owners[cell] == bone && other == skeleton->bones[bone].parent)
                with_parent = fmax(with_parent, reach);
        }
    }
    return with_parent > 0 ? with_parent : with_any;
}

/* A rise stops short of the next joint, which would else be pulled off its bone. */
static double reach_along(const struct bone *bone, double wanted)
{
    return fmax(fmin(wanted, bone->length), LEAST_REACH);
}

static void find_pull(struct pulls *pulls, int index, const uint8_t *owners, struct march *march)
{
    const struct skeleton *skeleton = pulls->skeleton;
    const struct bone *bone = &skeleton->bones[index];
    struct border border = {.owners = owners};
    for (int i = index; i < skeleton->count; i++)
        border.is_below[i] = i == index || border.is_below[skeleton->bones[i].parent];

    march_clear(march);
    double half_width = seed_border(&border, skeleton, index, march);
    double wanted = REACH * (half_width + pulls->shape->slack), ahead = reach_along(bone, wanted);
    double behind =
        bone->parent == NO_BONE ? ahead : reach_along(&skeleton->bones[bone->parent], wanted);
    behind = fmin(behind, LIMB_REACH * (bone->radius + pulls->shape->slack));
    if (bone->is_rigid)
        ahead = LEAST_REACH;
    march_run(march, (float)fmax(ahead, behind));
    pulls->widths[index] = half_width > 0 ? 2 * (half_width + pulls->shape->slack) : 0;

    for (int cell = 0; cell < pulls->shape->count; cell++) {
        if (owners[cell] == NO_BONE)
            continue;
        double past =
            border.is_below[owners[cell]] ? march->distances[cell] : -march->distances[cell];
        double share = fmin(fmax((past + behind) / (behind + ahead), 0), 1);
        pulls->levels[index][cell] = (uint16_t)lround(share * UINT16_MAX);
    }
}

/* An island that no bone lies on moves whole, with the place that it comes nearest to. */
static void adopt_islands(const struct pulls *pulls, const uint8_t *owners)
{
    const struct shape *shape = pulls->shape;
    uint8_t *owned = rm_alloc(shape->call, (size_t)shape->count, 1);
    uint8_t *strays = rm_alloc(shape->call, (size_t)shape->count, 1);
    for (int cell = 0; cell < shape->count; cell++) {
        owned[cell] = owners[cell] != NO_BONE;
        strays[cell] = !owned[cell] && shape->paints[cell] == SOLID;
    }
    if (!memchr(strays, 1, (size_t)shape->count))
        return;
    const int *nearest = shape_nearest(shape, owned, 1);
    int *island = rm_alloc(shape->call, (size_t)shape->count, sizeof *island);
    for (int cell = 0; cell < shape->count; cell++) {
        int count = strays[cell] ? shape_take_island(shape, strays, cell, island) : 0, best = cell;
        for (int i = 0; i < count; i++) {
            if (shape_squared_gap(shape, island[i], nearest[island[i]]) <
                shape_squared_gap(shape, best, nearest[best]))
                best = island[i];
        }
        for (int i = 0; i < count; i++) {
            for (int bone = 0; bone < pulls->skeleton->count; bone++)
                pulls->levels[bone][island[i]] = pulls->levels[bone][nearest[best]];
        }
    }
}

struct pulls pulls_find(const struct shape *shape, struct skeleton *skeleton)
{
    struct pulls pulls = {shape, skeleton};
    struct march march = march_new(shape);
    const uint8_t *owners = bones_share_out(skeleton, &march);
    for (int bone = 0; bone < skeleton->count; bone++) {
        pulls.levels[bone] = rm_alloc(shape->call, (size_t)shape->count, sizeof(uint16_t));
        find_pull(&pulls, bone, owners, &march);
    }
    adopt_islands(&pulls, owners);
    return pulls;
}

/* The solid cells in a row after one, as far as slopes are measured. */
static int run_from(const struct shape *shape, int cell, int step)
{
    int count = 0;
    while (count < SLOPE_RUN && shape->paints[cell + (count + 1) * step] == SOLID)
        count++;
    return count;
}

/* How much a level changes in so many steps from a cell, at its slope there. */
static double change_of(const struct shape *shape, const uint16_t *levels, int cell, int step,
                        int count)
{
    if (count == 0)
        return 0;
    int before = run_from(shape, cell, -step), after = run_from(shape, cell, step);
    int rise = levels[cell + after * step] - levels[cell - before * step];
    return rise == 0 ? 0 : (double)count * rise / (before + after);
}

double pulls_at(const struct pulls *pulls, int bone, struct vertex vertex)
{
    const struct shape *shape = pulls->shape;
    const uint16_t *levels = pulls->levels[bone];
    int cell = shape->nearest_solid[vertex.anchor];
    struct spot from = shape_spot(shape, cell);
    double level = levels[cell] + change_of(shape, levels, cell, 1, vertex.spot.x - from.x) +
                   change_of(shape, levels, cell, shape->width, vertex.spot.y - from.y);
    double share = fmin(fmax(level / UINT16_MAX, 0), 1);
    return share * share * (3 - 2 * share);
}

double pulls_difference(const struct pulls *pulls, struct vertex first, struct vertex second)
{
    double most = 0;
    for (int bone = 0; bone < pulls->skeleton->count; bone++)
        most = fmax(most, fabs(pulls_at(pulls, bone, first) - pulls_at(pulls, bone, second)));
    return most;
}

/* Children take their pulls out of their parent's, which keeps the rest. Bones with no parent
 * share the whole. */
void pulls_weights(const struct pulls *pulls, struct vertex vertex, double weights[BONE_LIMIT])
{
    const struct skeleton *skeleton = pulls->skeleton;
    double asked[BONE_LIMIT + 1] = {0}, given[BONE_LIMIT + 1] = {[NO_BONE] = 1};
    for (int bone = 0; bone < skeleton->count; bone++)
        asked[skeleton->bones[bone].parent] += pulls_at(pulls, bone, vertex);
    for (int bone = 0; bone < skeleton->count; bone++) {
        int parent = skeleton->bones[bone].parent;
        given[bone] = pulls_at(pulls, bone, vertex);
        if (asked[parent] == 0 && parent == NO_BONE)
            given[bone] = bone == 0;
        else if (parent == NO_BONE || asked[parent] > given[parent])
            given[bone] *= given[parent] / asked[parent];
        weights[bone] = fmax(given[bone] - asked[bone], 0);
    }
}
