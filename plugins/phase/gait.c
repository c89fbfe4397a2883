/* Judges whether a traced cycle is a gait, and says what was measured. */
#include "gait.h"

#include "stance.h"

#define QUARTER_CYCLE 0.25

enum {
    CURVE_SAMPLES = 120
};

double heading_of(struct vector direction)
{
    return atan2(direction.x, direction.z) * DEGREES_PER_RADIAN;
}

double ramp(double value, double none, double full)
{
    return value > none ? fmin((value - none) / (full - none), 1) : 0;
}

/* How much of the swing of the gap between the feet is one plain wave. */
static double regularity(const struct foot *feet)
{
    double sum = 0, squares = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double gap = feet[LEFT].along[i] - feet[RIGHT].along[i];
        sum += gap;
        squares += gap * gap;
    }
    double amplitude = cabs(feet[LEFT].harmonic - feet[RIGHT].harmonic);
    return amplitude * amplitude / 2 / (squares / SAMPLES - pow(sum / SAMPLES, 2));
}

static double hip_height(const struct trace *trace)
{
    double sum = 0;
    for (const struct legs *legs = trace->samples; legs < trace->samples + SAMPLES; legs++)
        sum += legs->hips.y - fmin(legs->ankles[LEFT].y, legs->ankles[RIGHT].y);
    return sum / SAMPLES;
}

/* A gait has every one of these signs, so the weakest decides. */
static double confidence_in(const struct trace *trace, const struct foot *feet, double agreement,
                            double speed)
{
    const struct foot *left = &feet[LEFT], *right = &feet[RIGHT];
    double leg = trace->leg_length, wider = fmax(left->swing_along, right->swing_along);
    double narrower = fmin(left->swing_along, right->swing_along);
    double opposition = -cos(carg(left->harmonic) - carg(right->harmonic));
    double longer_stance = fmax(left->stance, right->stance);
    double shorter_stance = fmin(left->stance, right->stance) / longer_stance;
    const double signs[] = {
        ramp(narrower / leg, 0.1, 0.3),                     /* both feet swing... */
        ramp(narrower / wider, 0.4, 0.7),                   /* ...about as far... */
        ramp(opposition, -0.3, 0.5),                        /* ...in turn... */
        ramp(regularity(feet), 0.6, 0.85),                  /* ...once a cycle */
        ramp(fmin(left->lift, right->lift) / leg, 0, 0.02), /* both leave the ground... */
        ramp(1 - longer_stance / SAMPLES, 0.1, 0.2),        /* ...for longer than in a lunge... */
        ramp(shorter_stance, 0.25, 0.55),                   /* ...and take like turns on it */
        ramp(hip_height(trace) / leg, 0.2, 0.4),            /* the body stands on them */
        ramp(agreement, 0.05, 0.25),                        /* they agree on a velocity... */
        ramp(speed * trace->seconds / wider, 0.7, 1.2),     /* ...that covers their swing */
    };
    double confidence = 1;
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        confidence = fmin(confidence, signs[i]);
    return confidence;
}

/* From phase 0, whatever the anchor. */
static rm_value curve_of(rm_call *call, const struct trace *trace, const double *values)
{
    rm_value curve = rm_new_table(call);
    for (int i = 0; i < CURVE_SAMPLES; i++) {
        double place = fraction_of((double)i / CURVE_SAMPLES - trace->anchor) * SAMPLES;
        double from = values[(int)place % SAMPLES], to = values[((int)place + 1) % SAMPLES];
        rm_push(call, curve, rm_number(from + fraction_of(place) * (to - from)));
    }
    return curve;
}

static rm_value describe_foot(rm_call *call, const struct trace *trace, const struct foot *foot)
{
    double plant = trace->anchor + foot->plant / SAMPLES, stance = foot->stance / SAMPLES;
    double crest = trace->anchor + carg(foot->harmonic) / TURN;
    rm_value result = rm_new_table(call);
    rm_set(call, result, "plant", rm_number(fraction_of(plant)));
    rm_set(call, result, "stance", rm_number(stance));
    rm_set(call, result, "mid_stance", rm_number(fraction_of(plant + stance / 2)));
    /* A quarter of a cycle after it is furthest ahead, the foot passes under the body. */
    rm_set(call, result, "by_harmonic", rm_number(fraction_of(crest + QUARTER_CYCLE)));
    rm_set(call, result, "by_contact",
           rm_number(fraction_of(trace->anchor + carg(foot->contact) / TURN)));
    rm_set(call, result, "slides", rm_boolean(foot->slides));
    rm_set(call, result, "height", curve_of(call, trace, foot->heights));
    rm_set(call, result, "along", curve_of(call, trace, foot->along));
    return result;
}

static void describe(rm_call *call, const struct trace *trace, const struct foot *feet,
                     struct vector velocity, rm_value result)
{
    rm_set(call, result, "left", describe_foot(call, trace, &feet[LEFT]));
    rm_set(call, result, "right", describe_foot(call, trace, &feet[RIGHT]));
    rm_set(call, result, "speed", rm_number(vector_length(velocity)));
    rm_set(call, result, "heading_deg", rm_number(heading_of(velocity)));
    rm_set(call, result, "swing_along",
           rm_number((feet[LEFT].swing_along + feet[RIGHT].swing_along) / 2));
    rm_set(call, result, "swing_across",
           rm_number((feet[LEFT].swing_across + feet[RIGHT].swing_across) / 2));
}

void gait_rule_out(rm_call *call, struct vector first, struct vector last, double leg_length,
                   rm_value result)
{
    double travel = vector_distance(on_ground(first), on_ground(last));
    rm_set(call, result, "in_place", rm_boolean(travel <= LEAST_TRAVEL * leg_length));
    rm_set(call, result, "confidence", rm_number(0));
}

bool gait_measure(rm_call *call, const struct gait_source *source, rm_value result)
{
    struct legs first, last;
    source->pose(source->context, 0, &first);
    source->pose(source->context, 1, &last);
    struct vector travel = vector_subtract(last.hips, first.hips);
    gait_rule_out(call, first.hips, last.hips, source->leg_length, result);
    bool in_place = rm_get(result, "in_place").boolean;
    if (!(source->seconds > 0 && source->leg_length > 0) || !trace_feet_swing(source))
        return false;

    struct trace *trace = rm_alloc(call, 1, sizeof *trace);
    struct foot *feet = rm_alloc(call, SIDES, sizeof *feet);
    trace->travel = travel;
    trace->seconds = source->seconds;
    trace->leg_length = source->leg_length;
    trace_record(source, trace);
    for (enum side side = LEFT; side < SIDES; side++)
        trace_follow_foot(trace, side, &feet[side]);
    struct vote vote = stance_velocity(feet);
    struct vector velocity =
        in_place ? vote.velocity : vector_scale(on_ground(travel), 1 / source->seconds);
    for (enum side side = LEFT; side < SIDES; side++) {
        trace_swing(trace, side, vector_unit(velocity), &feet[side]);
        stance_find(velocity, &feet[side]);
    }

    double confidence =
        confidence_in(trace, feet, in_place ? vote.share : 1, vector_length(velocity));
    rm_set(call, result, "confidence", rm_number(confidence));
    if (confidence < LEAST_CONFIDENCE)
        return false;
    rm_set(call, result, "speed_by_feet", rm_number(vector_length(vote.velocity)));
    describe(call, trace, feet, velocity, result);
    return true;
}
