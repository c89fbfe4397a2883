#include "gaps.h"

#include <math.h>

#include "lib/base/numbers.h"

enum {
    PROBES = 64,
    INNER_PROBES = PROBES / 4, /* within half of the radius */
    MOST_PIECES = 16           /* that meet at one joint */
};

#define GOLDEN_ANGLE 2.39996323F
#define LEAST_RADIUS 1.9F /* a pivot nearer to the outline than this has no inside to open */
#define GROWTH 1.1F
#define MIDDLE 0.7F /* of the radius; outside it, any bent limb has a notch */
#define LET_GO 4.0F /* in radii: a part this far from its place was thrown or dropped */

/* The option `mirror` puts it above a rig's roots, which does not join them. */
#define MIRROR_BONE "(mirror)"

struct joint {
    int bone, parent;
    struct point anchor; /* where the pivot rests, in the parent's space */
    float radius, area;  /* `area` is the determinant of the bone at rest */
    const struct piece *pieces[MOST_PIECES];
    const int *bones_near; /* while it is being found: the bone of each piece, at the pivot */
    int own_count, count;  /* the bone's own come first */
};

struct gaps {
    rm_call *call;
    const rig_pack *pack;
    const struct scene *rest;
    struct point probes[PROBES]; /* spread evenly over the unit disc */
    struct joint *joints;
    int count;
};

static struct point probe(const struct gaps *gaps, int index, struct point centre, float radius)
{
    struct point offset = gaps->probes[index];
    return (struct point){centre.x + offset.x * radius, centre.y + offset.y * radius};
}

static int count_covered(const struct gaps *gaps, const struct piece *const *pieces, int count,
                         struct point centre, float radius)
{
    int covered = 0;
    for (int i = 0; i < PROBES; i++) {
        int piece = 0;
        while (piece < count && !piece_covers(pieces[piece], probe(gaps, i, centre, radius)))
            piece++;
        covered += piece < count;
    }
    return covered;
}

static void add_pieces(struct joint *joint, const struct scene *rest, int bone)
{
    for (int i = 0; i < rest->count && joint->count < MOST_PIECES; i++)
        if (joint->bones_near[i] == bone)
            joint->pieces[joint->count++] = &rest->pieces[i];
}

/* A limb meets the nearest bone above it that has art; below a bare hip, it meets its siblings. */
static void add_partners(struct joint *joint, const rig_pack *pack, const struct scene *rest)
{
    for (int bone = joint->parent; bone >= 0 && joint->count == joint->own_count;) {
        add_pieces(joint, rest, bone);
        bone = rig_bone_parent(pack, bone);
    }
    if (joint->count > joint->own_count)
        return;
    for (int bone = joint->parent + 1; bone < rig_count(pack, RIG_BONES); bone++)
        if (bone != joint->bone && rig_bone_parent(pack, bone) == joint->parent)
            add_pieces(joint, rest, bone);
}

/* A mesh that runs on to the bone above bends there, whatever else it lies against. */
static bool is_in_one_sheet(const struct joint *joint, const rig_pack *pack,
                            const struct scene *rest)
{
    struct point above = {rest->bones[joint->parent].x, rest->bones[joint->parent].y};
    struct point pivot = {rest->bones[joint->bone].x, rest->bones[joint->bone].y};
    struct point between = {(above.x + pivot.x) / 2, (above.y + pivot.y) / 2};
    for (int i = 0; i < joint->own_count; i++)
        if (!piece_covers(joint->pieces[i], between) ||
            piece_bone_near(pack, joint->pieces[i], between) != joint->parent)
            return false;
    return true;
}

/* False if nothing at this bone could open. */
static bool find_joint(const struct gaps *gaps, const struct scene *rest, struct joint *joint)
{
    add_pieces(joint, rest, joint->bone);
    joint->own_count = joint->count;
    if (joint->parent < 0 || joint->count == 0 || is_in_one_sheet(joint, gaps->pack, rest))
        return false;
    add_partners(joint, gaps->pack, rest);
    struct point pivot = {rest->bones[joint->bone].x, rest->bones[joint->bone].y};
    float next = LEAST_RADIUS;
    while (count_covered(gaps, joint->pieces, joint->count, pivot, next) == PROBES) {
        joint->radius = next * MIDDLE;
        next *= GROWTH;
    }
    joint->anchor = matrix_apply(matrix_invert(rest->bones[joint->parent]), pivot);
    joint->area = matrix_determinant(rest->bones[joint->bone]);
    int by_partners = count_covered(gaps, joint->pieces + joint->own_count,
                                    joint->count - joint->own_count, pivot, joint->radius);
    return joint->radius > 0 && by_partners > 0 && by_partners < PROBES;
}

struct gaps *gaps_new(const struct film *film, const struct scene *rest)
{
    int bones = rig_count(film->pack, RIG_BONES);
    struct gaps *gaps = rm_alloc(film->call, 1, sizeof *gaps);
    *gaps = (struct gaps){film->call, film->pack, rest};
    gaps->joints = rm_alloc(film->call, (size_t)bones, sizeof *gaps->joints);
    for (int i = 0; i < PROBES; i++) {
        float distance = sqrtf(((float)i + 0.5F) / PROBES), angle = (float)i * GOLDEN_ANGLE;
        gaps->probes[i] = (struct point){distance * cosf(angle), distance * sinf(angle)};
    }
    int *bones_near = rm_alloc(film->call, (size_t)rest->count, sizeof *bones_near);
    int mirror = rig_find(film->pack, RIG_BONES, MIRROR_BONE);
    for (int bone = 0; bone < bones; bone++) {
        struct joint joint = {bone, rig_bone_parent(film->pack, bone), .bones_near = bones_near};
        if (joint.parent == mirror)
            continue;
        struct point pivot = {rest->bones[bone].x, rest->bones[bone].y};
        for (int i = 0; i < rest->count; i++)
            bones_near[i] = piece_bone_near(film->pack, &rest->pieces[i], pivot);
        if (find_joint(gaps, rest, &joint))
            gaps->joints[gaps->count++] = joint;
    }
    return gaps;
}

/* With another image, or one that a different bone now holds, it is no longer the same joint. */
static bool is_intact(const struct joint *joint, const struct scene *scene,
                      const struct scene *rest)
{
    for (int i = 0; i < joint->count; i++) {
        const struct piece *before = joint->pieces[i], *now = scene_find(scene, before);
        if (!now || now->mesh != before->mesh || now->is_clipped)
            return false;
        if (now->mesh >= 0)
            continue;
        rig_matrix from = rest->bones[before->bone], to = scene->bones[before->bone];
        struct point was = matrix_apply(before->to_source, (struct point){from.x, from.y});
        struct point is = matrix_apply(now->to_source, (struct point){to.x, to.y});
        if (!(fabsf(was.x - is.x) + fabsf(was.y - is.y) < 1))
            return false;
    }
    return true;
}

/* The share of the joint that nothing covers. */
static float opening(const struct gaps *gaps, const struct joint *joint, const struct scene *scene)
{
    rig_matrix bone = scene->bones[joint->bone];
    struct point anchor = matrix_apply(scene->bones[joint->parent], joint->anchor);
    struct point centre = {(anchor.x + bone.x) / 2, (anchor.y + bone.y) / 2};
    float longer = fmaxf(hypotf(bone.a, bone.c), hypotf(bone.b, bone.d));
    float shorter = fabsf(matrix_determinant(bone)) / longer;
    float radius = joint->radius * fminf(shorter / sqrtf(fabsf(joint->area)), 1);
    if (!(hypotf(anchor.x - bone.x, anchor.y - bone.y) < LET_GO * radius / MIDDLE))
        return 0;
    const struct piece *own = scene_find(scene, joint->pieces[0]);
    int open = 0;
    for (int i = 0; i < PROBES; i++) {
        struct point point = probe(gaps, i, centre, radius);
        open += !piece_covers(own, point) && !scene_cover(scene, scene->pieces, point);
        if (i == INNER_PROBES && open == 0)
            return 0; /* a gap reaches in to the pivot; a notch between two limbs does not */
    }
    float share = (float)open / PROBES;
    return share * (float)M_PI * radius * radius >= 1 ? share : 0;
}

void gaps_measure(const struct gaps *gaps, const struct scene *scene, int frame, rm_value found)
{
    rm_call *call = gaps->call;
    for (const struct joint *joint = gaps->joints; joint < gaps->joints + gaps->count; joint++) {
        float share = is_intact(joint, scene, gaps->rest) ? opening(gaps, joint, scene) : 0;
        if (share == 0)
            continue;
        rm_value gap = rm_new_table(call);
        rm_set(call, gap, "frame", rm_number(frame));
        rm_set(call, gap, "bone", rm_string(rig_name(gaps->pack, RIG_BONES, joint->bone)));
        rm_set(call, gap, "share", numbers_from_float(share));
        rm_push(call, found, gap);
    }
}
