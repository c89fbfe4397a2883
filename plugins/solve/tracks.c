/* Errors add up along a limb, but seldom all one way. So each bone is first allowed much of the
 * tolerance; the result is posed, and bones above one that is too far off are fitted more closely.
 */
#include "tracks.h"

#define FIRST_SHARE 0.6
#define TIGHTENING 0.7
#define SHARE_AT_SAMPLES 0.75 /* of the tolerance; the rest is for what happens between them */

enum {
    MOST_ROUNDS = 24
};

struct fit {
    struct line lines[PROPERTIES];
    double levers[PROPERTIES]; /* at most how far a unit of each property moves anything */
    double reach;              /* of all that is on it or below it, in its own space */
    double allowance;
    bool is_loose;
};

struct fitter {
    rm_call *call;
    const struct samples *samples;
    const struct skeleton *skeleton;
    struct fit *fits;
    struct state *states;
    struct knot *wanted;
};

static void measure_levers(struct fitter *fitter, const struct state *states)
{
    const struct skeleton *skeleton = fitter->skeleton;
    for (int i = 0; i < skeleton->bone_count; i++)
        fitter->fits[i].reach = skeleton->bones[i].radius;
    for (int i = skeleton->bone_count - 1; i >= 0; i--) {
        struct fit *fit = &fitter->fits[i];
        const double *of = states[i].local.of;
        int carrier = carrier_of(&skeleton->bones[i]);
        double above = carrier < 0 ? 1 : matrix_most_stretch(&states[carrier].world);
        double reach = fit->reach * fmax(fabs(of[RIG_SCALE_X]), fabs(of[RIG_SCALE_Y]));
        for (int j = 0; j < PROPERTIES; j++) {
            double lever = is_angle(j) ? reach * RADIANS : 1;
            fit->levers[j] = fmax(fit->levers[j], above * (is_scale(j) ? fit->reach : lever));
        }
        reach += length_of((struct point){of[RIG_X], of[RIG_Y]});
        if (carrier >= 0)
            fitter->fits[carrier].reach = fmax(fitter->fits[carrier].reach, reach);
    }
}

static bool passes(struct line line, struct line wanted, double rest, double tolerance)
{
    for (size_t i = 0; i < wanted.count; i++) {
        if (fabs(line_at(line, wanted.knots[i].time, rest) - wanted.knots[i].value) > tolerance)
            return false;
    }
    return true;
}

/* No track is best, and then the artist's own, which is exact and has its curves. */
static struct line fit_property(struct fitter *fitter, int bone, int property)
{
    const struct samples *samples = fitter->samples;
    struct fit *fit = &fitter->fits[bone];
    struct line none = {0}, own = fitter->skeleton->bones[bone].properties[property].line;
    struct line wanted = {fitter->wanted, samples->count};
    double rest = samples->rest[bone].of[property], neutral = is_scale(property);
    double lever = fit->levers[property] * (is_scale(property) ? fabs(rest) : 1);
    double tolerance = fit->allowance / fmax(lever, TINY);
    for (size_t i = 0; i < samples->count; i++) {
        double value = samples->list[i].states[bone].local.of[property];
        value = is_scale(property) ? value / rest : value - rest;
        wanted.knots[i] = (struct knot){samples->list[i].time, value, false};
    }
    if (passes(none, wanted, neutral, tolerance))
        return none;
    if (passes(own, wanted, neutral, tolerance))
        return own;
    line_thin(&wanted, tolerance);
    while (wanted.count > 1 &&
           wanted.knots[wanted.count - 1].value == wanted.knots[wanted.count - 2].value)
        wanted.knots[--wanted.count - 1].holds = false;
    struct knot *kept = rm_alloc(fitter->call, wanted.count, sizeof *kept);
    return (struct line){memcpy(kept, wanted.knots, wanted.count * sizeof *kept), wanted.count};
}

static void refit_loose(struct fitter *fitter)
{
    for (int i = 0; i < fitter->skeleton->bone_count; i++) {
        struct fit *fit = &fitter->fits[i];
        if (fit->is_loose && fitter->skeleton->bones[i].is_solved) {
            for (int j = 0; j < PROPERTIES; j++)
                fit->lines[j] = fit_property(fitter, i, j);
            fit->allowance *= TIGHTENING;
        }
        fit->is_loose = false;
    }
}

/* Poses the fitted tracks, marks the bones that are too loose, and gives the worst miss. */
static double compare(struct fitter *fitter, const struct sample *sample, double tolerance)
{
    const struct skeleton *skeleton = fitter->skeleton;
    double worst = 0;
    for (int i = 0; i < skeleton->bone_count; i++) {
        struct state *state = &fitter->states[i];
        state->local = sample->states[i].local;
        for (int j = 0; skeleton->bones[i].is_solved && j < PROPERTIES; j++)
            state->local.of[j] = property_at(j, fitter->samples->rest[i].of[j],
                                             fitter->fits[i].lines[j], sample->time);
        state_compose(skeleton, fitter->states, i);
        double miss =
            matrix_gap(&state->world, &sample->states[i].world, skeleton->bones[i].radius);
        worst = fmax(worst, miss);
        for (int above = i; miss > tolerance && above >= 0 && !fitter->fits[above].is_loose;
             above = carrier_of(&skeleton->bones[above]))
            fitter->fits[above].is_loose = true;
    }
    return worst;
}

static rm_value write_tracks(const struct fitter *fitter)
{
    rm_call *call = fitter->call;
    rm_value tracks = rm_new_table(call);
    for (int i = 0; i < fitter->skeleton->bone_count; i++) {
        const struct bone *bone = &fitter->skeleton->bones[i];
        for (int j = 0; bone->is_solved && j < PROPERTIES; j++) {
            struct line line = fitter->fits[i].lines[j], own = bone->properties[j].line;
            if (line.count == own.count && (line.count == 0 || line.knots == own.knots))
                continue;
            rm_value track = rm_new_table(call);
            rm_set(call, track, "bone", rm_string(bone->name));
            rm_set(call, track, "channel", rm_string(PROPERTY_NAMES[j]));
            rm_set(call, track, "keys", line_write(call, line));
            rm_push(call, tracks, track);
        }
    }
    return tracks;
}

rm_value tracks_fit(rm_call *call, const struct samples *samples, double tolerance)
{
    size_t count = (size_t)samples->skeleton->bone_count;
    struct fitter fitter = {.call = call,
                            .samples = samples,
                            .skeleton = samples->skeleton,
                            .fits = rm_alloc(call, count, sizeof *fitter.fits),
                            .states = rm_alloc(call, count, sizeof *fitter.states),
                            .wanted = rm_alloc(call, samples->count, sizeof *fitter.wanted)};
    tolerance *= SHARE_AT_SAMPLES;
    for (size_t i = 0; i < count; i++)
        fitter.fits[i] = (struct fit){.allowance = tolerance * FIRST_SHARE, .is_loose = true};
    for (size_t i = 0; i < samples->count; i++)
        measure_levers(&fitter, samples->list[i].states);
    double miss = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && miss > tolerance; round++) {
        refit_loose(&fitter);
        miss = 0;
        for (size_t i = 0; i < samples->count; i++)
            miss = fmax(miss, compare(&fitter, &samples->list[i], tolerance));
    }
    rm_value result = rm_new_table(call);
    rm_set(call, result, "miss", rm_number(miss));
    rm_set(call, result, "tracks", write_tracks(&fitter));
    return result;
}
