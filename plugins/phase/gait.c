#include "gait.h"

#include <complex.h>

/* Lengths are in legs, and speeds in the body's own speed. */
#define LEAST_SWING 0.1               /* below it there is no gait to look for */
#define PLANTED_LIFT 0.3              /* a planted foot is below this share of its lift... */
#define PLANTED_SLIDE 0.5             /* ...and slides slower than this */
#define FIRM_LIFT 0.1                 /* below this share, a hitch does not end a stance */
#define AGREEMENT 0.15                /* velocities this close are the same vote */
#define SMOOTHING_SECONDS (1.0 / 120) /* each way, against the jitter of motion capture */

enum {
    SAMPLES = 240,
    ROUGH_SAMPLES = 60,
    CURVE_SAMPLES = 120,
    HITCH_SAMPLES = 5 /* each way: a hitch is a slide of about one key */
};

/* One cycle with its travel taken out. Sample 0 is at the phase `anchor`. */
struct trace {
    struct legs samples[SAMPLES];
    struct vector travel;
    double anchor, seconds, leg_length;
};

struct foot {
    double heights[SAMPLES], lift;
    struct vector ankle_velocities[SAMPLES], toe_velocities[SAMPLES];
    bool on_toe[SAMPLES];
    double along[SAMPLES], swing_along, swing_across;
    double complex harmonic; /* of `along` */
    double plant, stance;    /* in samples */
    bool slides;
};

struct vote {
    struct vector velocity;
    double share;
};

double fraction_of(double number)
{
    double fraction = number - floor(number);
    return fraction < 1 ? fraction : 0;
}

double heading_of(struct vector direction)
{
    return atan2(direction.x, direction.z) * DEGREES_PER_RADIAN;
}

static struct vector level(struct vector vector)
{
    return (struct vector){vector.x, 0, vector.z};
}

static double range_of(const double *values)
{
    double low = values[0], high = values[0];
    for (int i = 1; i < SAMPLES; i++) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    return high - low;
}

/* Its modulus is the wave's amplitude, and its argument the phase of the crest. */
static double complex first_harmonic(const double *values, int count)
{
    double complex sum = 0, spin = 1, step = cexp(I * TURN / count);
    for (int i = 0; i < count; i++) {
        sum += values[i] * spin;
        spin *= step;
    }
    return 2 * sum / count;
}

/* How the gap between the ankles swings, in x and in z. */
static void gap_harmonics(const struct gait_source *source, int count, double complex *x,
                          double complex *z)
{
    double xs[SAMPLES], zs[SAMPLES];
    for (int i = 0; i < count; i++) {
        struct legs legs;
        source->pose(source->context, (double)i / count, &legs);
        xs[i] = legs.ankles[LEFT].x - legs.ankles[RIGHT].x;
        zs[i] = legs.ankles[LEFT].z - legs.ankles[RIGHT].z;
    }
    *x = first_harmonic(xs, count);
    *z = first_harmonic(zs, count);
}

double gait_swing_axis(const struct gait_source *source)
{
    double complex x, z;
    gap_harmonics(source, ROUGH_SAMPLES, &x, &z);
    double spread = creal(z * conj(z)) - creal(x * conj(x));
    return atan2(2 * creal(x * conj(z)), spread) / 2 * DEGREES_PER_RADIAN;
}

static bool feet_swing(const struct gait_source *source)
{
    double complex x, z;
    gap_harmonics(source, ROUGH_SAMPLES / 4, &x, &z);
    return hypot(cabs(x), cabs(z)) > LEAST_SWING * source->leg_length;
}

/* Samples are laid from the moment when the feet are furthest apart, not from the first key, so a
 * clip that is shifted measures the same but for the shift. */
static void record(const struct gait_source *source, struct trace *trace)
{
    double complex x, z;
    gap_harmonics(source, SAMPLES, &x, &z);
    trace->anchor = fraction_of(carg(x * x + z * z) / 2 / TURN);
    for (int i = 0; i < SAMPLES; i++) {
        double phase = fraction_of(trace->anchor + (double)i / SAMPLES);
        struct vector covered = vector_scale(trace->travel, phase);
        struct legs *legs = &trace->samples[i];
        source->pose(source->context, phase, legs);
        legs->hips = vector_subtract(legs->hips, covered);
        for (enum side side = LEFT; side < SIDES; side++) {
            legs->ankles[side] = vector_subtract(legs->ankles[side], covered);
            legs->toes[side] = vector_subtract(legs->toes[side], covered);
        }
    }
}

/* A foot is as high as the lower of its ankle and its toe, each from its own lowest point. */
static void follow_foot(const struct trace *trace, enum side side, struct foot *foot)
{
    double lowest_ankle = INFINITY, lowest_toe = INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        lowest_ankle = fmin(lowest_ankle, trace->samples[i].ankles[side].y);
        lowest_toe = fmin(lowest_toe, trace->samples[i].toes[side].y);
    }
    int reach = (int)fmin(fmax(SMOOTHING_SECONDS / trace->seconds * SAMPLES, 1), SAMPLES / 40.0);
    double per_second = SAMPLES / (2 * reach * trace->seconds);
    for (int i = 0; i < SAMPLES; i++) {
        const struct legs *before = &trace->samples[(i + SAMPLES - reach) % SAMPLES];
        const struct legs *after = &trace->samples[(i + reach) % SAMPLES];
        double ankle = trace->samples[i].ankles[side].y - lowest_ankle;
        double toe = trace->samples[i].toes[side].y - lowest_toe;
        foot->heights[i] = fmin(ankle, toe);
        foot->on_toe[i] = toe < ankle;
        foot->ankle_velocities[i] = vector_scale(
            level(vector_subtract(after->ankles[side], before->ankles[side])), per_second);
        foot->toe_velocities[i] =
            vector_scale(level(vector_subtract(after->toes[side], before->toes[side])), per_second);
    }
    foot->lift = range_of(foot->heights);
}

/* Each sample of the foot that bears the weight is a vote for the body's velocity. */
static int gather_votes(const struct foot *feet, struct vector *votes)
{
    int count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const struct foot *foot = &feet[feet[RIGHT].heights[i] < feet[LEFT].heights[i]];
        struct vector velocity =
            foot->on_toe[i] ? foot->toe_velocities[i] : foot->ankle_velocities[i];
        if (foot->heights[i] <= PLANTED_LIFT * foot->lift)
            votes[count++] = vector_scale(velocity, -1);
    }
    return count;
}

/* The mean of the votes near a velocity, with the nearest counting most. */
static struct vote support_for(struct vector velocity, double distance, const struct vector *votes,
                               int count)
{
    double reach = distance * distance, total = 0;
    struct vector sum = {0};
    for (int i = 0; i < count; i++) {
        struct vector apart = vector_subtract(votes[i], velocity);
        if (vector_dot(apart, apart) < reach) {
            double weight = 1 - vector_dot(apart, apart) / reach;
            sum = vector_add(sum, vector_scale(votes[i], weight));
            total += weight;
        }
    }
    return (struct vote){total > 0 ? vector_scale(sum, 1 / total) : velocity, total / count};
}

/* The mode, not the median: a foot that rolls, lands and lifts spends long at other speeds. */
static struct vote agreed_velocity(const struct foot *feet)
{
    struct vector votes[SAMPLES];
    int count = gather_votes(feet, votes);
    struct vote best = {0};
    double mean_speed = 0;
    for (int i = 0; i < count; i++)
        mean_speed += vector_length(votes[i]) / count;
    for (int i = 0; i < count; i++) {
        struct vote vote = support_for(votes[i], AGREEMENT * mean_speed, votes, count);
        if (vote.share > best.share)
            best = vote;
    }
    return best;
}

static void measure_swing(const struct trace *trace, enum side side, struct vector ahead,
                          struct foot *foot)
{
    double across[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        struct vector ankle = trace->samples[i].ankles[side];
        foot->along[i] = vector_dot(ankle, ahead);
        across[i] = ankle.x * ahead.z - ankle.z * ahead.x;
    }
    foot->swing_along = range_of(foot->along);
    foot->swing_across = range_of(across);
    foot->harmonic = first_harmonic(foot->along, SAMPLES);
}

/* Finds the longest stretch in which the margin is above zero, to a fraction of a sample. */
static bool find_stance(const double *margins, struct foot *foot)
{
    foot->stance = 0;
    for (int start = 0; start < SAMPLES; start++) {
        double before = margins[(start + SAMPLES - 1) % SAMPLES];
        if (!(before <= 0 && margins[start] > 0))
            continue;
        int end = start;
        while (margins[(end + 1) % SAMPLES] > 0)
            end++;
        double last = margins[end % SAMPLES], after = margins[(end + 1) % SAMPLES];
        double plant = start - margins[start] / (margins[start] - before);
        double stance = end + last / (last - after) - plant;
        if (stance > foot->stance) {
            foot->plant = plant;
            foot->stance = stance;
        }
    }
    return foot->stance > 0;
}

/* Replaces each value by the greatest or the least of those around it. */
static void spread(double *values, double (*choose)(double, double))
{
    double old[SAMPLES];
    memcpy(old, values, sizeof old);
    for (int i = 0; i < SAMPLES; i++) {
        for (int near = i - HITCH_SAMPLES; near <= i + HITCH_SAMPLES; near++)
            values[i] = choose(values[i], old[(near + SAMPLES) % SAMPLES]);
    }
}

/* By height and slide together; by height alone for a foot that never stops sliding. */
static void measure_stance(struct vector velocity, struct foot *foot)
{
    double by_height[SAMPLES], by_both[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double slide = fmin(vector_length(vector_add(foot->ankle_velocities[i], velocity)),
                            vector_length(vector_add(foot->toe_velocities[i], velocity)));
        by_height[i] = PLANTED_LIFT - foot->heights[i] / foot->lift;
        by_both[i] = PLANTED_SLIDE - slide / vector_length(velocity);
    }
    double bridged[SAMPLES];
    memcpy(bridged, by_both, sizeof bridged);
    spread(bridged, fmax); /* the two together fill in short dips, and leave edges where they are */
    spread(bridged, fmin);
    for (int i = 0; i < SAMPLES; i++) {
        bool is_firm = foot->heights[i] < FIRM_LIFT * foot->lift;
        by_both[i] = fmin(is_firm ? bridged[i] : by_both[i], by_height[i]);
    }
    foot->slides = !find_stance(by_both, foot);
    if (foot->slides)
        find_stance(by_height, foot);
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
    rm_set(call, result, "by_harmonic", rm_number(fraction_of(crest + 0.25)));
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
    double travel = vector_distance(level(first), level(last));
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
    if (!(source->seconds > 0 && source->leg_length > 0) || !feet_swing(source))
        return false;

    struct trace *trace = rm_alloc(call, 1, sizeof *trace);
    struct foot *feet = rm_alloc(call, SIDES, sizeof *feet);
    trace->travel = travel;
    trace->seconds = source->seconds;
    trace->leg_length = source->leg_length;
    record(source, trace);
    for (enum side side = LEFT; side < SIDES; side++)
        follow_foot(trace, side, &feet[side]);
    struct vote vote = agreed_velocity(feet);
    struct vector velocity =
        in_place ? vote.velocity : vector_scale(level(travel), 1 / source->seconds);
    for (enum side side = LEFT; side < SIDES; side++) {
        measure_swing(trace, side, vector_unit(velocity), &feet[side]);
        measure_stance(velocity, &feet[side]);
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
