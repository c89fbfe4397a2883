#include "easing.h"

#include <string.h>

#include "lib/base/bytes.h"

#define SAMPLE_TICKS (TICKS_PER_SECOND / 60)
#define JUMP_TICKS (TICKS_PER_SECOND / 1000) /* a step takes this long */
#define SHORTEST_EASE (TICKS_PER_SECOND / 9) /* nearer keys were baked, if only at a low rate */
#define USUAL_WEIGHT (1.0 / 3)
#define WEIGHT_UNIT 0.0001
#define LEAST_BITS 0x800000 /* of a normal float; no slope is this steep */

enum {
    SAMPLE_LIMIT = 256,
    SHORT_BITS = 16
};

/* A key's flags. They tell of the way from it to the next key. */
enum {
    STEPPED = 0x2,
    CUBIC = 0x8,
    STEPS_AT_ONCE = 0x100,
    STATES_SLOPES = 0x400,
    FLAT_BESIDE_EQUAL = 0x1000,
    NEVER_OVERSHOOTS = 0x4000,
    WEIGHS_START = 0x1000000,
    WEIGHS_END = 0x2000000
};

/* The numbers that go with the flags. */
enum {
    START_SLOPE,
    END_SLOPE,
    PACKED_WEIGHTS,
    DATA_WIDTH = 4
};

struct style {
    uint32_t flags;
    double start_slope, end_slope;   /* for each tick */
    double start_weight, end_weight; /* the share of the way that each handle spans */
};

/* From FBX 2012 on, a text file gives these floats as the integers of their bits. */
static float float_of(double number, bool is_text)
{
    float value = fabs(number) <= UINT32_MAX ? (float)number : 0;
    if (is_text && fabsf(value) >= LEAST_BITS) {
        uint32_t bits = (uint32_t)(int64_t)number;
        memcpy(&value, &bits, sizeof value);
    }
    return isfinite(value) ? value : 0;
}

static struct style style_of(double flags, const double *data, bool is_text)
{
    struct style style = {fabs(flags) <= UINT32_MAX ? (uint32_t)(int64_t)flags : 0,
                          float_of(data[START_SLOPE], is_text) / TICKS_PER_SECOND,
                          float_of(data[END_SLOPE], is_text) / TICKS_PER_SECOND, USUAL_WEIGHT,
                          USUAL_WEIGHT};
    float packed = float_of(data[PACKED_WEIGHTS], is_text);
    uint32_t weights;
    memcpy(&weights, &packed, sizeof weights);
    if (style.flags & WEIGHS_START)
        style.start_weight = fmin((weights & UINT16_MAX) * WEIGHT_UNIT, 1);
    if (style.flags & WEIGHS_END)
        style.end_weight = fmin((weights >> SHORT_BITS) * WEIGHT_UNIT, 1);
    return style;
}

/* One for each key. The file gives each style once, with the count of keys in a row that have it.
 */
static struct style *read_styles(rm_call *call, const struct record *record, size_t count)
{
    struct array flags = record_array(call, record_child(record, "KeyAttrFlags"));
    struct array data = record_array(call, record_child(record, "KeyAttrDataFloat"));
    struct array runs = record_array(call, record_child(record, "KeyAttrRefCount"));
    if (runs.count != flags.count || data.count != DATA_WIDTH * flags.count)
        rm_fail(call, DAMAGED("a curve's lists of tangents differ in length"));
    struct style *styles = rm_alloc(call, count, sizeof *styles);
    for (size_t run = 0, key = 0; run < runs.count; run++) {
        struct style style =
            style_of(flags.numbers[run], data.numbers + DATA_WIDTH * run, record->is_text);
        for (size_t used = 0; (double)used < runs.numbers[run] && key < count; used++)
            styles[key++] = style;
    }
    return styles;
}

static double slope_between(const struct fbx_curve *curve, size_t from, size_t to)
{
    double ticks = curve->ticks.numbers[to] - curve->ticks.numbers[from];
    return ticks > 0 ? (curve->values.numbers[to] - curve->values.numbers[from]) / ticks : 0;
}

/* An automatic tangent is not stored, but follows from the keys on either side. */
static double slope_at(const struct fbx_curve *curve, size_t key, uint32_t flags, double stated)
{
    if (!(flags & CUBIC) || flags & STATES_SLOPES)
        return stated;
    size_t before = key > 0 ? key - 1 : key, after = key + 1 < curve->ticks.count ? key + 1 : key;
    double into = slope_between(curve, before, key), onward = slope_between(curve, key, after);
    double slope = slope_between(curve, before, after);
    if (flags & NEVER_OVERSHOOTS) {
        double steepest = fmin(fabs(into), fabs(onward)) / USUAL_WEIGHT;
        return into * onward > 0 ? copysign(fmin(fabs(slope), steepest), slope) : 0;
    }
    bool is_beside_equal = before < key && key < after && into * onward == 0;
    return flags & FLAT_BESIDE_EQUAL && is_beside_equal ? 0 : slope;
}

struct keys {
    struct bytes *ticks, *values;
};

static void add_key(struct keys *keys, double tick, double value)
{
    bytes_append(keys->ticks, &tick, sizeof tick);
    bytes_append(keys->values, &value, sizeof value);
}

/* A Bezier curve from 0 to `rise`. Each handle is given from its own end. */
static double bezier(double rise, double start_handle, double end_handle, double share)
{
    double rest = 1 - share;
    return 3 * rest * share * (rest * start_handle + share * (rise - end_handle)) +
           share * share * share * rise;
}

static void add_ease(struct keys *keys, const struct fbx_curve *curve, const struct style *styles,
                     size_t key)
{
    const double *tick = curve->ticks.numbers + key, *value = curve->values.numbers + key;
    const struct style *style = styles + key;
    double length = tick[1] - tick[0], rise = value[1] - value[0];
    double start = style->start_weight * length, end = style->end_weight * length;
    double start_rise = start * slope_at(curve, key, style[0].flags, style->start_slope);
    double end_rise = end * slope_at(curve, key + 1, style[1].flags, style->end_slope);
    bool is_flat = rise == 0 && start_rise == 0 && end_rise == 0;
    if (is_flat || length < SHORTEST_EASE)
        return;
    int samples = (int)fmin(round(length / SAMPLE_TICKS), SAMPLE_LIMIT);
    for (int sample = 1; sample < samples; sample++) {
        double share = (double)sample / samples;
        add_key(keys, tick[0] + bezier(length, start, end, share),
                value[0] + bezier(rise, start_rise, end_rise, share));
    }
}

static void add_step(struct keys *keys, const struct fbx_curve *curve, uint32_t flags, size_t key)
{
    const double *tick = curve->ticks.numbers + key, *value = curve->values.numbers + key;
    if (value[0] == value[1])
        return;
    if (flags & STEPS_AT_ONCE)
        add_key(keys, tick[0] + JUMP_TICKS, value[1]);
    else
        add_key(keys, tick[1] - JUMP_TICKS, value[0]);
}

static bool has_gap_after(const struct fbx_curve *curve, size_t key)
{
    const double *ticks = curve->ticks.numbers;
    return key + 1 < curve->ticks.count && ticks[key + 1] - ticks[key] >= FRAME_TICKS;
}

static struct array array_of(const struct bytes *numbers)
{
    return (struct array){numbers->size / sizeof(double), (double *)numbers->data};
}

void easing_add_keys(rm_call *call, const struct record *record, struct fbx_curve *curve)
{
    bool is_baked = true;
    for (size_t key = 0; key < curve->ticks.count; key++)
        is_baked &= !has_gap_after(curve, key);
    if (is_baked)
        return;
    const struct style *styles = read_styles(call, record, curve->ticks.count);
    struct keys keys = {bytes_new(call), bytes_new(call)};
    for (size_t key = 0; key < curve->ticks.count; key++) {
        add_key(&keys, curve->ticks.numbers[key], curve->values.numbers[key]);
        if (!has_gap_after(curve, key))
            continue;
        if (styles[key].flags & STEPPED)
            add_step(&keys, curve, styles[key].flags, key);
        else if (styles[key].flags & CUBIC)
            add_ease(&keys, curve, styles, key);
    }
    curve->ticks = array_of(keys.ticks);
    curve->values = array_of(keys.values);
}
