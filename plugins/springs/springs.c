/* Runs a spring through a clip, which the runtime poses. */
#include <math.h>

#include "lib/raster/packs.h"
#include "spring.h"

enum {
    STEPS_PER_SAMPLE = 4,
    STEP_LIMIT = 30000, /* of waiting for a spring to settle or repeat: some two minutes */
    LEAST_CYCLES = 2
};

#define HOLDING_STEP (1.0 / 60) /* seconds; only where it comes to rest matters */
#define STILL 1e-5              /* a change of offset or speed that is as good as none */
#define ENDING 0.25             /* the seconds in which a one-shot comes to rest, */
#define ENDING_SHARE 0.3        /* or that much of a short one */
#define FURTHEST 1e6
#define RADIANS_PER_DEGREE (M_PI / 180)

static const char *const SETTING_NAMES[SETTING_COUNT] = {
    "frequency", "damping", "drag",    "inertia", "hang",
    "hang_turn", "wind",    "gravity", "air",     "mix"};
static const char *const FREEDOM_NAMES[FREEDOM_COUNT] = {"swing", "x", "y", "stretch"};

/* One clip. There is a moment for each step and a motion for each sample, with both ends. */
struct run {
    const struct spring *spring;
    struct moment *moments;
    struct motion *samples;
    bool *resets; /* for each sample: the spring is back on the animated pose there, and still */
    size_t spans; /* between samples */
    double duration;
    bool is_adrift; /* it sways with no stiffness, so it has no place of rest */
};

static double number_of(rm_call *call, rm_value value, const char *what)
{
    return rm_number_in(call, value, -INFINITY, INFINITY, what);
}

static double field(rm_call *call, rm_value table, const char *name)
{
    return number_of(call, rm_get(table, name), name);
}

/* A setting is one number, or one for each sample. */
static double setting_at(rm_call *call, rm_value settings, const char *name, size_t step)
{
    rm_value given = rm_get(settings, name);
    if (given.type == RM_TABLE)
        given = rm_item(given, step / STEPS_PER_SAMPLE);
    return number_of(call, given, name);
}

static double change_between(const struct motion *first, const struct motion *second)
{
    double change = 0;
    for (int i = 0; i < FREEDOM_COUNT; i++)
        change += fabs(first->offsets[i] - second->offsets[i]) +
                  fabs(first->speeds[i] - second->speeds[i]);
    return change;
}

/* Where the spring comes to rest if a pose is held. */
static struct motion settled(const struct spring *spring, const struct moment *moment,
                             struct motion motion)
{
    struct moment held = *moment;
    held.settings[DAMPING] += 2 * M_PI * held.settings[FREQUENCY]; /* to get there sooner */
    for (int step = 0; step < STEP_LIMIT / STEPS_PER_SAMPLE; step++) {
        struct motion before = motion;
        spring_step(spring, &held, &held, HOLDING_STEP, &motion);
        if (change_between(&before, &motion) < STILL)
            break;
    }
    return motion;
}

/* Plays the clip once, from the first sample. */
static void play(const struct run *run)
{
    double seconds = run->duration / (double)(run->spans * STEPS_PER_SAMPLE);
    const struct moment *moment = run->moments;
    for (size_t span = 0; span < run->spans; span++) {
        struct motion *motion = &run->samples[span + 1];
        *motion = run->samples[span];
        for (int step = 0; step < STEPS_PER_SAMPLE; step++, moment++)
            spring_step(run->spring, moment, moment + 1, seconds, motion);
        if (run->resets[span + 1])
            *motion = (struct motion){0};
    }
}

/* What still parts the end from the start, when time has run out, is spread over the cycle. */
static void play_loop(const struct run *run)
{
    struct motion *first = run->samples, *last = first + run->spans;
    size_t cycles = LEAST_CYCLES + STEP_LIMIT / (run->spans * STEPS_PER_SAMPLE);
    if (run->is_adrift)
        cycles = memchr(run->resets, true, run->spans + 1) ? LEAST_CYCLES : 1;
    play(run);
    while (--cycles > 0 && change_between(first, last) >= STILL) {
        *first = *last;
        play(run);
    }
    for (int i = 0; i < FREEDOM_COUNT; i++) {
        double gap = first->offsets[i] - last->offsets[i];
        for (size_t sample = 1; sample <= run->spans; sample++)
            run->samples[sample].offsets[i] += gap * (double)sample / (double)run->spans;
    }
}

/* A game holds a one-shot's last pose, so that must not be the middle of a swing. */
static void play_once(const struct run *run)
{
    play(run);
    const struct moment *last = &run->moments[run->spans * STEPS_PER_SAMPLE];
    if (run->is_adrift)
        return;
    struct motion rest = settled(run->spring, last, run->samples[run->spans]);
    double ending = fmin(ENDING / run->duration, ENDING_SHARE) * (double)run->spans;
    for (size_t sample = 0; sample <= run->spans; sample++) {
        double share = fmax(1 - (double)(run->spans - sample) / ending, 0);
        double *offsets = run->samples[sample].offsets, eased = share * share * (3 - 2 * share);
        for (int i = 0; i < FREEDOM_COUNT; i++)
            offsets[i] += (rest.offsets[i] - offsets[i]) * eased;
    }
}

static void pose_moments(rm_call *call, const rig_pack *pack, int bone, rm_value given,
                         const struct run *run)
{
    rig_matrix *bones = rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_pose_desc desc = packs_describe_pose(call, pack, given);
    int parent = rig_bone_parent(pack, bone);
    size_t steps = run->spans * STEPS_PER_SAMPLE;
    for (size_t step = 0; step <= steps; step++) {
        struct moment *moment = &run->moments[step];
        desc.seconds = step == 0 ? 0 : (float)(run->duration * (double)step / (double)steps);
        rig_pose(pack, &desc, bones);
        moment->bone = bones[bone];
        moment->parent = parent < 0 ? (rig_matrix){1, 0, 0, 1, 0, 0} : bones[parent];
        for (int i = 0; i < SETTING_COUNT; i++)
            moment->settings[i] = setting_at(call, given, SETTING_NAMES[i], step);
    }
}

static rm_value list_offsets(rm_call *call, const struct run *run, rm_value given)
{
    rm_value result = rm_new_table(call), lists[FREEDOM_COUNT];
    double shares[FREEDOM_COUNT];
    for (int i = 0; i < FREEDOM_COUNT; i++) {
        shares[i] = i == SWAY_X || i == SWAY_Y ? field(call, given, FREEDOM_NAMES[i]) : 1;
        lists[i] = rm_new_table(call);
        rm_set(call, result, FREEDOM_NAMES[i], lists[i]);
    }
    for (size_t sample = 0; sample <= run->spans; sample++) {
        const struct moment *moment = &run->moments[sample * STEPS_PER_SAMPLE];
        double *offsets = run->samples[sample].offsets;
        for (int i = 0; i < FREEDOM_COUNT; i++)
            offsets[i] *= shares[i];
        spring_in_parent(run->spring, moment, offsets);
        for (int i = 0; i < FREEDOM_COUNT; i++) {
            double offset = offsets[i] * moment->settings[MIX];
            offset = isnan(offset) ? 0 : fmax(-FURTHEST, fmin(offset, FURTHEST));
            rm_push(call, lists[i], rm_number(offset));
        }
    }
    return result;
}

static struct spring read_spring(rm_call *call, const rig_pack *pack, int bone, rm_value given)
{
    rig_matrix *bones = rm_alloc(call, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_pose(pack, &(rig_pose_desc){0}, bones);
    rm_value tip = rm_get(given, "tip"), limits = rm_get(given, "limits");
    return (struct spring){
        .tip = {number_of(call, rm_item(tip, 0), "tip"), number_of(call, rm_item(tip, 1), "tip")},
        .lever = field(call, given, "lever"),
        .low = number_of(call, rm_item(limits, 0), "limits") * RADIANS_PER_DEGREE,
        .high = number_of(call, rm_item(limits, 1), "limits") * RADIANS_PER_DEGREE,
        .floor = field(call, given, "floor"),
        .top_speed = field(call, given, "top_speed"),
        .rest = bones[bone]};
}

static void play_clip(rm_call *call, struct run *run, rm_value resets, bool loops)
{
    run->resets = rm_alloc(call, run->spans + 1, sizeof *run->resets);
    for (size_t i = 0; i < rm_count(resets); i++)
        run->resets[rm_integer_in(call, rm_item(resets, i), 1, (int)run->spans + 1, "a reset") -
                    1] = true;
    if (!run->is_adrift && !run->resets[0])
        run->samples[0] = settled(run->spring, run->moments, run->samples[0]);
    if (run->spans > 0 && run->duration > 0)
        (loops ? play_loop : play_once)(run);
}

static rm_value follow(rm_call *call, const rm_value *arguments)
{
    const rig_pack *pack = packs_open(call, arguments[0]);
    int bone = packs_find(call, pack, RIG_BONES, rm_get(arguments[1], "bone"));
    struct spring spring = read_spring(call, pack, bone, arguments[1]);
    bool sways = field(call, arguments[1], "x") != 0 || field(call, arguments[1], "y") != 0;
    rm_value given = arguments[2];
    int clip = packs_find(call, pack, RIG_CLIPS, rm_get(given, "clip"));
    rig_clip_info info = rig_about_clip(pack, rig_clip_at(pack, clip));
    int count = rm_integer_in(call, rm_get(given, "samples"), 1, (int)FURTHEST, "samples");
    struct run run = {.spring = &spring, .spans = (size_t)count - 1, .duration = info.duration};
    run.moments = rm_alloc(call, run.spans * STEPS_PER_SAMPLE + 1, sizeof *run.moments);
    run.samples = rm_alloc(call, run.spans + 1, sizeof *run.samples);
    pose_moments(call, pack, bone, given, &run);
    run.is_adrift = sways && run.moments->settings[FREQUENCY] == 0;
    play_clip(call, &run, rm_get(given, "resets"), info.loop);
    return list_offsets(call, &run, arguments[1]);
}

RM_PLUGIN(
    "Simulates bones on springs.",
    {"follow", "Runs one spring through a clip. pipelines.pack.springs is the easier way in.",
     "{ swing, x, y, stretch }: lists of offsets, evenly spaced in time", follow,
     RM_PARAMETERS(PACK_PARAMETER,
                   {"spring", RM_TABLE, "{ bone, tip, lever, limits, floor, top_speed, x, y }"},
                   {"run", RM_TABLE,
                    "{ clip, samples, resets, and each setting as a number or one a sample }"})});
