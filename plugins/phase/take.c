/* The feet pass each other twice a cycle. From any passing to the next but one is a candidate; it
 * is a cycle if it ends in the pose that it began in; the gait is the best unbroken run of them. */
#include "take.h"

#include "gait.h"

#define SAMPLES_PER_SECOND 60
#define LEAST_STEP 0.12   /* in legs: feet that part by less have not passed */
#define LONGEST_CYCLE 4.0 /* seconds */
#define WORST_LIMP 0.35   /* the shorter step's least share of its cycle */
#define WORST_SEAM 0.5    /* against how far the feet part */
#define WORST_TURN 30.0   /* degrees in a cycle */
#define STEADY 1.25       /* the most that a cycle's length or reach differs from its neighbour's */

enum {
    SAMPLE_LIMIT = 1 << 20,
    MOST_SAMPLES_PER_KEY = 64,
    SPARE_SAMPLES = 4096,
    FINE_PLACES = 4, /* in a sample */
    AXIS_COUNT = 4   /* ahead, sideways and the diagonals */
};

struct sample {
    struct vector hips, facing;
    struct vector ankles[SIDES]; /* from the hips, with z the way that they face */
};

struct record {
    struct sample *samples;
    int count;
    double first, interval, leg_length;
};

/* Places are in samples. */
struct cycle {
    double start, end;
    double reach, seam;
    struct vector facing, travel;
    bool sound;
};

static struct vector as_seen(struct vector vector, struct vector facing)
{
    return (struct vector){vector.x * facing.z - vector.z * facing.x, vector.y,
                           vector.x * facing.x + vector.z * facing.z};
}

/* A few keys that are hours apart have nothing to show sixty times a second. */
static double useful_samples(const struct poser *poser)
{
    double keys = 0;
    for (size_t i = 0; i < poser->clip.count; i++)
        keys = fmax(keys, poser->clip.tracks[i].count);
    return fmin(keys * MOST_SAMPLES_PER_KEY + SPARE_SAMPLES, SAMPLE_LIMIT);
}

static struct record record_take(rm_call *call, const struct body *body, const struct poser *poser,
                                 struct span span, double leg_length)
{
    double seconds = span.last - span.first;
    int count = (int)fmin(ceil(seconds * SAMPLES_PER_SECOND) + 2, useful_samples(poser));
    struct record record = {rm_alloc(call, (size_t)count, sizeof *record.samples), count,
                            span.first, seconds / (count - 1), leg_length};
    for (int i = 0; i < count; i++) {
        struct legs legs = body_legs(body, poser, span.first + i * record.interval);
        struct sample *sample = &record.samples[i];
        *sample = (struct sample){legs.hips, legs_facing(&legs)};
        for (enum side side = LEFT; side < SIDES; side++)
            sample->ankles[side] =
                as_seen(vector_subtract(legs.ankles[side], legs.hips), sample->facing);
    }
    return record;
}

static struct vector mix(struct vector from, struct vector to, double share)
{
    return vector_add(from, vector_scale(vector_subtract(to, from), share));
}

static struct sample sample_at(const struct record *record, double place)
{
    int index = (int)fmin(place, record->count - 2);
    const struct sample *from = &record->samples[index], *to = from + 1;
    double share = place - index;
    return (struct sample){mix(from->hips, to->hips, share),
                           mix(from->facing, to->facing, share),
                           {mix(from->ankles[LEFT], to->ankles[LEFT], share),
                            mix(from->ankles[RIGHT], to->ankles[RIGHT], share)}};
}

/* How far the left foot is ahead of the right along an axis, in legs, less the mean. */
static void measure_gaps(const struct record *record, struct vector axis, double *gaps)
{
    double mean = 0;
    for (int i = 0; i < record->count; i++) {
        const struct vector *ankles = record->samples[i].ankles;
        gaps[i] =
            vector_dot(vector_subtract(ankles[LEFT], ankles[RIGHT]), axis) / record->leg_length;
        mean += gaps[i] / record->count;
    }
    for (int i = 0; i < record->count; i++)
        gaps[i] -= mean;
}

/* A passing counts once the feet have gone on to part, or the take has ended. */
static int find_passings(const double *gaps, int count, double *passings)
{
    int found = 0;
    bool left_leads = gaps[0] > 0;
    double latest = 0;
    for (int i = 1; i < count; i++) {
        if ((gaps[i] > 0) != (gaps[i - 1] > 0))
            latest = i - gaps[i] / (gaps[i] - gaps[i - 1]);
        if ((gaps[i] > 0) != left_leads && (fabs(gaps[i]) > LEAST_STEP || i == count - 1)) {
            left_leads = !left_leads;
            passings[found++] = latest;
        }
    }
    return found;
}

/* `step` is the length of one of its two steps. */
static struct cycle judge(const struct record *record, const double *gaps, double start, double end,
                          double step)
{
    struct cycle cycle = {start, end};
    double low = 0, high = 0, length = cycle.end - cycle.start;
    for (int i = (int)ceil(cycle.start); i < cycle.end; i++) {
        low = fmin(low, gaps[i]);
        high = fmax(high, gaps[i]);
        cycle.facing = vector_add(cycle.facing, record->samples[i].facing);
    }
    struct sample first = sample_at(record, cycle.start), last = sample_at(record, cycle.end);
    double jump = vector_distance(first.ankles[LEFT], last.ankles[LEFT]) +
                  vector_distance(first.ankles[RIGHT], last.ankles[RIGHT]);
    double turn = fabs(heading_of(as_seen(last.facing, first.facing)));
    double share = step / length;
    cycle.reach = high - low;
    cycle.seam = jump / record->leg_length / cycle.reach + WORST_SEAM * turn / WORST_TURN;
    cycle.facing = vector_unit(cycle.facing);
    cycle.travel = as_seen(vector_subtract(last.hips, first.hips), cycle.facing);
    cycle.sound = fmin(high, -low) > LEAST_STEP && fmin(share, 1 - share) > WORST_LIMP &&
                  length * record->interval < LONGEST_CYCLE && cycle.seam < WORST_SEAM;
    return cycle;
}

/* In under one and a half cycles the feet may pass only twice. Then the cycle runs from the start
 * to where that pose comes back. */
static struct cycle only_cycle(const struct record *record, const double *gaps, double step)
{
    struct cycle best = {.seam = INFINITY};
    double last = fmin(record->count - 1, LONGEST_CYCLE / record->interval);
    for (int place = (int)(step * FINE_PLACES) + 1; place <= last * FINE_PLACES; place++) {
        struct cycle cycle = judge(record, gaps, 0, (double)place / FINE_PLACES, step);
        best = cycle.sound && cycle.seam < best.seam ? cycle : best;
    }
    /* At the very end the pose may still be on its way back. */
    best.sound = best.sound && best.end < record->count - 1;
    return best;
}

static bool is_near(double a, double b)
{
    return a < b * STEADY && b < a * STEADY;
}

static bool carries_on(const struct cycle *before, const struct cycle *cycle)
{
    return cycle->sound && is_near(before->end - before->start, cycle->end - cycle->start) &&
           is_near(before->reach, cycle->reach);
}

static double time_of(const struct record *record, double place)
{
    return record->first + place * record->interval;
}

static struct take summarise(const struct record *record, const struct cycle *run, int count)
{
    const struct cycle *cleanest = run;
    struct vector travel = {0};
    double samples = 0;
    for (const struct cycle *cycle = run; cycle < run + count; cycle++) {
        cleanest = cycle->seam < cleanest->seam ? cycle : cleanest;
        travel = vector_add(travel, cycle->travel);
        samples += cycle->end - cycle->start;
    }
    return (struct take){(run[count - 1].end - run->start) / (samples / count),
                         {time_of(record, run->start), time_of(record, run[count - 1].end)},
                         {time_of(record, cleanest->start), time_of(record, cleanest->end)},
                         heading_of(cleanest->facing),
                         vector_scale(travel, 1 / (samples * record->interval))};
}

/* Keeps in `best` the run whose feet go furthest in all. */
static void choose_run(const struct record *record, const struct cycle *cycles, int count,
                       struct take *best, double *best_score)
{
    for (int first = 0, end = 1; first < count; first = end++) {
        if (!cycles[first].sound)
            continue;
        double score = cycles[first].reach;
        for (; end < count && carries_on(&cycles[end - 1], &cycles[end]); end++)
            score += cycles[end].reach;
        if (score > *best_score) {
            *best = summarise(record, cycles + first, end - first);
            *best_score = score;
        }
    }
}

struct take take_search(rm_call *call, const struct body *body, const struct poser *poser,
                        struct span span, double leg_length, bool loops)
{
    struct record record = record_take(call, body, poser, span, leg_length);
    double *gaps = rm_alloc(call, (size_t)record.count, sizeof *gaps);
    double *passings = rm_alloc(call, (size_t)record.count, sizeof *passings), score = 0;
    struct take best = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        double angle = M_PI * axis / AXIS_COUNT;
        measure_gaps(&record, (struct vector){sin(angle), 0, cos(angle)}, gaps);
        int count = find_passings(gaps, record.count, passings) - 2;
        if (count == 0 && !loops) {
            struct cycle cycle = only_cycle(&record, gaps, passings[1] - passings[0]);
            choose_run(&record, &cycle, 1, &best, &score);
        }
        if (count < 1)
            continue;
        struct cycle *cycles = rm_alloc(call, (size_t)count, sizeof *cycles);
        for (int i = 0; i < count; i++)
            cycles[i] =
                judge(&record, gaps, passings[i], passings[i + 2], passings[i + 1] - passings[i]);
        choose_run(&record, cycles, count, &best, &score);
    }
    return best;
}
