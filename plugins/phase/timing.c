#include "timing.h"

#include "gait.h"

#include <stdlib.h>

#define SAME_INTERVAL 1.02

/* Poses are compared by how far their joints are apart, in legs or in steps from key to key. */
#define SAME_POSE_LEGS 0.004
#define HALF_A_STEP 0.5
#define ONWARD_STEPS (1.0 / 3) /* under a half, since many loops ease into their seam */
#define NEXT_POSE_STEPS 1.8
#define STRAY_LEGS 0.1
#define STRAY_STEPS 2.5

enum {
    STRAY_KEY_LIMIT = 10,
    KEYS_AFTER_STRAY = 3 /* that give the pace against which its jump is judged */
};

struct times {
    double *values;
    size_t count;
};

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static struct times sorted(struct bytes *numbers)
{
    bytes_extend(numbers, 0); /* so that there is an array, even of none */
    struct times times = {(double *)numbers->data, numbers->size / sizeof(double)};
    qsort(times.values, times.count, sizeof(double), compare_numbers);
    return times;
}

/* A track of two keys only holds a value, and says nothing of the rate. */
static void gather_keys(const struct clip *clip, struct bytes *times, struct bytes *gaps)
{
    const struct track *longest = NULL; /* most tracks repeat its times */
    for (const struct track *track = clip->tracks; track < clip->tracks + clip->count; track++) {
        if (longest && tracks_share_times(longest, track))
            continue;
        if (!longest || track->count > longest->count)
            longest = track;
        for (uint32_t key = 0; key < track->count; key++) {
            double gap = key > 0 ? track->times[key] - track->times[key - 1] : 0;
            bytes_append(times, &(double){track->times[key]}, sizeof(double));
            if (track->count > 2 && gap > SAME_TIME)
                bytes_append(gaps, &gap, sizeof gap);
        }
    }
}

static struct times distinct(struct times all)
{
    struct times times = {all.values, 0};
    for (size_t i = 0; i < all.count; i++) {
        if (times.count == 0 || all.values[i] > times.values[times.count - 1] + SAME_TIME)
            times.values[times.count++] = all.values[i];
    }
    return times;
}

static double commonest(struct times gaps, double otherwise)
{
    double sum = 0, most = 0, best = otherwise;
    for (size_t low = 0, high = 0; high < gaps.count; high++) {
        sum += gaps.values[high];
        while (gaps.values[high] > gaps.values[low] * SAME_INTERVAL + SAME_TIME)
            sum -= gaps.values[low++];
        double count = (double)(high + 1 - low);
        if (count > most) {
            most = count;
            best = sum / count;
        }
    }
    return best;
}

/* Compares the joints of the body, which leaves out cameras, lights and IK handles. */
struct comparer {
    rm_call *call;
    struct poser poser;
    const struct body *body;
    int *joints, count;
    double leg_length;
};

static struct comparer comparer_new(rm_call *call, const struct body *body, const struct clip *clip,
                                    double leg_length)
{
    const struct skeleton *skeleton = &body->skeleton;
    int *joints = rm_alloc(call, (size_t)skeleton->count, sizeof *joints), count = 0;
    bool *below_hips = rm_alloc(call, (size_t)skeleton->count, sizeof *below_hips);
    for (int bone = 0; bone < skeleton->count; bone++) {
        int parent = skeleton->bones[bone].parent;
        below_hips[bone] = bone == body->hips || (parent >= 0 && below_hips[parent]);
        if (below_hips[bone] || bone == body->ankles[LEFT] || bone == body->ankles[RIGHT])
            joints[count++] = bone;
    }
    return (struct comparer){
        call, poser_new(call, skeleton, clip, joints, count), body, joints, count, leg_length};
}

static struct vector *pose_at(const struct comparer *comparer, double time)
{
    struct vector *pose = rm_alloc(comparer->call, (size_t)comparer->count, sizeof *pose);
    const struct frame *frames = comparer->poser.frames;
    poser_play(&comparer->poser, time);
    for (int i = 0; i < comparer->count; i++)
        pose[i] = vector_subtract(frames[comparer->joints[i]].origin,
                                  frames[comparer->body->hips].origin);
    return pose;
}

static double apart(const struct comparer *comparer, double one_time, double other_time)
{
    const struct vector *one = pose_at(comparer, one_time), *other = pose_at(comparer, other_time);
    double squares = 0;
    for (int i = 0; i < comparer->count; i++)
        squares += pow(vector_distance(one[i], other[i]), 2);
    return sqrt(squares / comparer->count) / comparer->leg_length;
}

static bool begins_with_stray(const struct comparer *comparer, const double *times)
{
    double jump = apart(comparer, times[0], times[1]);
    double pace = apart(comparer, times[1], times[2]) / (times[2] - times[1]);
    pace = fmax(pace, apart(comparer, times[2], times[3]) / (times[3] - times[2]));
    return jump > STRAY_LEGS && jump > STRAY_STEPS * pace * (times[1] - times[0]);
}

/* Some converters hold the T-pose for a few keys. */
static size_t count_stray_keys(const struct comparer *comparer, struct times times)
{
    size_t held = 1;
    while (held < STRAY_KEY_LIMIT && held < times.count &&
           apart(comparer, times.values[0], times.values[held]) < SAME_POSE_LEGS)
        held++;
    if (times.count <= held + KEYS_AFTER_STRAY)
        return 0;
    return begins_with_stray(comparer, times.values + held - 1) ? held : 0;
}

/* How much of the gap across the seam carries on a neighbouring step, in such steps; by the law of
 * cosines, from the lengths of the step, the gap and the two together. */
static double progress(double step, double gap, double both)
{
    return (both * both - gap * gap - step * step) / (2 * step * step);
}

/* A gap may be the missing key, or only the slack of an animator who closed the loop by eye. */
static enum loop loop_of(const struct comparer *comparer, struct span span, double interval)
{
    double second = span.first + interval, penultimate = span.last - interval;
    double gap = apart(comparer, span.last, span.first);
    double opening = apart(comparer, span.first, second);
    double ending = apart(comparer, penultimate, span.last), step = (opening + ending) / 2;
    double onward = fmax(progress(ending, gap, apart(comparer, penultimate, span.first)),
                         progress(opening, gap, apart(comparer, span.last, second)));
    if (gap > HALF_A_STEP * step && onward > ONWARD_STEPS && gap <= NEXT_POSE_STEPS * step)
        return LOOP_OPEN;
    return gap <= fmax(step, SAME_POSE_LEGS) ? LOOP_CLOSED : LOOP_NO;
}

struct timing timing_of(rm_call *call, const struct body *body, const struct clip *clip,
                        double leg_length)
{
    struct bytes *all_times = bytes_new(call), *gaps = bytes_new(call);
    gather_keys(clip, all_times, gaps);
    struct times times = distinct(sorted(all_times));
    struct timing timing = {clip_span(clip), clip_span(clip), times.count};
    if (times.count < 2)
        return timing;
    struct comparer comparer = comparer_new(call, body, clip, leg_length);
    timing.interval = commonest(sorted(gaps), timing.keys.last - timing.keys.first);
    timing.loop = loop_of(&comparer, timing.motion, timing.interval);
    size_t strays = timing.loop == LOOP_CLOSED ? 0 : count_stray_keys(&comparer, times);
    if (strays > 0) {
        timing.motion.first = times.values[strays];
        timing.loop = loop_of(&comparer, timing.motion, timing.interval);
    }
    return timing;
}
