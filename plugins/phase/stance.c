#include "stance.h"

/* Speeds are in the body's own speed. */
#define PLANTED_LIFT 0.3  /* a planted foot is below this share of its lift... */
#define PLANTED_SLIDE 0.5 /* ...and slides slower than this */
#define FIRM_LIFT 0.1     /* below this share, a hitch does not end a stance */
#define SOFTNESS 0.5      /* contact fades over this share of each limit, to either side */
#define AGREEMENT 0.15    /* velocities this close are the same vote */

enum {
    HITCH_SAMPLES = 5 /* each way: a hitch is a slide of about one key */
};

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
struct vote stance_velocity(const struct foot *feet)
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

/* Finds the longest stretch in which the margin is above zero, to a fraction of a sample. */
static bool find_longest(const double *margins, struct foot *foot)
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

/* A second witness, which finds no edges and no longest stretch: every sample of the cycle counts,
 * by how low and how still the foot is. The margins are those of stance_find. */
static double complex centre_of_contact(const double *low, const double *still, bool slides)
{
    double complex sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double weight = ramp(low[i] / PLANTED_LIFT, -SOFTNESS, SOFTNESS);
        if (!slides)
            weight *= ramp(still[i] / PLANTED_SLIDE, -SOFTNESS, SOFTNESS);
        sum += weight * cexp(I * TURN * i / SAMPLES);
    }
    return sum;
}

/* By height and slide together; by height alone for a foot that never stops sliding. */
void stance_find(struct vector velocity, struct foot *foot)
{
    double by_height[SAMPLES], by_slide[SAMPLES], by_both[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double slide = fmin(vector_length(vector_add(foot->ankle_velocities[i], velocity)),
                            vector_length(vector_add(foot->toe_velocities[i], velocity)));
        by_height[i] = PLANTED_LIFT - foot->heights[i] / foot->lift;
        by_slide[i] = PLANTED_SLIDE - slide / vector_length(velocity);
    }
    double bridged[SAMPLES];
    memcpy(bridged, by_slide, sizeof bridged);
    spread(bridged, fmax); /* the two together fill in short dips, and leave edges where they are */
    spread(bridged, fmin);
    for (int i = 0; i < SAMPLES; i++) {
        bool is_firm = foot->heights[i] < FIRM_LIFT * foot->lift;
        by_both[i] = fmin(is_firm ? bridged[i] : by_slide[i], by_height[i]);
    }
    foot->slides = !find_longest(by_both, foot);
    if (foot->slides)
        find_longest(by_height, foot);
    foot->contact = centre_of_contact(by_height, by_slide, foot->slides);
}
