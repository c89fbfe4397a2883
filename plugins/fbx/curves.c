#include "curves.h"

#include "easing.h"

double curve_at(const struct fbx_curve *curve, double tick)
{
    const double *ticks = curve->ticks.numbers, *values = curve->values.numbers;
    size_t after = 0;
    for (size_t high = curve->ticks.count; after < high;) {
        size_t middle = after + (high - after) / 2;
        if (ticks[middle] <= tick)
            after = middle + 1;
        else
            high = middle;
    }
    if (after == 0 || after == curve->ticks.count)
        return curve->ticks.count == 0 ? curve->usual : values[after ? after - 1 : 0];
    double share = (tick - ticks[after - 1]) / (ticks[after] - ticks[after - 1]);
    return values[after - 1] + share * (values[after] - values[after - 1]);
}

static void check_curve(rm_call *call, const struct fbx_curve *curve)
{
    if (curve->ticks.count != curve->values.count)
        rm_fail(call, DAMAGED("a curve has %zu times for %zu values"), curve->ticks.count,
                curve->values.count);
    for (size_t key = 0; key < curve->ticks.count; key++) {
        const double *tick = &curve->ticks.numbers[key];
        if (!isfinite(*tick + curve->values.numbers[key]) || (key > 0 && *tick < tick[-1]))
            rm_fail(call, DAMAGED("a curve's keys are out of order, or are no numbers"));
    }
}

struct fbx_curve curve_read(rm_call *call, const struct object *holder, const char *part,
                            double usual)
{
    struct fbx_curve curve = {.usual = property_number(call, holder->record, part, usual)};
    for (const struct link *link = holder->links; link; link = link->next) {
        if (!object_is(link->source, "AnimationCurve") || !text_is(link->property, part))
            continue;
        curve.ticks = record_array(call, record_child(link->source->record, "KeyTime"));
        curve.values = record_array(call, record_child(link->source->record, "KeyValueFloat"));
        check_curve(call, &curve);
        easing_add_keys(call, link->source->record, &curve);
        break;
    }
    curve.least = curve.most = curve_at(&curve, 0);
    for (size_t key = 0; key < curve.values.count; key++) {
        curve.least = fmin(curve.least, curve.values.numbers[key]);
        curve.most = fmax(curve.most, curve.values.numbers[key]);
    }
    return curve;
}
