#include "figure.h"

#include <stdlib.h>

#include "lib/base/bytes.h"

/* Poses a second. */
#define LEAST_RATE 48.0
#define MOST_RATE 121.0

enum {
    GRID_LIMIT = 18000, /* poses: a longer clip gets fewer a second */
    MINUTES_LIMIT = 10
};

struct reader {
    rm_call *call;
    const struct skeleton *skeleton;
    struct bytes *parts;
};

static int read_bone(const struct reader *reader, rm_value number, const char *what)
{
    int bone = skeleton_index(reader->call, reader->skeleton, number, what);
    bytes_append(reader->parts, &bone, sizeof bone);
    return bone;
}

static int read_optional(const struct reader *reader, rm_value roles, const char *name)
{
    rm_value number = rm_get(roles, name);
    return number.type == RM_NIL ? NO_BONE : read_bone(reader, number, name);
}

static struct chain read_chain(const struct reader *reader, rm_value roles, const char *name)
{
    rm_value list = rm_get(roles, name);
    struct chain chain = {(int)rm_count(list), rm_alloc(reader->call, rm_count(list), sizeof(int))};
    for (int i = 0; i < chain.count; i++)
        chain.bones[i] = read_bone(reader, rm_item(list, (size_t)i), name);
    return chain;
}

static struct half read_half(const struct reader *reader, rm_value roles)
{
    static const char *const arm[] = {"upper_arm", "forearm", "hand"};
    static const char *const leg[] = {"thigh", "shin", "foot"};
    static const char *const fingers[] = {"thumb", "index", "middle", "ring", "little"};
    struct half half = {read_optional(reader, roles, "shoulder")};
    half.toe = read_optional(reader, roles, "toe");
    for (enum joint joint = UPPER; joint < JOINTS; joint++) {
        half.arm[joint] = read_optional(reader, roles, arm[joint]);
        half.leg[joint] = read_bone(reader, rm_get(roles, leg[joint]), leg[joint]);
    }
    for (enum finger finger = THUMB; finger < FINGERS; finger++)
        half.fingers[finger] = read_chain(reader, rm_get(roles, "fingers"), fingers[finger]);
    return half;
}

static void read_riders(const struct reader *reader, rm_value list, struct figure *figure)
{
    size_t count = rm_count(list);
    figure->riders = (struct chain){(int)count, rm_alloc(reader->call, count, sizeof(int))};
    figure->mounts = (struct chain){(int)count, rm_alloc(reader->call, count, sizeof(int))};
    for (size_t i = 0; i < count; i++) {
        figure->riders.bones[i] = read_bone(reader, rm_get(rm_item(list, i), "bone"), "a rider");
        figure->mounts.bones[i] = read_bone(reader, rm_get(rm_item(list, i), "on"), "its part");
    }
}

struct figure *figure_from_value(rm_call *call, rm_value value)
{
    struct figure *figure = rm_alloc(call, 1, sizeof *figure);
    figure->skeleton = skeleton_from_value(call, rm_get(value, "bones"));
    struct vector up = vector_from_value(call, rm_get(value, "up"), "up");
    struct vector facing = vector_from_value(call, rm_get(value, "facing"), "facing");
    figure->bearing = quaternion_inverse(turn_squared(vector_cross(up, facing), up));

    struct reader reader = {call, &figure->skeleton, bytes_new(call)};
    rm_value roles = rm_get(value, "roles");
    figure->hips = read_bone(&reader, rm_get(roles, "hips"), "the hips");
    figure->head = read_optional(&reader, roles, "head");
    figure->spine = read_chain(&reader, roles, "spine");
    figure->neck = read_chain(&reader, roles, "neck");
    figure->halves[LEFT] = read_half(&reader, rm_get(roles, "left"));
    figure->halves[RIGHT] = read_half(&reader, rm_get(roles, "right"));
    read_riders(&reader, rm_get(roles, "riders"), figure);
    figure->parts =
        (struct chain){(int)(reader.parts->size / sizeof(int)), (int *)reader.parts->data};
    return figure;
}

struct poser figure_poser(rm_call *call, const struct figure *figure, rm_value tracks)
{
    struct clip clip = {0};
    if (tracks.type != RM_NIL)
        clip = clip_from_blob(call, tracks, figure->skeleton.count);
    struct poser poser =
        poser_new(call, &figure->skeleton, &clip, figure->parts.bones, figure->parts.count);
    poser_play(&poser, 0);
    return poser;
}

struct vector pose_point(const struct pose *pose, int bone)
{
    return turn_undo(pose->figure->bearing, pose->poser.frames[bone].origin);
}

struct vector pose_way(const struct pose *pose, int from, int to)
{
    return vector_subtract(pose_point(pose, to), pose_point(pose, from));
}

struct quaternion pose_turn(const struct pose *pose, int bone)
{
    return quaternion_multiply(quaternion_inverse(pose->figure->bearing),
                               frame_to_transform(&pose->poser.frames[bone]).rotation);
}

struct vector pose_seat(const struct pose *pose)
{
    const struct half *halves = pose->figure->halves;
    struct vector both = vector_add(pose_point(pose, halves[LEFT].leg[UPPER]),
                                    pose_point(pose, halves[RIGHT].leg[UPPER]));
    return vector_scale(both, 0.5);
}

double pose_leg_length(const struct pose *pose)
{
    double sum = 0;
    for (enum side side = LEFT; side < SIDES; side++) {
        const int *leg = pose->figure->halves[side].leg;
        sum += vector_length(pose_way(pose, leg[UPPER], leg[LOWER])) +
               vector_length(pose_way(pose, leg[LOWER], leg[END]));
    }
    return sum / SIDES;
}

struct grid grid_of(rm_call *call, const struct clip *clip)
{
    struct span span = clip_span(clip);
    double seconds = span.last - span.first, steps = 1;
    if (seconds < SAME_TIME)
        return (struct grid){span, 1, 0};
    if (seconds > MINUTES_LIMIT * 60)
        rm_fail(call,
                "a clip lasts %.0f s, and at most %d minutes go onto another skeleton; cut it",
                seconds, MINUTES_LIMIT);
    for (size_t i = 0; i < clip->count; i++)
        steps = fmax(steps, clip->tracks[i].count - 1);
    steps *= ceil(LEAST_RATE * seconds / steps - SAME_TIME);
    steps = fmax(1, fmin(steps, fmin(ceil(MOST_RATE * seconds), GRID_LIMIT)));
    return (struct grid){span, (int)steps + 1, seconds / steps};
}

static int by_size(const void *one, const void *other)
{
    double gap = *(const double *)one - *(const double *)other;
    return (gap > 0) - (gap < 0);
}

double median_of(double *numbers, size_t count)
{
    qsort(numbers, count, sizeof *numbers, by_size);
    return numbers[count / 2];
}
