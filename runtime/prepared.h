/* The forms that opening gives to a pack's tables so that posing is quick, and how to read them.
 *
 * Keys of every kind become straight pieces, with the rest pose already added in. Buckets of equal
 * length say where to begin looking, so any time is found in about one step, with no cursor to
 * keep. Resampling to uniform rows would be quicker still, but rounds off steps and sharp turns. */
#ifndef RIGPACK_PREPARED_H
#define RIGPACK_PREPARED_H

#include <string.h>

#include "format.h"
#include "lanes.h"

#define RIG_FULL_TURN 360.0F

enum {
    RIG_BATCH = 32, /* bones are posed this many at a time, so that the stack is room enough */
    RIG_PROPERTIES = RIG_SHEAR_Y + 1,
    RIG_HINT_BITS = 64
};

/* Four bones in their parents' space. */
typedef struct rig_quartet {
    float of[RIG_PROPERTIES][LANES];
} rig_quartet;

typedef union rig_batch {
    rig_quartet quartets[RIG_BATCH / LANES];
    float cells[RIG_BATCH * RIG_PROPERTIES];
} rig_batch;

/* Where in its batch's cells a bone's property is. */
static inline uint32_t rig_cell(uint32_t bone, uint32_t property)
{
    return (bone % RIG_BATCH / LANES * RIG_PROPERTIES + property) * LANES + bone % LANES;
}

/* It lasts until the next begins. A line's first begins at 0, and its last never does. */
typedef struct rig_piece {
    float time, value, slope;
} rig_piece;

/* A track. */
typedef struct rig_line {
    const rig_piece *pieces;
    const uint32_t *buckets; /* for each, a piece that begins no later than any time in it */
    float buckets_per_second;
    int32_t subject, channel;
    uint32_t cell; /* for a bone, its rig_cell */
} rig_line;

/* A clip's lines, in a run for each rig_channel_group. Each ends where the next begins, and is
 * sorted by subject. */
typedef struct rig_score {
    const rig_line *bones, *slots, *order, *darks, *morphs, *end;
    uint64_t slot_hints; /* bit `slot % RIG_HINT_BITS` is set if the slot has a line in `slots` */
    float duration;
} rig_score;

/* An image's trimmed picture: left, top, right and bottom, in its own pixels and on its page. */
typedef struct rig_cutout {
    float box[4], uv[4];
    int32_t page;
} rig_cutout;

/* A bone that is off has a NaN for x. Told by its bits, since -ffast-math does away with isnan. */
static inline bool rig_has_position(const rig_matrix *bone)
{
    const uint32_t infinity = 0x7f800000;
    uint32_t bits;
    memcpy(&bits, &bone->x, sizeof bits);
    return bits << 1 <= infinity << 1;
}

/* Neither NaN nor infinite. */
static inline bool rig_is_finite(float value)
{
    const uint32_t exponent = 0x7f800000;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & exponent) != exponent;
}

/* From 0 to `most`; 0 for what is not a number. */
static inline float rig_clamp(float value, float most)
{
    float positive = value > 0 ? value : 0;
    return positive < most ? positive : most;
}

/* Exact at both ends, and where there is no way to go. */
static inline float rig_mix(float from, float to, float weight)
{
    return weight < 1 ? from + (to - from) * weight : to;
}

static inline ptrdiff_t rig_bucket(const rig_line *line, float time)
{
    return (ptrdiff_t)(time * line->buckets_per_second);
}

/* `time` is within the clip. */
static inline float rig_sample(const rig_line *line, float time)
{
    const rig_piece *piece = &line->pieces[line->buckets[rig_bucket(line, time)]];
    while (piece[1].time <= time)
        piece++;
    return piece->value + (time - piece->time) * piece->slope;
}

/* The first line of a run whose subject is not before `subject`, or else `end`. */
static inline const rig_line *rig_seek(const rig_line *line, const rig_line *end, int32_t subject)
{
    while (line < end) {
        const rig_line *middle = line + (end - line) / 2;
        if (middle->subject < subject)
            line = middle + 1;
        else
            end = middle;
    }
    return line;
}

#endif
