/* Measures a clip of a 2D rig from its foot bones. Headings are on the screen: 0 up, 90 right. */
#include "gait.h"
#include "lib/raster/packs.h"
#include "steps.h"

/* Feet that swing within this many degrees of level are seen from the side. */
#define SIDE_VIEW 25
#define MOMENT 0.01 /* of a cycle */

struct puppet {
    const rig_pack *pack;
    const rig_clip *clip;
    rig_matrix *bones;
    int hips, feet[SIDES];
    double seconds;
    bool at_tips;
    struct vector ahead; /* for a clip that is not seen from the side */
};

/* The screen as the ground, seen from above. */
static void pose_from_above(const void *context, double phase, struct legs *legs)
{
    const struct puppet *puppet = context;
    const rig_matrix *bones = puppet->bones;
    rig_pose_desc desc = {.clip = puppet->clip, .seconds = (float)(phase * puppet->seconds)};
    rig_pose(puppet->pack, &desc, puppet->bones);
    *legs = (struct legs){{bones[puppet->hips].x, 0, -bones[puppet->hips].y}};
    for (enum side side = LEFT; side < SIDES; side++) {
        const rig_matrix *foot = &bones[puppet->feet[side]];
        double reach = puppet->at_tips ? rig_bone_length(puppet->pack, puppet->feet[side]) : 0;
        legs->ankles[side] = legs->toes[side] =
            (struct vector){foot->x + foot->a * reach, 0, -(foot->y + foot->c * reach)};
    }
}

static struct vector stood_up(struct vector point)
{
    return (struct vector){point.x, point.z, 0};
}

static void pose_from_side(const void *context, double phase, struct legs *legs)
{
    pose_from_above(context, phase, legs);
    legs->hips = stood_up(legs->hips);
    for (enum side side = LEFT; side < SIDES; side++)
        legs->ankles[side] = legs->toes[side] = stood_up(legs->ankles[side]);
}

/* From any other side, height and depth are one. A foot counts as lifted while it gains ground. */
static void pose_along_heading(const void *context, double phase, struct legs *legs)
{
    const struct puppet *puppet = context;
    struct legs later;
    pose_from_above(context, fraction_of(phase + MOMENT), &later);
    pose_from_above(context, phase, legs);
    for (enum side side = LEFT; side < SIDES; side++) {
        struct vector gain = vector_subtract(vector_subtract(later.ankles[side], later.hips),
                                             vector_subtract(legs->ankles[side], legs->hips));
        double lift = fmax(vector_dot(gain, puppet->ahead), 0) / MOMENT / TURN;
        legs->ankles[side].y = legs->toes[side].y = lift;
    }
    legs->hips.y = vector_distance(legs->hips, legs->ankles[LEFT]);
}

rm_value phase_measure_bones(rm_call *call, const rm_value *arguments)
{
    const rig_pack *pack = packs_open(call, arguments[0]);
    rm_value options = arguments[1], heading = rm_get(options, "heading");
    struct puppet puppet = {
        pack,
        rig_clip_at(pack, packs_find(call, pack, RIG_CLIPS, rm_get(options, "clip"))),
        rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), sizeof(rig_matrix)),
        packs_find(call, pack, RIG_BONES, rm_get(options, "hips")),
        {packs_find(call, pack, RIG_BONES, rm_get(options, "left")),
         packs_find(call, pack, RIG_BONES, rm_get(options, "right"))}};
    puppet.at_tips = rm_get(options, "at_tips").boolean;
    puppet.seconds = rig_about_clip(pack, puppet.clip).duration;
    struct legs legs;
    pose_from_above(&puppet, 0, &legs);
    double leg_length = fmax(vector_distance(legs.hips, legs.ankles[LEFT]),
                             vector_distance(legs.hips, legs.ankles[RIGHT]));
    struct gait_source source = {pose_from_above, &puppet, puppet.seconds, leg_length};
    rm_value result = rm_new_table(call);
    rm_set(call, result, "leg_length", rm_number(leg_length));
    if (fabs(gait_swing_axis(&source)) > 90 - SIDE_VIEW) {
        source.pose = pose_from_side;
    } else if (heading.type == RM_NUMBER) {
        double radians = heading.number / DEGREES_PER_RADIAN;
        puppet.ahead = (struct vector){sin(radians), 0, cos(radians)};
        source.pose = pose_along_heading;
    }
    gait_measure(call, &source, result);
    return result;
}
