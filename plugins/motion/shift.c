/* Begins a closed loop at another phase, and gives it another length. */
#include "lib/motion/edit.h"
#include "steps.h"

#define LEAST_SECONDS 0.01

struct shift {
    double length, by; /* in seconds of the loop as it was */
    double seconds;
    bool in_place;
};

/* The keys from `wrapped` on belong to the next cycle, so they are one travel further on. The
 * whole then moves back, to set out from where the loop did. */
static void carry_travel(const struct draft *draft, const struct track *source,
                         const struct shift *shift, uint32_t wrapped)
{
    float first[3], last[3];
    track_sample(source, 0, first);
    track_sample(source, shift->length, last);
    struct vector travel = vector_subtract(vector_from_floats(last), vector_from_floats(first));
    for (uint32_t key = 0; key < draft->track.count; key++) {
        double removed = shift->by + (shift->in_place ? draft->times[key] : 0);
        double cycles = (key >= wrapped) - removed / shift->length;
        float *value = draft_value(draft, key);
        vector_to_floats(vector_add(vector_from_floats(value), vector_scale(travel, cycles)),
                         value);
    }
}

static struct track shift_track(rm_call *call, const struct track *source,
                                const struct shift *shift)
{
    struct span tail = {shift->by, shift->length}, head = {0, shift->by};
    struct draft draft =
        draft_new(call, source, draft_room(source, tail) + draft_room(source, head));
    if (track_is_constant(source)) {
        struct track still = *source;
        still.count = 1;
        draft_copy(&draft, &still, (struct span){0, shift->length}, 0);
    } else {
        draft_copy(&draft, source, tail, -shift->by);
        uint32_t wrapped = draft.track.count - 1;
        draft_copy(&draft, source, head, shift->length - shift->by);
        if (source->channel == CHANNEL_TRANSLATION)
            carry_travel(&draft, source, shift, wrapped);
    }
    for (uint32_t key = 0; key < draft.track.count; key++)
        draft.times[key] = (float)(draft.times[key] / shift->length * shift->seconds);
    draft.times[draft.track.count - 1] = (float)shift->seconds;
    return draft.track;
}

rm_value motion_shift(rm_call *call, const rm_value *arguments)
{
    struct clip clip = clip_from_blob(call, arguments[0], MOTION_BONE_LIMIT);
    rm_value options = arguments[1];
    double length = cycle_length(call, &clip);
    double by = rm_number_in(call, rm_get(options, "by"), -1, 1, "by");
    struct shift shift = {length, fraction_of(by) * length,
                          rm_number_in(call, rm_get(options, "seconds"), LEAST_SECONDS,
                                       MOTION_SECONDS_LIMIT, "seconds"),
                          rm_get(options, "in_place").boolean};
    for (size_t i = 0; i < clip.count; i++)
        clip.tracks[i] = shift_track(call, &clip.tracks[i], &shift);
    return clip_to_blob(call, &clip);
}
