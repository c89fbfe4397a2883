/* Looks at whole poses: where the joints are, how far each swings, and how two clips differ. */
#include "lib/motion/edit.h"
#include "steps.h"

enum {
    POSES = 48, /* of a clip, when comparing */
    POSE_LIMIT = 10000
};

rm_value phase_joints(rm_call *call, const rm_value *arguments)
{
    struct skeleton skeleton = skeleton_from_value(call, arguments[0]);
    struct clip clip = {0};
    if (arguments[1].type != RM_NIL)
        clip = clip_from_blob(call, arguments[1], skeleton.count);
    if (rm_count(arguments[2]) > POSE_LIMIT)
        rm_fail(call, "it gives at most %d poses at once; ask for fewer", POSE_LIMIT);
    struct poser poser = poser_new(call, &skeleton, &clip, NULL, 0);
    rm_value poses = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[2]); i++) {
        poser_play(&poser, rm_expect(call, rm_item(arguments[2], i), RM_NUMBER, "a time").number);
        rm_value joints = rm_new_table(call);
        for (int bone = 0; bone < skeleton.count; bone++)
            rm_push(call, joints, vector_to_value(call, poser.frames[bone].origin));
        rm_push(call, poses, joints);
    }
    return poses;
}

static struct quaternion rotation_at(const struct track *track, double time)
{
    float value[4];
    track_sample(track, time, value);
    return quaternion_from_floats(value);
}

/* Moves `turn` to the key that is furthest from it, and gives how far that is. */
static double furthest_key(const struct track *track, struct quaternion *turn)
{
    struct quaternion from = *turn;
    double furthest = 0;
    for (uint32_t key = 0; key < track->count; key++) {
        struct quaternion candidate = rotation_at(track, track->times[key]);
        double radians = quaternion_radians_between(from, candidate);
        if (radians > furthest) {
            furthest = radians;
            *turn = candidate;
        }
    }
    return furthest;
}

/* The key furthest from any one is an extreme; the swing is from there to the other. */
rm_value phase_swings(rm_call *call, const rm_value *arguments)
{
    struct skeleton skeleton = skeleton_from_value(call, arguments[0]);
    struct clip clip = clip_from_blob(call, arguments[1], skeleton.count);
    rm_value swings = rm_new_table(call);
    for (const struct track *track = clip.tracks; track < clip.tracks + clip.count; track++) {
        if (track->channel != CHANNEL_ROTATION)
            continue;
        struct quaternion turn = rotation_at(track, track->times[0]);
        furthest_key(track, &turn);
        rm_value swing = rm_new_table(call);
        rm_set(call, swing, "bone", rm_string(skeleton.bones[track->bone].name));
        rm_set(call, swing, "degrees", rm_number(furthest_key(track, &turn) * DEGREES_PER_RADIAN));
        rm_push(call, swings, swing);
    }
    return swings;
}

struct subject {
    struct skeleton skeleton;
    struct poser poser;
    struct span span;
};

static struct subject *subject_from_value(rm_call *call, rm_value value)
{
    struct subject *subject = rm_alloc(call, 1, sizeof *subject);
    subject->skeleton = skeleton_from_value(call, rm_get(value, "bones"));
    struct clip clip = clip_from_blob(call, rm_get(value, "tracks"), subject->skeleton.count);
    subject->poser = poser_new(call, &subject->skeleton, &clip, NULL, 0);
    subject->span = clip_span(&clip);
    return subject;
}

static void play_phase(const struct subject *subject, double phase)
{
    struct span span = subject->span;
    poser_play(&subject->poser, span.first + fraction_of(phase) * (span.last - span.first));
}

/* From the hips, so that travel does not count. */
static struct transform placement(const struct subject *subject, int bone, int hips)
{
    struct transform world = frame_to_transform(&subject->poser.frames[bone]);
    world.translation = vector_subtract(world.translation, subject->poser.frames[hips].origin);
    return world;
}

static void raise_to(rm_call *call, rm_value entry, const char *key, double number)
{
    rm_value before = rm_get(entry, key);
    rm_set(call, entry, key, rm_number(fmax(before.type == RM_NUMBER ? before.number : 0, number)));
}

rm_value phase_compare(rm_call *call, const rm_value *arguments)
{
    const struct subject *old = subject_from_value(call, arguments[0]);
    const struct subject *new = subject_from_value(call, arguments[1]);
    const int *matches =
        matches_from_value(call, rm_get(arguments[2], "matches"), &old->skeleton, &new->skeleton);
    int hips = skeleton_index(call, &old->skeleton, rm_get(arguments[2], "hips"), "the hips");
    double shift = rm_number_in(call, rm_get(arguments[2], "shift"), -1, 1, "shift");
    if (matches[hips] < 0)
        rm_fail(call, "the hips match no bone of the other skeleton; name them alike");
    rm_value differences = rm_new_table(call);
    for (int bone = 0; bone < old->skeleton.count; bone++)
        rm_push(call, differences, rm_new_table(call));
    for (int pose = 0; pose < POSES; pose++) {
        double phase = (pose + 0.5) / POSES;
        play_phase(old, phase + shift);
        play_phase(new, phase);
        for (int bone = 0; bone < old->skeleton.count; bone++) {
            if (matches[bone] < 0)
                continue;
            struct transform was = placement(old, bone, hips);
            struct transform is = placement(new, matches[bone], matches[hips]);
            rm_value entry = rm_item(differences, (size_t)bone);
            raise_to(call, entry, "distance", vector_distance(was.translation, is.translation));
            raise_to(call, entry, "degrees",
                     quaternion_radians_between(was.rotation, is.rotation) * DEGREES_PER_RADIAN);
        }
    }
    return differences;
}
