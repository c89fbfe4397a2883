/* Copies stretches of tracks. */
#include "lib/motion/edit.h"

enum {
    CUBIC_PIECES = 8 /* lines for each stretch between two keys */
};

static int pieces_of(const struct track *track)
{
    return track->curve == CURVE_CUBIC ? CUBIC_PIECES : 1;
}

struct draft draft_new(rm_call *call, const struct track *like, size_t room)
{
    struct draft draft = {*like, rm_alloc(call, room, sizeof(float)),
                          rm_alloc(call, room, like->width * sizeof(float))};
    draft.track.curve = like->curve == CURVE_STEP ? CURVE_STEP : CURVE_LINEAR;
    draft.track.count = 0;
    draft.track.times = draft.times;
    draft.track.values = draft.values;
    return draft;
}

float *draft_value(const struct draft *draft, size_t key)
{
    return draft->values + key * draft->track.width;
}

size_t draft_room(const struct track *source, struct span span)
{
    size_t keys = track_key_after(source, span.last) - track_key_after(source, span.first);
    return (keys + 1) * (size_t)pieces_of(source) + 2;
}

/* A key at the time of the one before takes its place. */
static void add_key(struct draft *draft, const struct track *source, double time, double delay)
{
    uint32_t key = draft->track.count;
    if (key > 0 && time + delay < draft->times[key - 1] + SAME_TIME / 2)
        key--;
    else
        draft->times[key] = (float)(time + delay);
    track_sample(source, time, draft_value(draft, key));
    draft->track.count = key + 1;
}

void draft_copy(struct draft *draft, const struct track *source, struct span span, double delay)
{
    int pieces = pieces_of(source);
    add_key(draft, source, span.first, delay);
    for (uint32_t key = track_key_after(source, span.first); key < source->count; key++) {
        double to = source->times[key], from = key > 0 ? source->times[key - 1] : to;
        for (int piece = pieces - 1; piece >= 0; piece--) {
            double time = to - (to - from) * piece / pieces;
            if (time > span.last - SAME_TIME)
                break;
            if (time > span.first)
                add_key(draft, source, time, delay);
        }
        if (to > span.last)
            break;
    }
    add_key(draft, source, span.last, delay);
}
