/* The runtime's curves, for keys in Lua: { time, value, curve = { time, value, time, value } }. */
#include <curves.h>

#include "lib/base/numbers.h"
#include "steps.h"

enum {
    BISECTIONS = 40,
    CONTROLS = 4, /* a curve's ends, and between them its two handles */
    HALVED = 5    /* the inner controls of two halves; the middle one is where they meet */
};

struct curve {
    double times[CONTROLS], values[CONTROLS];
};

static double number_of(rm_call *call, rm_value value)
{
    return rm_expect(call, value, RM_NUMBER, "a number of a key").number;
}

static struct curve curve_between(rm_call *call, rm_value key, rm_value following)
{
    rm_value handles = rm_get(key, "curve");
    const rm_value times[] = {rm_get(key, "time"), rm_item(handles, 0), rm_item(handles, 2),
                              rm_get(following, "time")};
    const rm_value values[] = {rm_get(key, "value"), rm_item(handles, 1), rm_item(handles, 3),
                               rm_get(following, "value")};
    struct curve curve;
    for (int i = 0; i < CONTROLS; i++) {
        curve.times[i] = number_of(call, times[i]);
        curve.values[i] = number_of(call, values[i]);
    }
    return curve;
}

static rm_value new_key(rm_call *call, rm_value time, rm_value value)
{
    rm_value key = rm_new_table(call);
    rm_set(call, key, "time", time);
    rm_set(call, key, "value", value);
    return key;
}

rm_value pack_follow_curve(rm_call *call, const rm_value *arguments)
{
    struct curve curve = curve_between(call, arguments[0], arguments[1]);
    const rig_key_row ends[] = {{(float)curve.times[0], (float)curve.values[0]},
                                {(float)curve.times[3], (float)curve.values[3]}};
    const rig_curve_row handles = {(float)curve.times[1], (float)curve.values[1],
                                   (float)curve.times[2], (float)curve.values[2]};
    rig_curve_point points[RIG_CURVE_PIECES - 1];
    rig_follow_curve(ends, &handles, points);
    rm_value keys = rm_new_table(call);
    for (int i = 0; i < RIG_CURVE_PIECES - 1; i++)
        rm_push(
            call, keys,
            new_key(call, numbers_from_float(points[i].time), numbers_from_float(points[i].value)));
    return keys;
}

static double parameter_at(const double times[CONTROLS], double time)
{
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (rig_bezier(times[0], times[1], times[2], times[3], middle) < time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static double mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* De Casteljau's construction, on one axis. */
static void halve(const double whole[CONTROLS], double t, double inner[HALVED])
{
    double middle = mix(whole[1], whole[2], t);
    inner[0] = mix(whole[0], whole[1], t);
    inner[4] = mix(whole[2], whole[3], t);
    inner[1] = mix(inner[0], middle, t);
    inner[3] = mix(middle, inner[4], t);
    inner[2] = mix(inner[1], inner[3], t);
}

static rm_value with_handles(rm_call *call, rm_value key, const double *times, const double *values)
{
    rm_value handles = rm_new_table(call);
    for (int i = 0; i < 2; i++) {
        rm_push(call, handles, rm_number(times[i]));
        rm_push(call, handles, rm_number(values[i]));
    }
    rm_set(call, key, "curve", handles);
    return key;
}

rm_value pack_split_curve(rm_call *call, const rm_value *arguments)
{
    struct curve curve = curve_between(call, arguments[0], arguments[1]);
    double t = parameter_at(curve.times, arguments[2].number), times[HALVED], values[HALVED];
    halve(curve.times, t, times);
    halve(curve.values, t, values);
    rm_value before = new_key(call, rm_number(curve.times[0]), rm_number(curve.values[0]));
    rm_value after = new_key(call, arguments[2], rm_number(values[2]));
    rm_value keys = rm_new_table(call);
    rm_push(call, keys, with_handles(call, before, times, values));
    rm_push(call, keys, with_handles(call, after, times + 3, values + 3));
    return keys;
}
