#include "lib/motion/poser.h"

struct poser poser_new(rm_call *call, const struct skeleton *skeleton, const struct clip *clip,
                       const int *bones, int count)
{
    size_t size = (size_t)skeleton->count;
    struct poser poser = {skeleton,
                          {0, rm_alloc(call, clip->count, sizeof *clip->tracks)},
                          rm_alloc(call, size, sizeof *poser.wanted),
                          rm_alloc(call, size, sizeof *poser.locals),
                          rm_alloc(call, size, sizeof *poser.frames)};
    for (int bone = 0; bone < skeleton->count; bone++) {
        poser.wanted[bone] = !bones;
        poser.locals[bone] = skeleton->bones[bone].rest;
    }
    for (int i = 0; bones && i < count; i++) {
        for (int bone = bones[i]; bone >= 0; bone = skeleton->bones[bone].parent)
            poser.wanted[bone] = true;
    }
    for (size_t i = 0; i < clip->count; i++) {
        if (poser.wanted[clip->tracks[i].bone] && clip->tracks[i].channel != CHANNEL_WEIGHTS)
            poser.clip.tracks[poser.clip.count++] = clip->tracks[i];
    }
    return poser;
}

struct frame poser_parent_frame(const struct poser *poser, int bone)
{
    int parent = poser->skeleton->bones[bone].parent;
    return parent < 0 ? FRAME_IDENTITY : poser->frames[parent];
}

void poser_play(const struct poser *poser, double time)
{
    for (size_t i = 0; i < poser->clip.count; i++) {
        const struct track *track = &poser->clip.tracks[i];
        struct transform *local = &poser->locals[track->bone];
        float value[4] = {0};
        track_sample(track, time, value);
        if (track->channel == CHANNEL_ROTATION)
            local->rotation = quaternion_from_floats(value);
        else if (track->channel == CHANNEL_SCALE)
            local->scale = vector_from_floats(value);
        else
            local->translation = vector_from_floats(value);
    }
    for (int bone = 0; bone < poser->skeleton->count; bone++) {
        if (!poser->wanted[bone])
            continue;
        struct frame parent = poser_parent_frame(poser, bone), own = frame_of(&poser->locals[bone]);
        poser->frames[bone] = frame_within(&parent, &own);
    }
}

struct poser poser_at_rest(rm_call *call, const struct skeleton *skeleton)
{
    struct poser poser = poser_new(call, skeleton, &(struct clip){0}, NULL, 0);
    poser_play(&poser, 0);
    return poser;
}

struct frame poser_into_parent(const struct poser *rest, int bone)
{
    struct frame parent = poser_parent_frame(rest, bone);
    return frame_inverse(&parent);
}
