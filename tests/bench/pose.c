/* bench_pose PACK CLIP INSTANCES POSES [vertices]
 *
 * Prints the nanoseconds that one pose takes, at best, and the bytes of one instance. Instances
 * play the clip at 60 frames a second, each from a time of its own. With the last word, a pose also
 * gives the position of every vertex. */
#include <math.h>
#include <rigpack.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/steps.h"

#define FRAME_SECONDS (1.0F / 60)

enum {
    ROUNDS = 15
};

struct scene {
    const rig_pack *pack;
    int count, bone_count;
    rig_pose_desc *descs;
    rig_matrix *bones;
    rig_triangles *list; /* or NULL */
};

static void play(struct scene *scene)
{
    for (rig_pose_desc *desc = scene->descs; desc < scene->descs + scene->count; desc++)
        desc->seconds = rig_clip_time(scene->pack, desc->clip, desc->seconds + FRAME_SECONDS);
    rig_pose_many(scene->pack, scene->descs, scene->count, scene->bones);
    for (int i = 0; scene->list && i < scene->count; i++) {
        const rig_matrix *bones = scene->bones + (ptrdiff_t)i * scene->bone_count;
        scene->list->used = (rig_room){0};
        if (rig_draw_triangles(scene->pack, &scene->descs[i], bones, scene->list) <= 0)
            abort();
    }
}

static struct scene make_scene(struct arena *arena, const rig_pack *pack, const rig_clip *clip,
                               int count)
{
    struct scene scene = {pack, count, rig_count(pack, RIG_BONES)};
    size_t size = (size_t)count;
    scene.descs = arena_alloc(arena, size, sizeof(rig_pose_desc));
    scene.bones = arena_alloc(arena, size * (size_t)scene.bone_count, sizeof(rig_matrix));
    uint64_t seed = 1;
    for (int i = 0; i < count; i++) {
        float share = (float)random_next(&seed) / (float)UINT32_MAX;
        scene.descs[i] =
            (rig_pose_desc){.clip = clip, .seconds = share * rig_about_clip(pack, clip).duration};
    }
    return scene;
}

static double processor_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(int count, char **words)
{
    struct arena arena = {0};
    rig_pack *pack;
    rig_error error;
    if (count < 5) {
        fputs("usage: bench_pose PACK CLIP INSTANCES POSES [vertices]\n", stderr);
        return EXIT_FAILURE;
    }
    const rm_blob *file = blob_of_file(&arena, words[1]).blob;
    if (rig_load(&pack, (rig_bytes){file->data, file->size}, &error) != RIG_OK) {
        fprintf(stderr, "%s: %s\n", words[1], error.message);
        return EXIT_FAILURE;
    }
    const rig_clip *clip = rig_find_clip(pack, words[2]);
    if (!clip) {
        fprintf(stderr, "%s has no clip %s\n", words[1], words[2]);
        return EXIT_FAILURE;
    }
    struct scene scene = make_scene(&arena, pack, clip, (int)strtol(words[3], NULL, 10));
    rig_room room = rig_triangles_room(pack);
    rig_triangles list = {room, arena_alloc(&arena, (size_t)room.vertices, sizeof(float[2]))};
    scene.list = count > 5 ? &list : NULL;

    long frames = strtol(words[4], NULL, 10) / ROUNDS / scene.count;
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = processor_nanoseconds();
        for (long frame = 0; frame < frames; frame++)
            play(&scene);
        best = fmin(best, (processor_nanoseconds() - start) / (double)frames / scene.count);
    }
    printf("%.1f %zu\n", best,
           sizeof(rig_pose_desc) + (size_t)scene.bone_count * sizeof(rig_matrix));
    rig_free(pack);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
