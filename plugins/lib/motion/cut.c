/* Cuts one cycle out of a clip, and closes it. */
#include "lib/motion/edit.h"

/* A track that ends further from its start than this many of its steps is travelling. */
#define TRAVELLING_STEPS 2.5

rm_value cut_to_value(rm_call *call, const struct cut *cut)
{
    rm_value value = rm_new_table(call);
    rm_set(call, value, "first", rm_number(cut->span.first));
    rm_set(call, value, "last", rm_number(cut->span.last));
    rm_set(call, value, "closing", rm_number(cut->closing));
    rm_set(call, value, "mend", rm_boolean(cut->mend));
    if (cut->is_turned)
        rm_set(call, value, "turn", rm_number(cut->turn_deg));
    return value;
}

struct cut cut_from_value(rm_call *call, rm_value value)
{
    const double limit = MOTION_SECONDS_LIMIT;
    double first = rm_number_in(call, rm_get(value, "first"), -limit, limit, "first");
    bool is_turned = rm_get(value, "turn").type != RM_NIL;
    return (struct cut){
        {first, rm_number_in(call, rm_get(value, "last"), first + SAME_TIME, limit, "last")},
        rm_number_in(call, rm_get(value, "closing"), 0, limit, "closing"),
        rm_get(value, "mend").boolean,
        is_turned,
        is_turned ? rm_number_in(call, rm_get(value, "turn"), -360, 360, "turn") : 0};
}

static struct vector translation_at(const struct track *track, double time)
{
    float value[3];
    track_sample(track, time, value);
    return vector_from_floats(value);
}

/* The closing key repeats the first, or for a track that travels, goes one step further. */
static void add_closing_key(struct draft *draft, double closing)
{
    const struct track *track = &draft->track;
    double end = track->times[track->count - 1];
    float *value = draft_value(draft, track->count);
    memcpy(value, draft->values, track->width * sizeof *value);
    if (track->channel == CHANNEL_TRANSLATION) {
        struct vector first = translation_at(track, 0), last = translation_at(track, end);
        struct vector opening = vector_subtract(translation_at(track, closing), first);
        struct vector ending = vector_subtract(last, translation_at(track, end - closing));
        double step = fmax(vector_length(opening), vector_length(ending));
        if (vector_distance(first, last) > TRAVELLING_STEPS * step)
            vector_to_floats(vector_add(last, vector_scale(vector_add(opening, ending), 0.5)),
                             value);
    }
    draft->times[draft->track.count++] = (float)(end + closing);
}

/* Eases the track so that its last value is its first plus `travel`. */
static void mend_seam(const struct draft *draft, struct vector travel)
{
    uint32_t last = draft->track.count - 1;
    const float *start = draft->values, *end = draft_value(draft, last);
    const double kept[] = {travel.x, travel.y, travel.z};
    for (uint32_t key = 1; key <= last; key++) {
        double share = draft->times[key] / draft->times[last];
        float *value = draft_value(draft, key);
        if (draft->track.channel == CHANNEL_ROTATION) {
            struct quaternion gap = quaternion_multiply(
                quaternion_from_floats(start), quaternion_inverse(quaternion_from_floats(end)));
            struct quaternion part = quaternion_slerp(QUATERNION_IDENTITY, gap, share);
            quaternion_to_floats(quaternion_multiply(part, quaternion_from_floats(value)), value);
            continue;
        }
        for (uint32_t i = 0; i < draft->track.width; i++)
            value[i] -= (float)(share * (end[i] - start[i] - (i < 3 ? kept[i] : 0)));
    }
}

/* The body's travel in a track's own space, if this is a track that carries the body along. */
static struct vector travel_of(const struct draft *draft, const struct poser *poser,
                               struct vector travel)
{
    if (draft->track.channel != CHANNEL_TRANSLATION)
        return (struct vector){0};
    struct frame parent = poser_parent_frame(poser, (int)draft->track.bone);
    struct frame inverse = frame_inverse(&parent);
    struct vector whole = frame_direction(&inverse, travel);
    struct vector moved =
        vector_subtract(vector_from_floats(draft_value(draft, draft->track.count - 1)),
                        vector_from_floats(draft->values));
    bool carries = vector_dot(moved, whole) > vector_dot(whole, whole) / 2;
    return carries ? whole : (struct vector){0};
}

static struct vector hips_at(const struct body *body, const struct poser *poser, double time)
{
    poser_play(poser, time);
    struct vector both = vector_add(poser->frames[body->thighs[LEFT]].origin,
                                    poser->frames[body->thighs[RIGHT]].origin);
    return vector_without(vector_scale(both, 0.5), body->up);
}

static void mend_seams(rm_call *call, const struct body *body, const struct clip *clip,
                       const struct draft *drafts, double seconds)
{
    struct poser poser = poser_new(call, &body->skeleton, clip, NULL, 0);
    double leg_length = body_leg_length(body, &poser, (struct span){0, seconds});
    struct vector end = hips_at(body, &poser, seconds);
    struct vector travel = vector_subtract(end, hips_at(body, &poser, 0));
    if (vector_length(travel) <= LEAST_TRAVEL * leg_length)
        travel = (struct vector){0};
    for (size_t i = 0; i < clip->count; i++)
        mend_seam(&drafts[i], travel_of(&drafts[i], &poser, travel));
}

static struct clip turn_ahead(rm_call *call, const struct body *body, const struct clip *clip,
                              double degrees)
{
    struct poser poser = body_poser(call, body, clip);
    struct transform turn = TRANSFORM_IDENTITY;
    turn.rotation = quaternion_about(body->up, degrees / DEGREES_PER_RADIAN);
    struct frame carry = frame_of(&turn);
    carry.origin = vector_scale(frame_direction(&carry, hips_at(body, &poser, 0)), -1);
    return clip_carry(call, &body->skeleton, clip, &carry);
}

struct clip clip_cut(rm_call *call, const struct body *body, const struct clip *clip,
                     const struct cut *cut)
{
    struct draft *drafts = rm_alloc(call, clip->count, sizeof *drafts);
    struct clip cycle = {clip->count, rm_alloc(call, clip->count, sizeof *cycle.tracks)};
    for (size_t i = 0; i < clip->count; i++) {
        const struct track *track = &clip->tracks[i];
        drafts[i] = draft_new(call, track, draft_room(track, cut->span) + 1);
        draft_copy(&drafts[i], track, cut->span, -cut->span.first);
        if (cut->closing > 0)
            add_closing_key(&drafts[i], cut->closing);
        cycle.tracks[i] = drafts[i].track;
    }
    if (cut->mend)
        mend_seams(call, body, &cycle, drafts, cut_seconds(cut));
    return cut->is_turned ? turn_ahead(call, body, &cycle, cut->turn_deg) : cycle;
}

double cycle_length(rm_call *call, const struct clip *cycle)
{
    double length = clip_span(cycle).last;
    if (length < SAME_TIME)
        rm_fail(call, "the clip has no length; pass a cycle that motion.cut gave");
    return length;
}
