#include "lib/motion/motion.h"

/* In a blob, a track is the members before `times`, then its times, then its values. */
#define TRACK_HEADER_SIZE (offsetof(struct track, count) + sizeof(uint32_t))

rm_value vector_to_value(rm_call *call, struct vector vector)
{
    rm_value list = rm_new_table(call);
    rm_push(call, list, rm_number(vector.x));
    rm_push(call, list, rm_number(vector.y));
    rm_push(call, list, rm_number(vector.z));
    return list;
}

static double component(rm_call *call, rm_value list, size_t index, const char *what)
{
    return rm_number_in(call, rm_item(list, index), -MOTION_NUMBER_LIMIT, MOTION_NUMBER_LIMIT,
                        what);
}

struct vector vector_from_value(rm_call *call, rm_value list, const char *what)
{
    return (struct vector){component(call, list, 0, what), component(call, list, 1, what),
                           component(call, list, 2, what)};
}

static struct transform rest_from_value(rm_call *call, rm_value bone)
{
    static const char what[] = "a number in a bone's rest pose";
    rm_value rotation = rm_get(bone, "rotation");
    struct vector axis = vector_from_value(call, rotation, what);
    struct quaternion turn = {axis.x, axis.y, axis.z, component(call, rotation, 3, what)};
    return (struct transform){vector_from_value(call, rm_get(bone, "translation"), what),
                              quaternion_unit(turn),
                              vector_from_value(call, rm_get(bone, "scale"), what)};
}

rm_value bone_to_value(rm_call *call, const struct bone *bone)
{
    struct quaternion turn = bone->rest.rotation;
    rm_value value = rm_new_table(call);
    rm_value rotation = vector_to_value(call, (struct vector){turn.x, turn.y, turn.z});
    rm_push(call, rotation, rm_number(turn.w));
    rm_set(call, value, "name", rm_string(bone->name));
    if (bone->parent >= 0)
        rm_set(call, value, "parent", rm_number(bone->parent + 1));
    rm_set(call, value, "translation", vector_to_value(call, bone->rest.translation));
    rm_set(call, value, "rotation", rotation);
    rm_set(call, value, "scale", vector_to_value(call, bone->rest.scale));
    rest_from_value(call, value); /* so that the file's reader is the step that refuses it */
    return value;
}

struct skeleton skeleton_from_value(rm_call *call, rm_value bones)
{
    if (rm_count(bones) > MOTION_BONE_LIMIT)
        rm_fail(call, "it has over %d bones; export the character alone", MOTION_BONE_LIMIT);
    struct skeleton skeleton = {(int)rm_count(bones),
                                rm_alloc(call, rm_count(bones), sizeof(struct bone))};
    for (int i = 0; i < skeleton.count; i++) {
        rm_value bone = rm_item(bones, (size_t)i), parent = rm_get(bone, "parent");
        skeleton.bones[i] = (struct bone){
            rm_expect(call, rm_get(bone, "name"), RM_STRING, "a bone's name").string,
            parent.type == RM_NIL ? -1 : rm_integer_in(call, parent, 1, i, "a bone's parent") - 1,
            rest_from_value(call, bone)};
    }
    return skeleton;
}

int skeleton_index(rm_call *call, const struct skeleton *skeleton, rm_value number,
                   const char *what)
{
    return rm_integer_in(call, number, 1, skeleton->count, what) - 1;
}

uint32_t channel_width(enum channel channel)
{
    return channel == CHANNEL_ROTATION ? 4 : 3;
}

size_t track_size(const struct track *track)
{
    return (size_t)track->count * track->width * (track->curve == CURVE_CUBIC ? 3 : 1);
}

bool tracks_share_times(const struct track *one, const struct track *other)
{
    bool same = one->count == other->count;
    for (uint32_t key = 0; same && key < one->count; key++)
        same = one->times[key] == other->times[key];
    return same;
}

static bool has_legal_header(const struct track *track)
{
    if (track->channel >= CHANNEL_COUNT || track->curve >= CURVE_COUNT)
        return false;
    if (track->count == 0 || track->count > MOTION_KEY_LIMIT)
        return false;
    if (track->channel == CHANNEL_WEIGHTS)
        return track->width > 0 && track->width <= MOTION_WIDTH_LIMIT;
    return track->width == channel_width(track->channel);
}

static void check_keys(rm_call *call, const struct track *track)
{
    for (uint32_t key = 0; key < track->count; key++) {
        if (!(fabsf(track->times[key]) <= MOTION_SECONDS_LIMIT))
            rm_fail(call, "a key is at %g s, past the limit of a day; export it again",
                    track->times[key]);
        if (key > 0 && track->times[key] < track->times[key - 1])
            rm_fail(call, "a track's keys go back in time at %g s; export it again",
                    track->times[key - 1]);
    }
    for (size_t i = 0, size = track_size(track); i < size; i++) {
        if (!(fabsf(track->values[i]) <= MOTION_NUMBER_LIMIT))
            rm_fail(call, "a key holds %g, which is no usable number; export it again",
                    track->values[i]);
    }
}

void track_append(struct bytes *tracks, const struct track *track)
{
    if (!has_legal_header(track))
        rm_fail(tracks->call,
                "a track has %u keys of %u numbers, which cannot be played; "
                "export it again",
                track->count, track->width);
    check_keys(tracks->call, track);
    bytes_append(tracks, track, TRACK_HEADER_SIZE);
    bytes_append(tracks, track->times, track->count * sizeof(float));
    bytes_append(tracks, track->values, track_size(track) * sizeof(float));
}

rm_value clip_to_blob(rm_call *call, const struct clip *clip)
{
    struct bytes *tracks = bytes_new(call);
    for (size_t i = 0; i < clip->count; i++)
        track_append(tracks, &clip->tracks[i]);
    return bytes_to_blob(tracks);
}

struct clip clip_from_blob(rm_call *call, rm_value blob, int bone_count)
{
    static const char damaged[] = "these are not a clip's tracks on these bones; pass both as one "
                                  "reader gave them";
    rm_bytes rest = rm_read(call, rm_expect(call, blob, RM_BLOB, "a clip's tracks"));
    struct bytes *tracks = bytes_new(call);
    while (rest.size > 0) {
        struct track track = {0};
        if (rest.size >= TRACK_HEADER_SIZE)
            memcpy(&track, rest.data, TRACK_HEADER_SIZE);
        size_t size = TRACK_HEADER_SIZE + (track.count + track_size(&track)) * sizeof(float);
        if (!has_legal_header(&track) || track.bone >= (uint32_t)bone_count || size > rest.size)
            rm_fail(call, damaged);
        track.times = (const float *)(rest.data + TRACK_HEADER_SIZE);
        track.values = track.times + track.count;
        check_keys(call, &track);
        bytes_append(tracks, &track, sizeof track);
        rest = (rm_bytes){rest.data + size, rest.size - size};
    }
    return (struct clip){tracks->size / sizeof(struct track), (struct track *)tracks->data};
}

rm_value motion_new(rm_call *call, rm_value bones)
{
    rm_value motion = rm_new_table(call);
    rm_set(call, motion, "bones", bones);
    rm_set(call, motion, "clips", rm_new_table(call));
    return motion;
}

rm_value motion_add_clip(rm_value motion, const char *name, struct bytes *tracks)
{
    rm_call *call = tracks->call;
    rm_value clip = rm_new_table(call);
    if (name && *name)
        rm_set(call, clip, "name", rm_string(name));
    rm_set(call, clip, "tracks", bytes_to_blob(tracks));
    rm_push(call, rm_get(motion, "clips"), clip);
    return clip;
}
