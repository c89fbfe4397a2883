/* Moves a whole clip: about the world, or onto another copy of its skeleton. */
#include "edit.h"
#include "steps.h"

/* A change of frame smaller than this is rounding. */
#define SAME_FRAME 1e-4
/* Two scales within this share of each other are the same change of unit. */
#define SAME_SCALE 0.05

/* Passes a bone's own transform through `change`, which may turn, move and evenly scale it. */
static struct track change_track(rm_call *call, const struct track *source,
                                 const struct frame *change)
{
    struct span span = {source->times[0], source->times[source->count - 1]};
    struct draft draft = draft_new(call, source, draft_room(source, span));
    struct transform parts = frame_to_transform(change);
    draft_copy(&draft, source, span, 0);
    for (uint32_t key = 0; key < draft.track.count; key++) {
        float *value = draft_value(&draft, key);
        if (source->channel == CHANNEL_TRANSLATION)
            vector_to_floats(frame_point(change, vector_from_floats(value)), value);
        else if (source->channel == CHANNEL_SCALE)
            vector_to_floats(vector_scale(vector_from_floats(value), parts.scale.y), value);
        else if (source->channel == CHANNEL_ROTATION)
            quaternion_to_floats(quaternion_multiply(parts.rotation, quaternion_from_floats(value)),
                                 value);
    }
    return draft.track;
}

static struct track rest_track(rm_call *call, const struct transform *rest, uint32_t bone,
                               enum channel channel, double time)
{
    struct track like = {bone, channel, CURVE_LINEAR, channel_width(channel)};
    struct draft draft = draft_new(call, &like, 1);
    draft.times[draft.track.count++] = (float)time;
    if (channel == CHANNEL_ROTATION)
        quaternion_to_floats(rest->rotation, draft.values);
    else
        vector_to_floats(channel == CHANNEL_SCALE ? rest->scale : rest->translation, draft.values);
    return draft.track;
}

/* For each bone that the clip moves while it moves none above, a bit for each channel. */
static unsigned *topmost_channels(rm_call *call, const struct skeleton *skeleton,
                                  const struct clip *clip)
{
    unsigned *channels = rm_alloc(call, (size_t)skeleton->count, sizeof *channels);
    bool *moves = rm_alloc(call, (size_t)skeleton->count, sizeof *moves);
    for (size_t i = 0; i < clip->count; i++) {
        if (clip->tracks[i].channel != CHANNEL_WEIGHTS)
            channels[clip->tracks[i].bone] |= 1U << clip->tracks[i].channel;
    }
    for (int bone = 0; bone < skeleton->count; bone++) {
        int parent = skeleton->bones[bone].parent;
        moves[bone] = channels[bone] || (parent >= 0 && moves[parent]);
        if (parent >= 0 && moves[parent])
            channels[bone] = 0;
    }
    return channels;
}

static bool is_identity(const struct frame *frame)
{
    struct frame same = FRAME_IDENTITY;
    double axes = vector_distance(frame->x, same.x) + vector_distance(frame->y, same.y) +
                  vector_distance(frame->z, same.z);
    return axes + vector_length(frame->origin) < SAME_FRAME;
}

/* `homes` gives for each bone the way from the world into the space that it is to be keyed in. */
static struct clip rehome(rm_call *call, const struct poser *rest, const struct clip *clip,
                          const struct frame *homes)
{
    const struct skeleton *skeleton = rest->skeleton;
    unsigned *channels = topmost_channels(call, skeleton, clip);
    struct frame *changes = rm_alloc(call, (size_t)skeleton->count, sizeof *changes);
    struct clip moved = {0, rm_alloc(call, clip->count * CHANNEL_COUNT, sizeof *moved.tracks)};
    double start = clip_span(clip).first;
    for (int bone = 0; bone < skeleton->count; bone++) {
        struct frame parent = poser_parent_frame(rest, bone);
        changes[bone] = frame_within(&homes[bone], &parent);
        if (is_identity(&changes[bone]))
            channels[bone] = 0;
        for (enum channel channel = 0; channels[bone] && channel < CHANNEL_WEIGHTS; channel++) {
            if (channels[bone] & 1U << channel)
                continue;
            struct track track =
                rest_track(call, &skeleton->bones[bone].rest, (uint32_t)bone, channel, start);
            moved.tracks[moved.count++] = change_track(call, &track, &changes[bone]);
        }
    }
    for (const struct track *track = clip->tracks; track < clip->tracks + clip->count; track++)
        moved.tracks[moved.count++] =
            channels[track->bone] ? change_track(call, track, &changes[track->bone]) : *track;
    return moved;
}

static struct poser at_rest(rm_call *call, const struct skeleton *skeleton)
{
    struct poser poser = poser_new(call, skeleton, &(struct clip){0}, NULL, 0);
    poser_play(&poser, 0);
    return poser;
}

static struct frame into_parent(const struct poser *rest, int bone)
{
    struct frame parent = poser_parent_frame(rest, bone);
    return frame_inverse(&parent);
}

struct clip clip_carry(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const struct frame *carry)
{
    struct poser rest = at_rest(call, skeleton);
    struct frame *homes = rm_alloc(call, (size_t)skeleton->count, sizeof *homes);
    for (int bone = 0; bone < skeleton->count; bone++) {
        struct frame inverse = into_parent(&rest, bone);
        homes[bone] = frame_within(&inverse, carry);
    }
    return rehome(call, &rest, clip, homes);
}

static struct frame bearing_of(const struct body *body)
{
    return (struct frame){vector_cross(body->up, body->facing), body->up, body->facing};
}

static double rest_leg_length(const struct body *body, const struct poser *rest)
{
    return vector_distance(rest->frames[body->thighs[LEFT]].origin,
                           rest->frames[body->ankles[LEFT]].origin);
}

/* 1, unless the legs differ just as the armatures' scales do. */
static double scale_between(rm_call *call, const struct body *from, const struct body *onto)
{
    struct poser old = at_rest(call, &from->skeleton), new = at_rest(call, &onto->skeleton);
    double scale =
        vector_length(new.frames[onto->hips].y) / vector_length(old.frames[from->hips].y);
    double legs = rest_leg_length(onto, &new) / rest_leg_length(from, &old);
    return fabs(legs / scale - 1) < SAME_SCALE ? scale : 1;
}

/* With one up axis nothing is turned: a clip's file may take its rest pose from a strafe. */
rm_value phase_conform(rm_call *call, const rm_value *arguments)
{
    struct body from = body_from_value(call, arguments[0]);
    struct body onto = body_from_value(call, arguments[2]);
    struct clip clip = clip_from_blob(call, arguments[1], from.skeleton.count);
    struct transform resize = TRANSFORM_IDENTITY;
    resize.scale = vector_scale(resize.scale, scale_between(call, &from, &onto));
    struct frame carry = frame_of(&resize);
    if (vector_distance(from.up, onto.up) > SAME_FRAME) {
        struct frame old = bearing_of(&from), new = bearing_of(&onto), back = frame_inverse(&old);
        struct frame turn = frame_within(&new, &back);
        carry = frame_within(&turn, &carry);
    }
    clip = clip_carry(call, &from.skeleton, &clip, &carry);
    return clip_to_blob(call, &clip);
}

int *matches_from_value(rm_call *call, rm_value list, const struct skeleton *from,
                        const struct skeleton *onto)
{
    int *matches = rm_alloc(call, (size_t)from->count, sizeof *matches);
    for (int bone = 0; bone < from->count; bone++) {
        rm_value match = rm_item(list, (size_t)bone);
        matches[bone] = match.type == RM_NUMBER ? skeleton_index(call, onto, match, "a match") : -1;
    }
    return matches;
}

/* Two exports of one skeleton often differ above it, in an armature's turn or scale, so the
 * topmost tracks are keyed anew for the parents that they get. */
rm_value phase_retarget(rm_call *call, const rm_value *arguments)
{
    struct skeleton from = skeleton_from_value(call, arguments[0]);
    struct skeleton onto = skeleton_from_value(call, arguments[2]);
    struct clip clip = clip_from_blob(call, arguments[1], from.count), kept = {0, clip.tracks};
    const int *matches = matches_from_value(call, arguments[3], &from, &onto);
    bool *is_lost = rm_alloc(call, (size_t)from.count, sizeof *is_lost);
    rm_value lost = rm_new_table(call), result = rm_new_table(call);
    for (size_t i = 0; i < clip.count; i++) {
        uint32_t bone = clip.tracks[i].bone;
        if (matches[bone] >= 0)
            kept.tracks[kept.count++] = clip.tracks[i];
        else if (!is_lost[bone])
            rm_push(call, lost, rm_string(from.bones[bone].name));
        is_lost[bone] = matches[bone] < 0;
    }
    struct poser old_rest = at_rest(call, &from), new_rest = at_rest(call, &onto);
    struct frame *homes = rm_alloc(call, (size_t)from.count, sizeof *homes);
    for (int bone = 0; bone < from.count; bone++)
        homes[bone] = matches[bone] < 0 ? FRAME_IDENTITY : into_parent(&new_rest, matches[bone]);
    kept = rehome(call, &old_rest, &kept, homes);
    for (size_t i = 0; i < kept.count; i++)
        kept.tracks[i].bone = (uint32_t)matches[kept.tracks[i].bone];
    rm_set(call, result, "tracks", clip_to_blob(call, &kept));
    rm_set(call, result, "lost", lost);
    return result;
}
