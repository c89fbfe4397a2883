#include "lines.h"

#include <curves.h>

#include "plane.h"

#define DECIMAL 10.0

static double number_of(rm_call *call, rm_value value)
{
    return rm_number_in(call, value, -RIG_NUMBER_LIMIT, RIG_NUMBER_LIMIT, "a number of a key");
}

static struct knot knot_of(rm_call *call, rm_value key)
{
    return (struct knot){number_of(call, rm_get(key, "time")),
                         number_of(call, rm_get(key, "value")),
                         rm_get(key, "curve").type == RM_STRING};
}

static void add_curve(rm_call *call, struct line *line, rm_value handles, struct knot to)
{
    struct knot from = line->knots[line->count - 1];
    const rig_key_row ends[] = {{(float)from.time, (float)from.value},
                                {(float)to.time, (float)to.value}};
    const rig_curve_row curve = {
        (float)number_of(call, rm_item(handles, 0)), (float)number_of(call, rm_item(handles, 1)),
        (float)number_of(call, rm_item(handles, 2)), (float)number_of(call, rm_item(handles, 3))};
    rig_curve_point points[RIG_CURVE_PIECES - 1];
    rig_follow_curve(ends, &curve, points);
    for (int i = 0; i < RIG_CURVE_PIECES - 1; i++)
        line->knots[line->count++] = (struct knot){points[i].time, points[i].value, false};
}

struct line line_read(rm_call *call, rm_value keys)
{
    size_t room = 0;
    for (size_t i = 0; i < rm_count(keys); i++)
        room += rm_get(rm_item(keys, i), "curve").type == RM_TABLE ? RIG_CURVE_PIECES : 1;
    struct line line = {rm_alloc(call, room, sizeof *line.knots), 0};
    for (size_t i = 0; i < rm_count(keys); i++) {
        rm_value key = rm_item(keys, i), handles = rm_get(key, "curve");
        line.knots[line.count++] = knot_of(call, key);
        if (handles.type == RM_TABLE && i + 1 < rm_count(keys))
            add_curve(call, &line, handles, knot_of(call, rm_item(keys, i + 1)));
    }
    return line;
}

rm_value line_write(rm_call *call, struct line line)
{
    rm_value keys = rm_new_table(call);
    for (size_t i = 0; i < line.count; i++) {
        rm_value key = rm_new_table(call);
        if (line.knots[i].holds)
            rm_set(call, key, "curve", rm_string("step"));
        rm_set(call, key, "time", rm_number(line.knots[i].time));
        rm_set(call, key, "value", rm_number(line.knots[i].value));
        rm_push(call, keys, key);
    }
    return keys;
}

double line_at(struct line line, double time, double rest)
{
    size_t begun = 0;
    for (size_t end = line.count; begun < end;) {
        size_t middle = begun + (end - begun) / 2;
        if ((float)line.knots[middle].time <= (float)time)
            begun = middle + 1;
        else
            end = middle;
    }
    if (begun == 0)
        return rest;
    const struct knot *knot = &line.knots[begun - 1];
    if (begun == line.count || knot->holds)
        return knot->value;
    return mixed(knot->value, knot[1].value, (time - knot->time) / (knot[1].time - knot->time));
}

static double rounded(double value, double scale)
{
    return round(value * scale) / scale + 0.0; /* the sum turns -0 into 0 */
}

/* The last knot to which a straight piece from `start` passes near all on the way. */
static size_t furthest(struct line line, size_t start, double tolerance, double scale)
{
    double value = rounded(line.knots[start].value, scale), low = -INFINITY, high = INFINITY;
    size_t best = start + 1;
    for (size_t i = start + 1; i < line.count && low <= high; i++) {
        double span = line.knots[i].time - line.knots[start].time;
        double slope = (rounded(line.knots[i].value, scale) - value) / span;
        if (slope >= low && slope <= high)
            best = i;
        low = fmax(low, (line.knots[i].value - tolerance - value) / span);
        high = fmin(high, (line.knots[i].value + tolerance - value) / span);
    }
    return best;
}

void line_thin(struct line *line, double tolerance)
{
    /* Rounding takes at most a quarter of the tolerance. */
    double scale = pow(DECIMAL, fmax(0, ceil(log10(2 / tolerance))));
    size_t kept = 0;
    for (size_t start = 0, next; start < line->count; start = next) {
        struct knot knot = line->knots[start];
        next = furthest(*line, start, tolerance, scale);
        knot.value = rounded(knot.value, scale);
        knot.holds = next == start + 1 && next < line->count &&
                     is_instant(line->knots[next].time - knot.time);
        line->knots[kept++] = knot;
    }
    line->count = kept;
}
