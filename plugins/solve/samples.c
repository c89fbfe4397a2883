#include "samples.h"

#include <stdlib.h>

#include "lib/base/bytes.h"

#define RATE 100.0            /* samples a second, before any are added */
#define SHARE_BETWEEN 0.25    /* of the tolerance, for what happens between samples */
#define STRANDING 50.0        /* how many times flatter than a bone its parent may be */
#define LEAST_REST_SCALE 1e-3 /* keys multiply it, so it cannot be 0 */
#define REST_DIGITS 1e3       /* a length or an angle at rest is in thousandths */
#define REST_SCALE_DIGITS 1e5
#define SETUP (-1.0) /* a time before every key */

enum {
    STATE_LIMIT = 1 << 22,
    THIRDS = 3,
    SPLITS = 16 /* more than it takes from 1 / RATE to an INSTANT */
};

struct sampler {
    rm_call *call;
    struct samples *samples;
    struct pose pose;
    struct bytes *list;
    struct sample probe;
    struct state *guess;
    double tolerance;
    size_t taken;
};

void state_compose(const struct skeleton *skeleton, struct state *states, int bone)
{
    int carrier = carrier_of(&skeleton->bones[bone]);
    struct matrix own = matrix_of(&states[bone].local);
    states[bone].world = carrier < 0 ? own : matrix_multiply(&states[carrier].world, own);
}

static struct place local_of(struct sampler *sampler, int index)
{
    const struct bone *bone = &sampler->pose.skeleton->bones[index];
    const struct joint *joint = &sampler->pose.joints[index];
    if (!bone->is_solved)
        return joint->local;
    if (carrier_of(bone) < 0)
        return place_of(&joint->world, &joint->keyed);
    const struct matrix *parent = pose_parent(&sampler->pose, index);
    bool *is_stranded = &sampler->samples->is_stranded[index];
    struct matrix inverse;
    if (!matrix_invert(parent, &inverse)) {
        struct matrix reached = matrix_multiply(parent, matrix_of(&joint->local));
        *is_stranded |=
            matrix_gap(&reached, &joint->world, bone->radius) > sampler->tolerance * SHARE_BETWEEN;
        return joint->local;
    }
    struct matrix own = matrix_multiply(&inverse, joint->world);
    struct matrix meant = matrix_of(&joint->local);
    *is_stranded |= matrix_most_stretch(&own) > STRANDING * fmax(1, matrix_most_stretch(&meant));
    return place_of(&own, &joint->keyed);
}

static void solve_into(struct sampler *sampler, double time, struct state *states)
{
    pose_solve(&sampler->pose, time);
    for (int i = 0; i < sampler->pose.skeleton->bone_count; i++) {
        states[i] = (struct state){local_of(sampler, i), sampler->pose.joints[i].world};
        const struct matrix *world = &states[i].world;
        if (!(length_of(world->origin) + matrix_most_stretch(world) < RIG_NUMBER_LIMIT))
            rm_fail(sampler->call,
                    "the bone \"%s\" flies off past 10^9; lower its scales and mixes",
                    sampler->pose.skeleton->bones[i].name);
    }
}

static struct state *new_states(struct sampler *sampler)
{
    size_t count = (size_t)sampler->pose.skeleton->bone_count;
    sampler->taken += count;
    if (sampler->taken > STATE_LIMIT)
        rm_fail(sampler->call,
                "the clip \"%s\" moves too abruptly for too long to be solved; split it",
                sampler->pose.skeleton->clip);
    return rm_alloc(sampler->call, count, sizeof(struct state));
}

static void find_rest(struct sampler *sampler)
{
    const struct skeleton *skeleton = sampler->pose.skeleton;
    solve_into(sampler, SETUP, sampler->guess);
    for (int i = 0; i < skeleton->bone_count; i++) {
        for (int j = 0; j < PROPERTIES; j++) {
            double given = skeleton->bones[i].properties[j].rest;
            double digits = is_scale(j) ? REST_SCALE_DIGITS : REST_DIGITS;
            double solved = round(sampler->guess[i].local.of[j] * digits) / digits + 0.0;
            if (fabs(solved - given) * digits < 1)
                solved = given;
            if (skeleton->bones[i].is_solved && is_scale(j) && fabs(solved) < LEAST_REST_SCALE)
                solved = LEAST_REST_SCALE * sign_of(solved);
            sampler->samples->rest[i].of[j] = solved;
        }
    }
}

/* Adds whole turns to the angles of solved bones, to bring them nearest to those of `near`. */
static void unwind(const struct skeleton *skeleton, struct state *states, const struct state *near)
{
    for (int i = 0; i < skeleton->bone_count; i++) {
        for (int j = 0; skeleton->bones[i].is_solved && j < PROPERTIES; j++) {
            double *angle = &states[i].local.of[j], from = near[i].local.of[j];
            if (is_angle(j))
                *angle = from + shortest(*angle - from);
        }
    }
}

static struct sample last_sample(const struct sampler *sampler)
{
    return ((const struct sample *)(sampler->list->data + sampler->list->size))[-1];
}

/* Whether solved bones that went straight from `from` to `to` would be near enough at `middle`. */
static bool is_straight(struct sampler *sampler, struct sample from, struct sample middle,
                        struct sample to)
{
    const struct skeleton *skeleton = sampler->pose.skeleton;
    double share = (middle.time - from.time) / (to.time - from.time);
    for (int i = 0; i < skeleton->bone_count; i++) {
        struct state *guess = &sampler->guess[i];
        guess->local = middle.states[i].local;
        for (int j = 0; skeleton->bones[i].is_solved && j < PROPERTIES; j++)
            guess->local.of[j] = mixed(from.states[i].local.of[j], to.states[i].local.of[j], share);
        state_compose(skeleton, sampler->guess, i);
        if (sampler->samples->is_stranded[i]) /* these samples will be thrown away */
            guess->world = middle.states[i].world;
        double gap = matrix_gap(&guess->world, &middle.states[i].world, skeleton->bones[i].radius);
        if (gap > sampler->tolerance * SHARE_BETWEEN)
            return false;
    }
    return true;
}

/* Looks for a time between two samples at which a straight piece would be too far off, and leaves
 * it in `probe`. One look in the middle would miss an S. */
static bool finds_bend(struct sampler *sampler, struct sample from, struct sample to)
{
    const double ticks = 1 / INSTANT;
    struct sample *probe = &sampler->probe;
    for (int third = 1; third < THIRDS && !is_instant(to.time - from.time); third++) {
        probe->time = round(mixed(from.time, to.time, (double)third / THIRDS) * ticks) / ticks;
        if ((float)probe->time <= (float)from.time || (float)probe->time >= (float)to.time)
            continue;
        solve_into(sampler, probe->time, probe->states);
        if (!is_straight(sampler, from, *probe, to))
            return true;
    }
    return false;
}

/* Adds a sample at `time`, after as many as it takes to get there in straight pieces. */
static void advance(struct sampler *sampler, double time)
{
    struct sample ahead[SPLITS] = {{time, new_states(sampler)}};
    solve_into(sampler, time, ahead[0].states);
    for (int top = 0; top >= 0;) {
        struct sample from = last_sample(sampler), to = ahead[top];
        unwind(sampler->pose.skeleton, to.states, from.states);
        if (top + 1 < SPLITS && finds_bend(sampler, from, to)) {
            ahead[++top] = sampler->probe;
            sampler->probe.states = new_states(sampler);
        } else {
            bytes_append(sampler->list, &to, sizeof to);
            top--;
        }
    }
}

/* Angles begin nearest to what the bone's own keys would make of the new rest pose. */
static void begin(struct sampler *sampler)
{
    const struct skeleton *skeleton = sampler->pose.skeleton;
    struct sample first = {0, new_states(sampler)};
    solve_into(sampler, 0, first.states);
    for (int i = 0; i < skeleton->bone_count; i++) {
        for (int j = 0; j < PROPERTIES; j++)
            sampler->guess[i].local.of[j] = property_at(j, sampler->samples->rest[i].of[j],
                                                        skeleton->bones[i].properties[j].line, 0);
    }
    unwind(skeleton, first.states, sampler->guess);
    bytes_append(sampler->list, &first, sizeof first);
}

static int compare_times(const void *left, const void *right)
{
    double first = *(const double *)left, second = *(const double *)right;
    return (first > second) - (first < second);
}

/* Evenly spaced, and wherever a key is. */
static struct bytes *first_times(const struct sampler *sampler)
{
    const struct skeleton *skeleton = sampler->pose.skeleton;
    struct bytes *times = skeleton->key_times;
    double count = ceil(skeleton->duration * RATE);
    if (count * skeleton->bone_count > STATE_LIMIT / 2.0)
        rm_fail(sampler->call,
                "the clip \"%s\" lasts %g s, and with constraints on %d bones the limit is %.0f s; "
                "split it",
                skeleton->clip, skeleton->duration, skeleton->bone_count,
                floor(STATE_LIMIT / 2.0 / RATE / skeleton->bone_count));
    double before_end = skeleton->duration - INSTANT;
    for (int i = 1; i < count; i++)
        bytes_append(times, &(double){fmin(i / RATE, skeleton->duration)}, sizeof(double));
    bytes_append(times, &before_end, sizeof before_end);
    bytes_append(times, &skeleton->duration, sizeof skeleton->duration);
    qsort(times->data, times->size / sizeof(double), sizeof(double), compare_times);
    return times;
}

struct samples samples_take(rm_call *call, const struct skeleton *skeleton, double tolerance)
{
    size_t count = (size_t)skeleton->bone_count;
    struct samples samples = {.skeleton = skeleton,
                              .rest = rm_alloc(call, count, sizeof *samples.rest),
                              .is_stranded = rm_alloc(call, count, sizeof *samples.is_stranded)};
    struct sampler sampler = {.call = call,
                              .samples = &samples,
                              .pose = {skeleton, rm_alloc(call, count, sizeof(struct joint))},
                              .list = bytes_new(call),
                              .guess = rm_alloc(call, count, sizeof *sampler.guess),
                              .tolerance = tolerance};
    const struct bytes *times = first_times(&sampler);
    sampler.probe.states = new_states(&sampler);
    find_rest(&sampler);
    begin(&sampler);
    for (size_t i = 0; i < times->size / sizeof(double); i++) {
        double time = ((const double *)times->data)[i];
        if ((float)time > (float)last_sample(&sampler).time)
            advance(&sampler, time);
    }
    samples.list = (struct sample *)sampler.list->data;
    samples.count = sampler.list->size / sizeof *samples.list;
    return samples;
}
