/* bench_villagers PACK COUNT SHADOWS
 *
 * Prints the milliseconds that one frame of a crowd takes, at best, and the quads in its list.
 * Each villager has its own character, tool, heading, speed and aim, and one in eight is swinging.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/rigs.h"

#define FRAME_SECONDS (1.0F / 60)

enum {
    FRAMES = 200,
    SWINGING_ODDS = 8
};

struct villager {
    rig_figure figure;
    float dx, dy;
};

static struct villager make_villager(const rig_pack *pack, uint64_t *seed)
{
    static const char *const names[] = {"fern", "bram", "juno", "pip", "moss"};
    struct villager made = {
        {.scale = 1.5F}, random_between(seed, -1, 1), random_between(seed, -1, 1)};
    rig_figure *figure = &made.figure;
    figure->skin = rig_find_skin(pack, names[random_below(seed, COUNT_OF(names))]);
    figure->tool = rig_tool_at(pack, random_below(seed, rig_count(pack, RIG_TOOLS)));
    figure->clip = random_below(seed, SWINGING_ODDS) == 0 ? rig_find_clip(pack, "chop") : NULL;
    figure->aim_x = random_between(seed, -1, 1);
    figure->aim_y = random_between(seed, -1, 1);
    figure->facing = rig_facing_of(made.dx, made.dy, RIG_FACING_DOWN);
    rig_walk(pack, figure, made.dx * random_between(seed, 0, 200), 0, 0);
    return made;
}

/* Gives the end of the list of quads. */
static rig_quad *play(const rig_pack *pack, struct villager *crowd, size_t count, rig_parts parts)
{
    for (struct villager *one = crowd; one < crowd + count; one++) {
        rig_walk(pack, &one->figure, one->dx, one->dy, FRAME_SECONDS);
        one->figure.x += one->dx;
        one->figure.y += one->dy;
        one->figure.seconds += FRAME_SECONDS;
        rig_draw_figure(pack, &one->figure, &parts);
        parts.quads += parts.quad_count;
        parts.shadows = parts.shadows ? parts.shadows + parts.shadow_count : NULL;
    }
    return parts.quads;
}

int main(int count, char **words)
{
    struct arena arena = {0};
    rig_pack *pack;
    rig_error error;
    if (count != 4) {
        fputs("usage: bench_villagers PACK COUNT SHADOWS\n", stderr);
        return EXIT_FAILURE;
    }
    const rm_blob *file = blob_of_file(&arena, words[1]).blob;
    if (rig_load(&pack, (rig_bytes){file->data, file->size}, &error) != RIG_OK) {
        fprintf(stderr, "%s: %s\n", words[1], error.message);
        return EXIT_FAILURE;
    }
    size_t size = strtoul(words[2], NULL, 10), slots = size * (size_t)rig_count(pack, RIG_SLOTS);
    struct villager *crowd = arena_alloc(&arena, size, sizeof *crowd);
    rig_parts parts = {arena_alloc(&arena, (size_t)rig_count(pack, RIG_BONES), sizeof(rig_matrix)),
                       arena_alloc(&arena, slots, sizeof(rig_quad)),
                       words[3][0] == '1' ? arena_alloc(&arena, slots, sizeof(rig_quad)) : NULL};
    uint64_t seed = 1;
    for (size_t i = 0; i < size; i++)
        crowd[i] = make_villager(pack, &seed);

    double best = INFINITY;
    ptrdiff_t quads = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        clock_t start = clock();
        quads = play(pack, crowd, size, parts) - parts.quads;
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    printf("%.3f %td\n", best * 1e3, quads);
    rig_free(pack);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
