#include "support/rigs.h"

#include <format.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CLIPS = 3,
    LOOKS = 2, /* of each slot */
    MOST_KEYS = 5,
    MOST_LAYERS = 3
};

float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * (float)(random_next(seed) / (double)UINT32_MAX);
}

int random_below(uint64_t *seed, int count)
{
    return count > 0 ? (int)(random_next(seed) % (uint32_t)count) : 0;
}

uint8_t *random_flags(struct arena *arena, uint64_t *seed, int count, int odds)
{
    uint8_t *flags = arena_alloc(arena, (size_t)count, 1);
    for (int i = 0; i < count; i++)
        flags[i] = random_below(seed, odds) == 0;
    return flags;
}

void rigs_add(struct arena *arena, rm_value tables, const char *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    rm_value row = value_table(arena);
    while (text) {
        char *column = strsep(&text, "="), *cell = strsep(&text, " "), *end;
        if (!cell)
            break;
        double number = strtod(cell, &end);
        value_set(arena, row, column, *end ? rm_string(cell) : rm_number(number));
    }
    if (rm_get(tables, table).type == RM_NIL)
        value_set(arena, tables, table, value_table(arena));
    value_push(arena, rm_get(tables, table), row);
}

rm_value rigs_start(struct arena *arena)
{
    rm_value tables = value_table(arena);
    rigs_add(arena, tables, "rig", "name=test");
    rigs_add(arena, tables, "skin", "name=default");
    return tables;
}

struct maker {
    struct arena *arena;
    uint64_t *seed;
    rm_value tables;
    int bone_count;
};

#define ADD(maker, ...) rigs_add((maker)->arena, (maker)->tables, __VA_ARGS__)

static float random_value(const struct maker *maker, int channel, int subject)
{
    uint64_t *seed = maker->seed;
    switch (channel) {
    case RIG_X:
    case RIG_Y:
    case RIG_SHEAR_X:
    case RIG_SHEAR_Y:
        return random_between(seed, -20, 20);
    case RIG_ROTATION:
        return random_between(seed, -400, 400);
    case RIG_SCALE_X:
    case RIG_SCALE_Y:
        return random_between(seed, 0.8F, 1.25F);
    case RIG_LOOK:
        return random_below(seed, 4) ? (float)(subject * LOOKS + random_below(seed, LOOKS)) : -1;
    case RIG_HOLDER:
        return (float)random_below(seed, maker->bone_count);
    case RIG_ORDER:
        return (float)random_below(seed, 2) - 1;
    default:
        return random_between(seed, 0, 1);
    }
}

static void add_bone_and_slot(const struct maker *maker, int index)
{
    float rest[RIG_ALPHA + 1];
    for (int channel = 0; channel <= RIG_ALPHA; channel++)
        rest[channel] = random_value(maker, channel, index);
    bool sheared = random_below(maker->seed, 8) == 0;
    ADD(maker, "bone",
        "name=b%d parent=%d x=%g y=%g rotation=%g scale_x=%g scale_y=%g shear_y=%g length=10",
        index, random_below(maker->seed, index + 1) - 1, rest[RIG_X], rest[RIG_Y],
        rest[RIG_ROTATION], rest[RIG_SCALE_X], rest[RIG_SCALE_Y], sheared ? rest[RIG_SHEAR_Y] : 0);
    ADD(maker, "slot", "name=s%d bone=%d looks=%d look=%d red=%g role=%d", index, index, LOOKS,
        index * LOOKS, rest[RIG_RED], index % 5 == 4);
    for (int look = 0; look < LOOKS; look++) {
        ADD(maker, "look", "name=l%d parts=%d", look, look + 1);
        for (int skin = 0; skin <= look; skin++)
            ADD(maker, "part", "skin=%d image=%d x=%d", skin, skin, look);
    }
    ADD(maker, "order", "slot=%d", maker->bone_count - 1 - index);
}

static void add_track(const struct maker *maker, int channel, int subject)
{
    int count = 1 + random_below(maker->seed, MOST_KEYS);
    float time = (float)random_below(maker->seed, 2) / 8;
    ADD(maker, "track", "channel=%d subject=%d keys=%d", channel, subject, count);
    for (int i = 0; i < count; i++) {
        int curve = channel >= RIG_LOOK ? RIG_CURVE_STEP : random_below(maker->seed, 3);
        float span = (float)random_below(maker->seed, 4) / 8, values[3];
        for (size_t j = 0; j < COUNT_OF(values); j++)
            values[j] = random_value(maker, channel, subject);
        ADD(maker, "key", "time=%g value=%g curve=%d", time, values[0], curve);
        if (curve == RIG_CURVE_BEZIER)
            ADD(maker, "curve", "time1=%g value1=%g time2=%g value2=%g", time + span / 2, values[1],
                time + span * 3 / 4, values[2]);
        time += span;
    }
}

static int add_tracks(const struct maker *maker, int first_channel, int last_channel)
{
    int count = 0;
    for (int subject = 0; subject < maker->bone_count; subject++) {
        for (int channel = first_channel; channel <= last_channel; channel++) {
            if (random_below(maker->seed, channel == RIG_ROTATION ? 2 : 5) == 0) {
                add_track(maker, channel, subject);
                count++;
            }
        }
    }
    return count;
}

static void add_clip(const struct maker *maker, int index)
{
    int count = add_tracks(maker, RIG_X, RIG_SHEAR_Y);
    count += add_tracks(maker, RIG_RED, RIG_HOLDER);
    add_track(maker, RIG_ORDER, 0);
    ADD(maker, "event", "name=step time=0.5 text=left");
    ADD(maker, "clip", "name=c%d duration=%g loop=%d tracks=%d events=1", index, 0.7 + index * 0.4,
        index % 2, count + 1);
}

rm_value rigs_random(struct arena *arena, uint64_t *seed, int bone_count)
{
    struct maker maker = {arena, seed, rigs_start(arena), bone_count};
    ADD(&maker, "skin", "name=other");
    ADD(&maker, "page", "width=16 height=8");
    ADD(&maker, "image", "name=tile page=0 x=4 width=4 height=2 left=1 full_width=6 full_height=2");
    ADD(&maker, "image", "name=blank full_width=1 full_height=1");
    ADD(&maker, "variant", "name=maimed offs=1");
    ADD(&maker, "off", "bone=%d", bone_count - 1);
    ADD(&maker, "mark", "name=box bone=0 shape=1 width=3 height=2 slot=0 look=0");
    ADD(&maker, "pace", "stride=9 planted=0.2 first_foot=0 second_foot=%d idle=0 walk=1",
        bone_count - 1);
    ADD(&maker, "face", "down=0 right=1");
    ADD(&maker, "tool", "name=stick slot=%d look=0 other_hand=0 grip=2", bone_count - 1);
    for (int i = 0; i < bone_count; i++)
        add_bone_and_slot(&maker, i);
    for (int i = 0; i < CLIPS; i++)
        add_clip(&maker, i);
    return maker.tables;
}

struct step_result rigs_encode(struct arena *arena, rm_value tables)
{
    rm_value pages = value_table(arena);
    for (size_t i = 0; i < rm_count(rm_get(tables, "page")); i++)
        value_push(arena, pages, blob_of(arena, "png", 3));
    return step_call(arena, "pack.encode", VALUE_LIST(arena, tables, pages));
}

static void release(void *pack)
{
    rig_free(pack);
}

const rig_pack *rigs_open(struct arena *arena, rm_value tables)
{
    struct step_result encoded = rigs_encode(arena, tables);
    rig_pack *pack;
    if (encoded.failure ||
        rig_load(&pack, (rig_bytes){encoded.value.blob->data, encoded.value.blob->size}, NULL)) {
        fprintf(stderr, "no pack: %s\n", encoded.failure ? encoded.failure : "it does not load");
        exit(EXIT_FAILURE);
    }
    arena_defer(arena, release, pack);
    return pack;
}

rig_pose_desc rigs_random_pose(struct arena *arena, uint64_t *seed, const rig_pack *pack)
{
    rig_layer *layers = arena_alloc(arena, MOST_LAYERS, sizeof *layers);
    rig_pose_desc desc = {.layers = layers, .layer_count = random_below(seed, MOST_LAYERS + 1)};
    int clips = rig_count(pack, RIG_CLIPS);
    desc.clip = rig_clip_at(pack, random_below(seed, clips + 1));
    desc.seconds = random_between(seed, -0.1F, 1.6F);
    desc.skin = rig_skin_at(pack, random_below(seed, rig_count(pack, RIG_SKINS)));
    desc.x = random_between(seed, -50, 50);
    desc.scale = random_between(seed, 0.5F, 2);
    desc.mirror = random_below(seed, 2) ? 1 : -1;
    for (rig_layer *layer = layers; layer < layers + desc.layer_count; layer++) {
        layer->clip = rig_clip_at(pack, random_below(seed, clips + 1));
        layer->seconds = random_between(seed, 0, 1.5F);
        layer->weight = random_between(seed, -0.2F, 1.2F);
        layer->mode = random_below(seed, RIG_LAYER_ADDITIVE + 1);
        if (random_below(seed, 2))
            layer->mask = random_flags(arena, seed, rig_count(pack, RIG_BONES), 2);
    }
    return desc;
}

static void add_mesh(struct maker *maker, int index)
{
    int vertices = 3 + random_below(maker->seed, 5);
    ADD(maker, "mesh", "name=mesh%d vertices=%d triangles=2 morphs=1", index, vertices);
    for (int vertex = 0; vertex < vertices; vertex++) {
        int weights = 1 + random_below(maker->seed, 6);
        ADD(maker, "vertex", "u=%d v=%d weights=%d", 1 + vertex % 4, vertex % 2, weights);
        for (int i = 0; i < weights; i++)
            ADD(maker, "weight", "bone=%d x=%f y=%f weight=%f",
                random_below(maker->seed, maker->bone_count + 1) - 1,
                random_between(maker->seed, -9, 9), random_between(maker->seed, -9, 9),
                1.0 / weights);
    }
    ADD(maker, "triangle", "first=0 second=1 third=2");
    ADD(maker, "triangle", "first=0 second=%d third=1", vertices - 1);
    ADD(maker, "morph", "name=morph%d offsets=2", index);
    ADD(maker, "offset", "x=2");
    ADD(maker, "offset", "skip=1 y=-3");
}

rm_value rigs_random_bending(struct arena *arena, uint64_t *seed, int bone_count)
{
    struct maker maker = {arena, seed, rigs_random(arena, seed, bone_count), bone_count};
    rm_value parts = rm_get(maker.tables, "part");
    for (size_t i = 0; i < rm_count(parts); i++) {
        if (i % 4 == 3)
            continue;
        size_t mesh = rm_count(rm_get(maker.tables, "mesh"));
        value_set(arena, rm_item(parts, i), "mesh", rm_number((double)mesh));
        add_mesh(&maker, (int)mesh);
    }
    value_set(arena, rm_item(parts, 0), "clips_until", rm_number(bone_count - 1));
    ADD(&maker, "skin", "name=lacking absents=1");
    ADD(&maker, "absent", "bone=%d", bone_count - 1);
    ADD(&maker, "clip", "name=swell duration=1 tracks=2");
    ADD(&maker, "track", "channel=%d subject=0 keys=1", RIG_DARK_RED);
    ADD(&maker, "key", "value=0.5");
    ADD(&maker, "track", "channel=%d subject=1 keys=1", RIG_MORPH);
    ADD(&maker, "key", "value=0.7");
    return maker.tables;
}

rig_triangles rigs_new_list(struct arena *arena, rig_room room)
{
    size_t vertices = (size_t)room.vertices;
    return (rig_triangles){room,
                           arena_alloc(arena, vertices, sizeof(float[2])),
                           arena_alloc(arena, vertices, sizeof(float[2])),
                           arena_alloc(arena, vertices, sizeof(float[4])),
                           arena_alloc(arena, vertices, sizeof(float[4])),
                           arena_alloc(arena, (size_t)room.indices, sizeof(uint32_t)),
                           arena_alloc(arena, (size_t)room.batches, sizeof(rig_draw_batch)),
                           arena_alloc(arena, (size_t)room.shapes, sizeof(rig_shape))};
}
