#include "trace.h"

#define LEAST_SWING 0.1               /* in legs */
#define SMOOTHING_SECONDS (1.0 / 120) /* each way, against the jitter of motion capture */

enum {
    ROUGH_SAMPLES = 60,
    GLANCE_SAMPLES = 15,
    MOST_SMOOTHING_SAMPLES = 6
};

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

bool trace_feet_swing(const struct gait_source *source)
{
    double complex x, z;
    gap_harmonics(source, GLANCE_SAMPLES, &x, &z);
    return hypot(cabs(x), cabs(z)) > LEAST_SWING * source->leg_length;
}

/* Samples are laid from the moment when the feet are furthest apart, not from the first key, so a
 * clip that is shifted measures the same but for the shift. */
void trace_record(const struct gait_source *source, struct trace *trace)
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
void trace_follow_foot(const struct trace *trace, enum side side, struct foot *foot)
{
    double lowest_ankle = INFINITY, lowest_toe = INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        lowest_ankle = fmin(lowest_ankle, trace->samples[i].ankles[side].y);
        lowest_toe = fmin(lowest_toe, trace->samples[i].toes[side].y);
    }
    double smoothing = SMOOTHING_SECONDS / trace->seconds * SAMPLES;
    int reach = (int)fmin(fmax(smoothing, 1), MOST_SMOOTHING_SAMPLES);
    double per_second = SAMPLES / (2 * reach * trace->seconds);
    for (int i = 0; i < SAMPLES; i++) {
        const struct legs *before = &trace->samples[(i + SAMPLES - reach) % SAMPLES];
        const struct legs *after = &trace->samples[(i + reach) % SAMPLES];
        double ankle = trace->samples[i].ankles[side].y - lowest_ankle;
        double toe = trace->samples[i].toes[side].y - lowest_toe;
        foot->heights[i] = fmin(ankle, toe);
        foot->on_toe[i] = toe < ankle;
        foot->ankle_velocities[i] = vector_scale(
            on_ground(vector_subtract(after->ankles[side], before->ankles[side])), per_second);
        foot->toe_velocities[i] = vector_scale(
            on_ground(vector_subtract(after->toes[side], before->toes[side])), per_second);
    }
    foot->lift = range_of(foot->heights);
}

void trace_swing(const struct trace *trace, enum side side, struct vector ahead, struct foot *foot)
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
