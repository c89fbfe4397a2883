/* Finds how a figure stands. Its rest pose tells, if that is a T or an A pose on the floor. Many
 * files rest in a moment of some clip, or with their hips at the origin, and then the clips tell.
 */
#include "stance.h"

#include "steps.h"

/* In legs: how far a joint of a T or an A pose may be from its twin's mirror image. */
#define LOPSIDED 0.1
/* In legs: an ankle this near to its lowest is on a flat foot. */
#define NEARLY_DOWN 0.03
/* In legs: the reach of a foot that has no toe. */
#define USUAL_FOOT 0.16

/* In degrees. */
#define CROUCHED 50     /* at the knee */
#define SPLAYED 15      /* a leg from upright, sideways */
#define BEARS_WEIGHT 25 /* a leg from upright */
#define LYING 45        /* legs or trunk from upright */

enum {
    GLIMPSES = 24 /* of each clip */
};

/* A foot at one moment. */
struct footing {
    double height; /* of the ankle */
    bool bears_weight;
    struct quaternion foot, toe;
};

struct survey {
    const struct figure *figure;
    double leg;
    size_t clips;
    struct footing (*footings)[GLIMPSES][SIDES];
    struct pose plainest; /* the nearest to standing still */
};

static struct vector hip_line(const struct pose *pose)
{
    const struct half *halves = pose->figure->halves;
    return pose_way(pose, halves[RIGHT].leg[UPPER], halves[LEFT].leg[UPPER]);
}

static struct vector leg_line(const struct pose *pose, enum side side)
{
    const int *leg = pose->figure->halves[side].leg;
    return pose_way(pose, leg[END], leg[UPPER]);
}

static struct vector legs_line(const struct pose *pose)
{
    return vector_add(leg_line(pose, LEFT), leg_line(pose, RIGHT));
}

static struct vector trunk_line(const struct pose *pose)
{
    const struct figure *figure = pose->figure;
    int top = figure->neck.count > 0 ? figure->neck.bones[0] : figure->head;
    return top == NO_BONE ? legs_line(pose)
                          : vector_subtract(pose_point(pose, top), pose_seat(pose));
}

static double knee_bend(const struct pose *pose)
{
    double most = 0;
    for (enum side side = LEFT; side < SIDES; side++) {
        const int *leg = pose->figure->halves[side].leg;
        most = fmax(most, degrees_between(pose_way(pose, leg[UPPER], leg[LOWER]),
                                          pose_way(pose, leg[LOWER], leg[END])));
    }
    return most;
}

static double mirror_gap(const struct pose *pose, int left, int right)
{
    if (left == NO_BONE || right == NO_BONE)
        return 0;
    struct vector across = vector_unit(hip_line(pose));
    struct vector one = vector_subtract(pose_point(pose, left), pose_seat(pose));
    struct vector other = vector_subtract(pose_point(pose, right), pose_seat(pose));
    return vector_distance(vector_subtract(one, vector_scale(across, 2 * vector_dot(one, across))),
                           other);
}

static double lopsidedness(const struct pose *pose, double leg)
{
    const struct half *left = &pose->figure->halves[LEFT], *right = left + 1;
    double most = 0;
    for (enum joint joint = UPPER; joint < JOINTS; joint++) {
        most = fmax(most, mirror_gap(pose, left->leg[joint], right->leg[joint]));
        most = fmax(most, mirror_gap(pose, left->arm[joint], right->arm[joint]));
    }
    return most / leg;
}

/* 0 for a figure that stands to attention. */
static double restlessness(const struct pose *pose, double leg)
{
    double degrees = degrees_between(trunk_line(pose), UPWARD) +
                     degrees_between(legs_line(pose), UPWARD) + knee_bend(pose) / 2;
    return lopsidedness(pose, leg) + degrees / DEGREES_PER_RADIAN;
}

static struct footing footing_of(const struct pose *pose, enum side side)
{
    const struct half *half = &pose->figure->halves[side];
    int foot = half->leg[END];
    return (struct footing){
        pose_point(pose, foot).y, degrees_between(leg_line(pose, side), UPWARD) < BEARS_WEIGHT,
        pose_turn(pose, foot), pose_turn(pose, half->toe == NO_BONE ? foot : half->toe)};
}

/* With no clips, the rest pose is the only one. */
static struct survey survey_of(rm_call *call, const struct pose *rest, rm_value clips)
{
    struct survey survey = {rest->figure, pose_leg_length(rest),
                            rm_count(clips) + !rm_count(clips)};
    survey.footings = rm_alloc(call, survey.clips, sizeof *survey.footings);
    survey.plainest = *rest;
    double least = INFINITY, plainest_time = 0;
    for (size_t clip = 0; clip < survey.clips; clip++) {
        struct pose pose = {rest->figure, figure_poser(call, rest->figure, rm_item(clips, clip))};
        struct span span = clip_span(&pose.poser.clip);
        for (int glimpse = 0; glimpse < GLIMPSES; glimpse++) {
            double time = span.first + (span.last - span.first) * (glimpse + 0.5) / GLIMPSES;
            poser_play(&pose.poser, time);
            for (enum side side = LEFT; side < SIDES; side++)
                survey.footings[clip][glimpse][side] = footing_of(&pose, side);
            double own = restlessness(&pose, survey.leg);
            if (own < least) {
                least = own;
                survey.plainest = pose;
                plainest_time = time;
            }
        }
    }
    poser_play(&survey.plainest.poser, plainest_time);
    return survey;
}

/* How low an ankle gets in most clips. With a stance, a foot on its toes counts as if flat. */
static double usual_level(rm_call *call, const struct survey *survey, enum side side,
                          const struct stance *stance)
{
    double *levels = rm_alloc(call, survey->clips, sizeof *levels);
    int foot = survey->figure->halves[side].leg[END];
    for (size_t clip = 0; clip < survey->clips; clip++) {
        levels[clip] = INFINITY;
        for (int glimpse = 0; glimpse < GLIMPSES; glimpse++) {
            const struct footing *footing = &survey->footings[clip][glimpse][side];
            double dip = 0;
            if (stance) {
                struct vector toe = stance->toes[side];
                dip = turn_apply(footing->foot, turn_undo(stance->turns[foot], toe)).y - toe.y;
            }
            levels[clip] = fmin(levels[clip], footing->height + fmin(dip, 0));
        }
    }
    return median_of(levels, survey->clips);
}

/* A foot is flat as it lies when it is down, under a leg that stands on it. */
static void flatten_by_clips(rm_call *call, const struct survey *survey, enum side side,
                             struct start *start)
{
    double level = usual_level(call, survey, side, NULL);
    struct vector foot_up = {0}, toe_up = {0};
    for (size_t clip = 0; clip < survey->clips; clip++) {
        for (int glimpse = 0; glimpse < GLIMPSES; glimpse++) {
            const struct footing *footing = &survey->footings[clip][glimpse][side];
            if (footing->bears_weight &&
                fabs(footing->height - level) < NEARLY_DOWN * survey->leg) {
                foot_up = vector_add(foot_up, turn_undo(footing->foot, UPWARD));
                toe_up = vector_add(toe_up, turn_undo(footing->toe, UPWARD));
            }
        }
    }
    struct footing own = footing_of(&start->pose, side);
    start->feet[side] = turn_aimed(start->square, turn_apply(own.foot, foot_up), UPWARD);
    start->toes[side] = turn_aimed(start->feet[side], turn_apply(own.toe, toe_up), UPWARD);
}

static bool is_on_floor(const struct pose *rest, double leg)
{
    const struct half *half = &rest->figure->halves[LEFT];
    double lowest = pose_point(rest, half->leg[END]).y;
    if (half->toe != NO_BONE)
        lowest = fmin(lowest, pose_point(rest, half->toe).y);
    return degrees_between(legs_line(rest), UPWARD) < LYING && lowest > DEEPEST_SOLE * leg &&
           lowest < HIGHEST_SOLE * leg;
}

/* Motion capture often rests with its legs apart, in the air, and its feet turned out with them. */
static struct start start_at_rest(const struct pose *rest, double leg)
{
    bool lies = degrees_between(legs_line(rest), UPWARD) > LYING;
    struct start start = {*rest, false,
                          turn_squared(hip_line(rest), lies ? legs_line(rest) : UPWARD)};
    for (enum side side = LEFT; side < SIDES; side++) {
        struct vector line = turn_apply(start.square, leg_line(rest, side));
        double splay = atan2(line.x, line.y);
        bool hangs = fabs(splay) * DEGREES_PER_RADIAN > SPLAYED && !is_on_floor(rest, leg);
        start.feet[side] = start.toes[side] =
            quaternion_multiply(quaternion_about(FORWARD, hangs ? splay : 0), start.square);
    }
    return start;
}

static struct start start_in_clips(rm_call *call, const struct survey *survey)
{
    const struct pose *pose = &survey->plainest;
    struct start start = {*pose, true, turn_squared(hip_line(pose), trunk_line(pose))};
    for (enum side side = LEFT; side < SIDES; side++)
        flatten_by_clips(call, survey, side, &start);
    return start;
}

static struct vector toe_of(const struct pose *rest, const struct stance *stance, enum side side)
{
    const struct half *half = &rest->figure->halves[side];
    int foot = half->leg[END];
    if (half->toe == NO_BONE)
        return vector_scale(FORWARD, USUAL_FOOT * stance->leg);
    struct vector way = turn_undo(pose_turn(rest, foot), pose_way(rest, foot, half->toe));
    return turn_apply(stance->turns[foot], way);
}

/* The nearest bone above the hips that lies under them, lower than the knees: the armature. */
static struct vector armature_of(const struct pose *rest, double leg)
{
    const struct bone *bones = rest->figure->skeleton.bones;
    for (int bone = bones[rest->figure->hips].parent; bone >= 0; bone = bones[bone].parent) {
        if (pose_point(rest, bone).y < pose_seat(rest).y - leg / 2)
            return level_part(pose_point(rest, bone));
    }
    return (struct vector){0};
}

static rm_value stance_to_value(rm_call *call, const struct figure *figure,
                                const struct stance *stance)
{
    rm_value value = rm_new_table(call), turns = rm_new_table(call), toes = rm_new_table(call);
    for (int i = 0; i < figure->parts.count; i++) {
        struct quaternion turn = stance->turns[figure->parts.bones[i]];
        rm_value list = vector_to_value(call, (struct vector){turn.x, turn.y, turn.z});
        rm_push(call, list, rm_number(turn.w));
        rm_push(call, turns, list);
    }
    for (enum side side = LEFT; side < SIDES; side++)
        rm_push(call, toes, vector_to_value(call, stance->toes[side]));
    rm_set(call, value, "turns", turns);
    rm_set(call, value, "toes", toes);
    rm_set(call, value, "origin", vector_to_value(call, stance->origin));
    rm_set(call, value, "leg", rm_number(stance->leg));
    return value;
}

struct stance stance_from_value(rm_call *call, const struct figure *figure, rm_value value)
{
    struct stance stance = {rm_alloc(call, (size_t)figure->skeleton.count, sizeof *stance.turns)};
    for (int i = 0; i < figure->parts.count; i++) {
        rm_value list = rm_item(rm_get(value, "turns"), (size_t)i);
        struct vector axis = vector_from_value(call, list, "a turn");
        double w = rm_number_in(call, rm_item(list, 3), -2, 2, "a turn");
        stance.turns[figure->parts.bones[i]] =
            quaternion_unit((struct quaternion){axis.x, axis.y, axis.z, w});
    }
    for (enum side side = LEFT; side < SIDES; side++)
        stance.toes[side] = vector_from_value(call, rm_item(rm_get(value, "toes"), side), "a toe");
    stance.origin = vector_from_value(call, rm_get(value, "origin"), "the origin");
    stance.leg = rm_number_in(call, rm_get(value, "leg"), 1 / MOTION_NUMBER_LIMIT,
                              MOTION_NUMBER_LIMIT, "a leg's length");
    return stance;
}

rm_value retarget_stance(rm_call *call, const rm_value *arguments)
{
    const struct figure *figure = figure_from_value(call, arguments[0]);
    struct pose rest = {figure, figure_poser(call, figure, (rm_value){RM_NIL})};
    double leg = pose_leg_length(&rest);
    if (!(leg > 0))
        rm_fail(call, "its legs have no length at rest; export it with its bind pose");
    struct survey survey = survey_of(call, &rest, arguments[1]);
    bool is_posed = lopsidedness(&rest, leg) > LOPSIDED || knee_bend(&rest) > CROUCHED;
    struct start start = is_posed ? start_in_clips(call, &survey) : start_at_rest(&rest, leg);

    struct stance stance = {neutral_turns(call, &start), .origin = armature_of(&rest, leg), leg};
    for (enum side side = LEFT; side < SIDES; side++)
        stance.toes[side] = toe_of(&rest, &stance, side);
    for (enum side side = LEFT; side < SIDES; side++) {
        bool rest_tells = !is_posed && is_on_floor(&rest, leg);
        double level =
            rest_tells ? footing_of(&rest, side).height : usual_level(call, &survey, side, &stance);
        stance.origin.y += level / SIDES;
    }
    rm_value value = stance_to_value(call, figure, &stance);
    double lean = degrees_between(trunk_line(&start.pose), legs_line(&start.pose));
    rm_set(call, value, "lean_deg", rm_number(lean));
    rm_set(call, value, "is_posed", rm_boolean(is_posed));
    return value;
}
