#include "layers.h"

#include <math.h>

#include "skins.h"

#define CHANGEOVER 0.5F /* the weight from which a layer decides what cannot blend */

/* Lines of one clip, and a time within it. */
typedef struct passage {
    const rig_line *line, *end;
    float time;
} passage;

static inline passage bone_lines(const rig_pack *pack, const rig_clip *clip, float seconds,
                                 rig_span bones)
{
    if (!clip)
        return (passage){NULL, NULL, 0};
    const rig_score *score = rig_score_of(pack, clip);
    passage lines = {score->bones, score->slots, rig_clamp(seconds, score->duration)};
    if (RIG_COUNT(pack, bone) > RIG_BATCH) {
        lines.line = rig_seek(lines.line, lines.end, bones.first);
        lines.end = rig_seek(lines.line, lines.end, bones.first + bones.count);
    }
    return lines;
}

void rig_sample_batch(const rig_pack *pack, const rig_clip *clip, float seconds, rig_span bones,
                      rig_batch *batch)
{
    const rig_batch *rest = &pack->rest[bones.first / RIG_BATCH];
    for (ptrdiff_t i = 0; i * LANES < bones.count; i++)
        batch->quartets[i] = rest->quartets[i];
    for (passage at = bone_lines(pack, clip, seconds, bones); at.line != at.end; at.line++)
        batch->cells[at.line->cell] = rig_sample(at.line, at.time);
}

/* Of all the ways round from one angle to another, takes that nearest to the last one taken. */
static float mix_angle(const rig_layer *layer, int32_t bone, float from, float to)
{
    float way = to - from, last = layer->turns ? layer->turns[bone] : 0;
    if (fabsf(way - last) > RIG_FULL_TURN / 2)
        way -= RIG_FULL_TURN * rintf((way - last) / RIG_FULL_TURN);
    if (layer->turns)
        layer->turns[bone] = way;
    return layer->weight < 1 ? from + way * layer->weight : to;
}

static inline float mix_property(const rig_layer *layer, int32_t bone, int32_t property, float from,
                                 float to)
{
    return property == RIG_ROTATION ? mix_angle(layer, bone, from, to)
                                    : rig_mix(from, to, layer->weight);
}

static float add_property(const rig_line *line, float from, float to, float rest, float weight)
{
    if (line->channel != RIG_SCALE_X && line->channel != RIG_SCALE_Y)
        return from + (to - rest) * weight;
    return rest != 0 ? from * rig_mix(1, to / rest, weight) : from;
}

static void mix_quartet(const rig_layer *layer, rig_span bones, const rig_quartet *target,
                        rig_quartet *quartet)
{
    for (int32_t property = 0; property < RIG_PROPERTIES; property++) {
        float *from = quartet->of[property];
        const float *to = target->of[property];
        /* Few clips touch more than rotations, so most of these are equal. */
        if (property != RIG_ROTATION && !lanes_differ(lanes_load(from), lanes_load(to)))
            continue;
        for (int32_t i = 0; i < bones.count; i++) {
            if (rig_layer_moves(layer, bones.first + i))
                from[i] = mix_property(layer, bones.first + i, property, from[i], to[i]);
        }
    }
}

static void replace_bones(const rig_pack *pack, const rig_layer *layer, rig_span bones,
                          rig_batch *batch)
{
    rig_batch target;
    rig_sample_batch(pack, layer->clip, layer->seconds, bones, &target);
    for (int32_t i = 0; i < bones.count; i += LANES) {
        rig_span four = {bones.first + i, bones.count - i < LANES ? bones.count - i : LANES};
        mix_quartet(layer, four, &target.quartets[i / LANES], &batch->quartets[i / LANES]);
    }
}

static void change_keyed_bones(const rig_pack *pack, const rig_layer *layer, rig_span bones,
                               rig_batch *batch)
{
    const rig_batch *rest = &pack->rest[bones.first / RIG_BATCH];
    passage at = bone_lines(pack, layer->clip, layer->seconds, bones);
    for (const rig_line *line = at.line; line != at.end; line++) {
        if (!rig_layer_moves(layer, line->subject))
            continue;
        float *value = &batch->cells[line->cell], to = rig_sample(line, at.time);
        if (layer->mode == RIG_LAYER_ADDITIVE)
            *value = add_property(line, *value, to, rest->cells[line->cell],
                                  rig_clamp(layer->weight, 1));
        else
            *value = mix_property(layer, line->subject, line->channel, *value, to);
    }
}

void rig_layer_bones(const rig_pack *pack, const rig_layer *layer, rig_span bones, rig_batch *batch)
{
    if (!(layer->weight > 0))
        return;
    if (layer->mode == RIG_LAYER_REPLACE)
        replace_bones(pack, layer, bones, batch);
    else
        change_keyed_bones(pack, layer, bones, batch);
}

uint64_t rig_slot_hints(const rig_pack *pack, const rig_pose_desc *desc)
{
    uint64_t hints = desc->clip ? rig_score_of(pack, desc->clip)->slot_hints : 0;
    for (int32_t i = 0; i < desc->layer_count; i++) {
        if (desc->layers[i].clip)
            hints |= rig_score_of(pack, desc->layers[i].clip)->slot_hints;
    }
    return hints;
}

/* Writes what a clip keys of a slot over `state`. Tints are held to their range, which an eased
 * key may overshoot. */
static void key_slot(const rig_pack *pack, const rig_clip *clip, float seconds, int32_t slot,
                     rig_slot_state *state)
{
    if (!clip)
        return;
    const rig_score *score = rig_score_of(pack, clip);
    const rig_line *line = rig_seek(score->slots, score->order, slot);
    for (; line < score->order && line->subject == slot; line++) {
        float value = rig_sample(line, rig_clamp(seconds, score->duration));
        if (line->channel == RIG_LOOK)
            state->look = (int32_t)value;
        else if (line->channel == RIG_HOLDER)
            state->holder = (int32_t)value;
        else
            state->colour[line->channel - RIG_RED] = rig_clamp(value, 1);
    }
}

static void layer_slot(const rig_pack *pack, const rig_layer *layer, int32_t slot,
                       rig_slot_state *state)
{
    const rig_slot_row *row = &RIG_ROWS(pack, slot)[slot];
    if (!(layer->weight > 0) || !rig_layer_moves(layer, row->bone))
        return;
    rig_slot_state target = layer->mode == RIG_LAYER_REPLACE ? rig_slot_at_rest(row) : *state;
    key_slot(pack, layer->clip, layer->seconds, slot, &target);
    for (size_t i = 0; i < sizeof state->colour / sizeof *state->colour; i++)
        state->colour[i] = rig_mix(state->colour[i], target.colour[i], layer->weight);
    if (layer->weight >= CHANGEOVER) {
        state->look = target.look;
        state->holder = target.holder;
    }
}

rig_slot_state rig_sample_slot(const rig_pack *pack, const rig_pose_desc *desc, int32_t slot)
{
    rig_slot_state state = rig_slot_at_rest(&RIG_ROWS(pack, slot)[slot]);
    key_slot(pack, desc->clip, desc->seconds, slot, &state);
    for (int32_t i = 0; i < desc->layer_count; i++)
        layer_slot(pack, &desc->layers[i], slot, &state);
    return state;
}

static void key_dark(const rig_pack *pack, const rig_clip *clip, float seconds, int32_t slot,
                     float *dark)
{
    if (!clip)
        return;
    const rig_score *score = rig_score_of(pack, clip);
    const rig_line *line = rig_seek(score->darks, score->morphs, slot);
    for (; line < score->morphs && line->subject == slot; line++)
        dark[line->channel - RIG_DARK_RED] =
            rig_clamp(rig_sample(line, rig_clamp(seconds, score->duration)), 1);
}

void rig_sample_dark(const rig_pack *pack, const rig_pose_desc *desc, int32_t slot, float *dark)
{
    const rig_slot_row *row = &RIG_ROWS(pack, slot)[slot];
    const float rest[] = {row->dark_red, row->dark_green, row->dark_blue};
    memcpy(dark, rest, sizeof rest);
    key_dark(pack, desc->clip, desc->seconds, slot, dark);
    for (int32_t i = 0; i < desc->layer_count; i++) {
        const rig_layer *layer = &desc->layers[i];
        if (!(layer->weight > 0) || !rig_layer_moves(layer, row->bone))
            continue;
        float target[sizeof rest / sizeof *rest];
        memcpy(target, layer->mode == RIG_LAYER_REPLACE ? rest : dark, sizeof target);
        key_dark(pack, layer->clip, layer->seconds, slot, target);
        for (size_t channel = 0; channel < sizeof rest / sizeof *rest; channel++)
            dark[channel] = rig_mix(dark[channel], target[channel], layer->weight);
    }
}

static int32_t key_order(const rig_pack *pack, const rig_clip *clip, float seconds,
                         int32_t otherwise)
{
    const rig_score *score = clip ? rig_score_of(pack, clip) : NULL;
    if (!score || score->order == score->darks)
        return otherwise;
    return (int32_t)rig_sample(score->order, rig_clamp(seconds, score->duration));
}

const rig_order_row *rig_sample_order(const rig_pack *pack, const rig_pose_desc *desc)
{
    int32_t run = key_order(pack, desc->clip, desc->seconds, -1);
    for (int32_t i = 0; i < desc->layer_count; i++) {
        const rig_layer *layer = &desc->layers[i];
        bool replaces_all = layer->mode == RIG_LAYER_REPLACE && !layer->mask;
        if (layer->weight >= CHANGEOVER)
            run = key_order(pack, layer->clip, layer->seconds, replaces_all ? -1 : run);
    }
    int32_t first = run < 0 ? rig_skin_order(pack, desc->skin) : run * RIG_COUNT(pack, slot);
    return first < 0 ? NULL : RIG_ROWS(pack, order) + first;
}
