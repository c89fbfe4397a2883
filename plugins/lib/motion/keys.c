#include "lib/motion/keys.h"

struct span clip_span(const struct clip *clip)
{
    struct span span = {0, 0};
    for (size_t i = 0; i < clip->count; i++) {
        const struct track *track = &clip->tracks[i];
        double first = track->times[0], last = track->times[track->count - 1];
        span = i == 0 ? (struct span){first, last}
                      : (struct span){fmin(span.first, first), fmax(span.last, last)};
    }
    return span;
}

uint32_t track_key_after(const struct track *track, double time)
{
    uint32_t low = 0, high = track->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (track->times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool track_is_constant(const struct track *track)
{
    for (size_t i = track->width; i < track_size(track); i++) {
        if (track->values[i] != track->values[i - track->width])
            return false;
    }
    return track->curve != CURVE_CUBIC;
}

struct vector vector_from_floats(const float *value)
{
    return (struct vector){value[0], value[1], value[2]};
}

struct quaternion quaternion_from_floats(const float *value)
{
    return (struct quaternion){value[0], value[1], value[2], value[3]};
}

void vector_to_floats(struct vector vector, float *value)
{
    value[0] = (float)vector.x;
    value[1] = (float)vector.y;
    value[2] = (float)vector.z;
}

void quaternion_to_floats(struct quaternion turn, float *value)
{
    vector_to_floats((struct vector){turn.x, turn.y, turn.z}, value);
    value[3] = (float)turn.w;
}

static const float *value_of(const struct track *track, size_t key)
{
    return track->values + track->width * (track->curve == CURVE_CUBIC ? 3 * key + 1 : key);
}

static void follow_hermite(const struct track *track, uint32_t key, double t, float *value)
{
    const float *from = value_of(track, key), *to = value_of(track, key + 1);
    const float *leaving = from + track->width, *arriving = to - track->width;
    double seconds = track->times[key + 1] - track->times[key], ease = t * t * (3 - 2 * t);
    for (uint32_t i = 0; i < track->width; i++) {
        double bend = t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
        value[i] = (float)(from[i] + ease * (to[i] - from[i]) + seconds * bend);
    }
}

static void interpolate(const struct track *track, uint32_t key, double time, float *value)
{
    const float *from = value_of(track, key), *to = value_of(track, key + 1);
    double share = (time - track->times[key]) / (track->times[key + 1] - track->times[key]);
    if (track->curve == CURVE_CUBIC) {
        follow_hermite(track, key, share, value);
    } else if (track->channel == CHANNEL_ROTATION) {
        quaternion_to_floats(
            quaternion_slerp(quaternion_from_floats(from), quaternion_from_floats(to), share),
            value);
    } else {
        for (uint32_t i = 0; i < track->width; i++)
            value[i] = (float)(from[i] + share * (to[i] - from[i]));
    }
}

void track_sample(const struct track *track, double time, float *value)
{
    uint32_t after = track_key_after(track, time);
    if (after == 0 || after == track->count || track->curve == CURVE_STEP)
        memcpy(value, value_of(track, after ? after - 1 : 0), track->width * sizeof *value);
    else
        interpolate(track, after - 1, time, value);
    if (track->channel == CHANNEL_ROTATION)
        quaternion_to_floats(quaternion_unit(quaternion_from_floats(value)), value);
}
