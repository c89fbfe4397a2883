/* Moves a whole clip onto another copy of its skeleton. */
#include "lib/motion/edit.h"
#include "steps.h"

/* Two scales within this share of each other are the same change of unit. */
#define SAME_SCALE 0.05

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
    struct poser old = poser_at_rest(call, &from->skeleton),
                 new = poser_at_rest(call, &onto->skeleton);
    double scale =
        vector_length(new.frames[onto->hips].y) / vector_length(old.frames[from->hips].y);
    double legs = rest_leg_length(onto, &new) / rest_leg_length(from, &old);
    return fabs(legs / scale - 1) < SAME_SCALE ? scale : 1;
}

rm_value motion_conform(rm_call *call, const rm_value *arguments)
{
    struct body from = body_from_value(call, arguments[0]);
    struct body onto = body_from_value(call, arguments[2]);
    struct clip clip = clip_from_blob(call, arguments[1], from.skeleton.count);
    struct transform resize = TRANSFORM_IDENTITY;
    resize.scale = vector_scale(resize.scale, scale_between(call, &from, &onto));
    struct frame old = bearing_of(&from), new = bearing_of(&onto), back = frame_inverse(&old);
    struct frame turn = frame_within(&new, &back), sized = frame_of(&resize);
    struct frame carry = frame_within(&turn, &sized);
    clip = clip_carry(call, &from.skeleton, &clip, &carry);
    return clip_to_blob(call, &clip);
}

/* Two exports of one skeleton often differ above it, in an armature's turn or scale, so the
 * topmost tracks are keyed anew for the parents that they get. */
rm_value motion_retarget(rm_call *call, const rm_value *arguments)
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
    struct poser old_rest = poser_at_rest(call, &from), new_rest = poser_at_rest(call, &onto);
    struct frame *homes = rm_alloc(call, (size_t)from.count, sizeof *homes);
    for (int bone = 0; bone < from.count; bone++)
        homes[bone] =
            matches[bone] < 0 ? FRAME_IDENTITY : poser_into_parent(&new_rest, matches[bone]);
    kept = clip_rehome(call, &old_rest, &kept, homes);
    for (size_t i = 0; i < kept.count; i++)
        kept.tracks[i].bone = (uint32_t)matches[kept.tracks[i].bone];
    rm_set(call, result, "tracks", clip_to_blob(call, &kept));
    rm_set(call, result, "lost", lost);
    return result;
}
