/* Bends the time of a closed loop: two parts of it take more time or less, and the rest makes room.
 * The loop keeps its length and its poses, and its rate changes smoothly. */
#include "lib/motion/edit.h"
#include "steps.h"

#define TIME_TOLERANCE 5e-4 /* in cycles: how far the line between two keys may miss the curve */
#define LEAST_WIDTH 0.05
#define LEAST_FACTOR 0.5 /* and its inverse the most, so that time never stands still */

enum {
    PARTS = 2
};

/* Its middle takes `factor` times as long, which eases as a cosine to 1 at its ends. */
struct part {
    double start, width, factor;
};

/* All in cycles but the length. */
struct warp {
    struct part parts[PARTS];
    double longest; /* that two keys may be apart */
    double length;
};

/* The time that a part has added, from its start up to a phase of any cycle. */
static double added_by(const struct part *part, double phase)
{
    double since = phase - part->start, way = fmin(fraction_of(since) / part->width, 1);
    double passed = floor(since) + way - sin(2 * M_PI * way) / (2 * M_PI);
    return passed * part->width * (part->factor - 1) / 2;
}

/* How much of a cycle later a moment comes. The two ends stay. */
static double delay_at(const struct warp *warp, double time)
{
    double phase = time / warp->length, reached = phase, whole = 1;
    for (const struct part *part = warp->parts; part < warp->parts + PARTS; part++) {
        reached += added_by(part, phase) - added_by(part, 0);
        whole += added_by(part, 1) - added_by(part, 0);
    }
    return reached / whole - phase;
}

static struct warp warp_from_value(rm_call *call, rm_value parts, double length)
{
    struct warp warp = {.longest = 1, .length = length};
    for (size_t i = 0; i < PARTS; i++) {
        rm_value part = rm_expect(call, rm_item(parts, i), RM_TABLE, "a part");
        double middle = rm_number_in(call, rm_get(part, "middle"), 0, 1, "middle");
        double width = rm_number_in(call, rm_get(part, "width"), LEAST_WIDTH, 1, "width");
        double factor =
            rm_number_in(call, rm_get(part, "factor"), LEAST_FACTOR, 1 / LEAST_FACTOR, "factor");
        warp.parts[i] = (struct part){middle - width / 2, width, factor};
        /* A chord of length h misses a curve by up to its second derivative times h * h / 8. */
        double bend = fabs(factor - 1) * M_PI / width;
        if (bend > 0)
            warp.longest = fmin(warp.longest, sqrt(8 * TIME_TOLERANCE / bend));
    }
    return warp;
}

/* The same curve, with keys added where they are too far apart to follow the warp. */
static struct draft with_close_keys(rm_call *call, const struct track *source,
                                    const struct warp *warp)
{
    struct span whole = {0, warp->length};
    struct draft own = draft_new(call, source, draft_room(source, whole));
    draft_copy(&own, source, whole, 0);
    double longest = warp->longest * warp->length;
    struct draft close = draft_new(call, source, own.track.count + (size_t)(1 / warp->longest) + 1);
    for (uint32_t key = 0; key < own.track.count; key++) {
        double to = own.times[key], from = key > 0 ? own.times[key - 1] : to;
        for (int pieces = (int)((to - from) / longest) + 1, piece = pieces - 1; piece >= 0;
             piece--) {
            close.times[close.track.count] = (float)(to - (to - from) * piece / pieces);
            track_sample(&own.track, close.times[close.track.count],
                         draft_value(&close, close.track.count));
            close.track.count++;
        }
    }
    return close;
}

static void move_keys(const struct draft *draft, const struct warp *warp)
{
    for (uint32_t key = 1; key + 1 < draft->track.count; key++)
        draft->times[key] += (float)(delay_at(warp, draft->times[key]) * warp->length);
}

/* The lowest bone that has the hips and both feet below it, or -1. Parents come first. */
static int carrier_of(const struct body *body)
{
    int carrier = body->hips;
    for (enum side side = LEFT; side < SIDES; side++) {
        for (int other = body->ankles[side]; other != carrier;) {
            int *lower = other > carrier ? &other : &carrier;
            *lower = body->skeleton.bones[*lower].parent;
        }
    }
    return carrier;
}

/* Gives the clip a track that moves the bone, if it has none. */
static const struct track *translation_of(rm_call *call, const struct body *body, struct clip *clip,
                                          int bone)
{
    for (struct track *track = clip->tracks; track < clip->tracks + clip->count; track++) {
        if (track->bone == (uint32_t)bone && track->channel == CHANNEL_TRANSLATION)
            return track;
    }
    struct track like = {(uint32_t)bone, CHANNEL_TRANSLATION, CURVE_LINEAR, 3};
    struct draft rest = draft_new(call, &like, 1);
    rest.track.count = 1;
    vector_to_floats(body->skeleton.bones[bone].rest.translation, rest.values);
    struct track *tracks = rm_alloc(call, clip->count + 1, sizeof *tracks);
    memcpy(tracks, clip->tracks, clip->count * sizeof *tracks);
    tracks[clip->count] = rest.track;
    *clip = (struct clip){clip->count + 1, tracks};
    return &tracks[clip->count - 1];
}

/* A game moves a clip that is in place at an even speed. So that a planted foot stays put, the body
 * falls behind while the clip runs late, and then catches up, as one that travels does by itself.
 */
static void keep_feet_planted(const struct draft *draft, const struct poser *poser,
                              const struct warp *warp, struct vector stride)
{
    for (uint32_t key = 0; key < draft->track.count; key++) {
        poser_play(poser, draft->times[key]);
        struct frame parent = poser_parent_frame(poser, (int)draft->track.bone);
        struct frame inverse = frame_inverse(&parent);
        double late = delay_at(warp, draft->times[key]);
        struct vector lag = frame_direction(&inverse, vector_scale(stride, late));
        float *value = draft_value(draft, key);
        vector_to_floats(vector_subtract(vector_from_floats(value), lag), value);
    }
}

rm_value motion_warp(rm_call *call, const rm_value *arguments)
{
    struct body body = body_from_value(call, arguments[0]);
    struct clip clip = clip_from_blob(call, arguments[1], body.skeleton.count);
    rm_value options = arguments[2];
    struct warp warp = warp_from_value(call, rm_get(options, "parts"), cycle_length(call, &clip));
    double heading = rm_number_in(call, rm_get(options, "heading"), -360, 360, "heading");
    double stride = rm_number_in(call, rm_get(options, "stride"), 0, MOTION_NUMBER_LIMIT, "stride");

    int carrier = stride > 0 ? carrier_of(&body) : -1;
    const struct track *carrying = carrier < 0 ? NULL : translation_of(call, &body, &clip, carrier);
    struct poser poser = body_poser(call, &body, &clip);
    struct clip warped = {clip.count, rm_alloc(call, clip.count, sizeof *warped.tracks)};
    for (size_t i = 0; i < clip.count; i++) {
        const struct track *track = &clip.tracks[i];
        warped.tracks[i] = *track;
        if (track != carrying && track_is_constant(track))
            continue;
        struct draft draft = with_close_keys(call, track, &warp);
        if (track == carrying)
            keep_feet_planted(&draft, &poser, &warp,
                              vector_scale(body_turned(&body, heading), stride));
        move_keys(&draft, &warp);
        warped.tracks[i] = draft.track;
    }
    return clip_to_blob(call, &warped);
}
