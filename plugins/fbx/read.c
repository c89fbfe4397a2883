/* Makes a motion of an FBX file: a bone for each node, and a clip for each take. */
#include <stdlib.h>

#include "layers.h"
#include "lib/motion/keys.h"
#include "steps.h"

#define SAME_TICK (SAME_TIME * TICKS_PER_SECOND)
/* Keys that are over a frame apart get keys between them if they turn far, since glTF takes the
 * shortest way round, and moves a node with a pivot along a line. */
#define PIECE_DEGREES 15

enum {
    PIECE_LIMIT = 256
};

static int compare_ticks(const void *one, const void *other)
{
    double left = *(const double *)one, right = *(const double *)other;
    return (left > right) - (left < right);
}

/* Keys outside the take's span give one at its end. */
static void add_ticks(struct bytes *ticks, const struct fbx_curve *curve, struct span span)
{
    for (size_t key = 0; key < curve->ticks.count; key++) {
        double tick = fmin(fmax(curve->ticks.numbers[key], span.first), span.last);
        bytes_append(ticks, &tick, sizeof tick);
    }
}

static void add_drives(struct bytes *ticks, const struct drive *drive, struct span span,
                       bool only_moving)
{
    for (; drive; drive = drive->next) {
        add_ticks(ticks, drive_weight(drive), span);
        for (const struct fbx_curve *curve = drive->curves; curve < drive->curves + 3; curve++) {
            if (!only_moving || curve->most > curve->least)
                add_ticks(ticks, curve, span);
        }
    }
}

static int pieces_between(const struct take *take, int bone, double from, double to)
{
    if (to - from < FRAME_TICKS)
        return 1;
    double degrees = vector_distance(take_vector(take, bone, CHANNEL_ROTATION, from),
                                     take_vector(take, bone, CHANNEL_ROTATION, to));
    double pieces = fmin(ceil(degrees / PIECE_DEGREES), 4 * (to - from) / FRAME_TICKS);
    return (int)fmax(fmin(pieces, PIECE_LIMIT), 1);
}

/* When a bone needs keys, in order. None if the take leaves it alone. */
static struct array ticks_of(struct bytes *scratch, const struct take *take, int bone,
                             struct span span)
{
    const struct node *node = &take->nodes->all[bone];
    struct bytes *ticks = bytes_new(scratch->call);
    bytes_reuse(scratch, 0);
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++)
        add_drives(scratch, take->drives[bone][channel], span, false);
    for (int above = node->parent; nodes_mind_scale(take->nodes, bone) && above > 0;
         above = take->nodes->all[above].parent)
        add_drives(scratch, take->drives[above][CHANNEL_SCALE], span, true);
    if (scratch->size == 0)
        return (struct array){0};

    double *keys = (double *)scratch->data;
    size_t count = scratch->size / sizeof *keys;
    qsort(keys, count, sizeof *keys, compare_ticks);
    double last = keys[0];
    bytes_append(ticks, &last, sizeof last);
    for (const double *key = keys; key < keys + count; key++) {
        if (*key < last + SAME_TICK)
            continue;
        int pieces = pieces_between(take, bone, last, *key);
        for (int piece = pieces - 1; piece >= 0; piece--) {
            double tick = *key - (*key - last) * piece / pieces;
            bytes_append(ticks, &tick, sizeof tick);
        }
        last = *key;
    }
    return (struct array){ticks->size / sizeof last, (double *)ticks->data};
}

static void add_tracks(struct bytes *tracks, const struct take *take, int bone, struct array ticks,
                       double start)
{
    float *times = rm_alloc(tracks->call, ticks.count, sizeof *times), *values[CHANNEL_WEIGHTS];
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++)
        values[channel] =
            rm_alloc(tracks->call, ticks.count, channel_width(channel) * sizeof(float));
    for (size_t key = 0; key < ticks.count; key++) {
        struct transform transform = take_transform(take, bone, ticks.numbers[key]);
        times[key] = (float)((ticks.numbers[key] - start) / TICKS_PER_SECOND);
        vector_to_floats(transform.translation, values[CHANNEL_TRANSLATION] + 3 * key);
        quaternion_to_floats(transform.rotation, values[CHANNEL_ROTATION] + 4 * key);
        vector_to_floats(transform.scale, values[CHANNEL_SCALE] + 3 * key);
    }
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++) {
        struct track track = {
            (uint32_t)bone,        channel, CURVE_LINEAR,   channel_width(channel),
            (uint32_t)ticks.count, times,   values[channel]};
        if (channel != CHANNEL_ROTATION && track_is_constant(&track))
            track.count = 1; /* the rotation keeps the clip's length */
        track_append(tracks, &track);
    }
}

/* A take with no keys, as Mixamo puts beside the real one, is no clip. */
static void add_clip(rm_call *call, const struct nodes *nodes, const struct object *stack,
                     rm_value motion)
{
    struct take take = take_read(call, nodes, stack);
    struct span span = {property_number(call, stack->record, "LocalStart", 0),
                        property_number(call, stack->record, "LocalStop", 0)};
    bool is_stated = span.last > span.first;
    span = is_stated ? span : (struct span){-INFINITY, INFINITY};
    struct array *ticks = rm_alloc(call, (size_t)nodes->count, sizeof *ticks);
    struct bytes *scratch = bytes_new(call), *tracks = bytes_new(call);
    double first = INFINITY;
    for (int bone = 1; bone < nodes->count; bone++) {
        ticks[bone] = ticks_of(scratch, &take, bone, span);
        first = ticks[bone].count > 0 ? fmin(first, ticks[bone].numbers[0]) : first;
    }
    bytes_release(scratch);
    for (int bone = 1; bone < nodes->count; bone++) {
        if (ticks[bone].count > 0)
            add_tracks(tracks, &take, bone, ticks[bone], is_stated ? span.first : first);
    }
    if (tracks->size > 0)
        rm_set(call, motion_add_clip(motion, object_name(call, stack), tracks), "unresolved",
               rm_number(take.unresolved));
}

rm_value fbx_read(rm_call *call, const rm_value *arguments)
{
    struct objects *objects = objects_read(call, rm_read(call, arguments[0]));
    struct nodes nodes = nodes_read(objects);
    rm_value motion = motion_new(call, nodes_to_bones(objects, &nodes));
    for (size_t i = 0; i < objects->count; i++) {
        if (object_is(&objects->all[i], "AnimationStack"))
            add_clip(call, &nodes, &objects->all[i], motion);
    }
    int meshes = 0;
    for (int bone = 0; bone < nodes.count; bone++)
        meshes += node_count_meshes(call, &nodes.all[bone]);
    rm_set(call, motion, "meshes", rm_number(meshes));
    return motion;
}
