/* Moves a whole clip: about the world, or into other spaces. */
#include "lib/motion/edit.h"

/* A change of frame smaller than this is rounding. */
#define SAME_FRAME 1e-4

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

struct clip clip_rehome(rm_call *call, const struct poser *rest, const struct clip *clip,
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

struct clip clip_carry(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const struct frame *carry)
{
    struct poser rest = poser_at_rest(call, skeleton);
    struct frame *homes = rm_alloc(call, (size_t)skeleton->count, sizeof *homes);
    for (int bone = 0; bone < skeleton->count; bone++) {
        struct frame inverse = poser_into_parent(&rest, bone);
        homes[bone] = frame_within(&inverse, carry);
    }
    return clip_rehome(call, &rest, clip, homes);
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
