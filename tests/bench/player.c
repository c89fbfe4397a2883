/* bench_player PACK
 *
 * A crowd whose players keep changing state. Prints, for one frame of it and at best, the
 * microseconds of updating and posing, and those of rig_pose alone with the same descriptions; and
 * then the layers that a pose has on average. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/rigs.h"

#define FRAME_SECONDS (1.0F / 60)

enum {
    CROWD = 1000,
    FRAMES = 60,
    ROUNDS = 15,
    FRAMES_BETWEEN_ORDERS = 30,
    NOTICE_ROOM = 8
};

struct crowd {
    const rig_pack *pack;
    rig_player *players[CROWD];
    rig_matrix *bones;
    int frame;
};

static double processor_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The parameter is the state to go to. */
static void move_on(struct crowd *crowd, int member, rig_pose_desc *desc, rig_layer *layers)
{
    rig_notice notices[NOTICE_ROOM];
    int turn = crowd->frame + member;
    if (turn % FRAMES_BETWEEN_ORDERS == 0) {
        int state = (turn / FRAMES_BETWEEN_ORDERS + member) % rig_count(crowd->pack, RIG_STATES);
        rig_player_set(crowd->players[member], 0, (float)state);
    }
    rig_player_update(crowd->players[member], FRAME_SECONDS, notices, NOTICE_ROOM);
    rig_player_describe(crowd->players[member], desc, layers);
}

static void time_players(struct crowd *crowd, double *spent)
{
    ptrdiff_t bone_count = rig_count(crowd->pack, RIG_BONES);
    rig_layer layers[RIG_PLAYER_LAYERS];
    rig_pose_desc desc = {0};
    double start = processor_microseconds();
    for (int i = 0; i < CROWD; i++) {
        move_on(crowd, i, &desc, layers);
        rig_pose(crowd->pack, &desc, crowd->bones + i * bone_count);
    }
    *spent += processor_microseconds() - start;
    crowd->frame++;
}

/* Gives the count of layers. */
static long time_poses(struct crowd *crowd, double *spent)
{
    static rig_pose_desc descs[CROWD];
    static rig_layer layers[CROWD * RIG_PLAYER_LAYERS];
    rig_layer *next = layers;
    for (int i = 0; i < CROWD; i++) {
        move_on(crowd, i, &descs[i], next);
        next += descs[i].layer_count;
    }
    double start = processor_microseconds();
    rig_pose_many(crowd->pack, descs, CROWD, crowd->bones);
    *spent += processor_microseconds() - start;
    crowd->frame++;
    return next - layers;
}

int main(int count, char **words)
{
    static struct crowd crowd;
    struct arena arena = {0};
    rig_pack *pack;
    const rm_blob *file = count == 2 ? blob_of_file(&arena, words[1]).blob : NULL;
    if (!file || rig_load(&pack, (rig_bytes){file->data, file->size}, NULL) != RIG_OK) {
        fputs("usage: bench_player PACK\n", stderr);
        return EXIT_FAILURE;
    }
    crowd.pack = pack;
    crowd.bones =
        arena_alloc(&arena, CROWD * (size_t)rig_count(pack, RIG_BONES), sizeof(rig_matrix));
    char *memory = arena_alloc(&arena, CROWD, rig_player_size(pack));
    for (size_t i = 0; i < CROWD; i++)
        crowd.players[i] = rig_player_start(pack, memory + i * rig_player_size(pack));
    double best_whole = INFINITY, best_poses = INFINITY;
    long layers = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double whole = 0, poses = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            time_players(&crowd, &whole);
            layers += time_poses(&crowd, &poses);
        }
        best_whole = fmin(best_whole, whole / FRAMES);
        best_poses = fmin(best_poses, poses / FRAMES);
    }
    printf("%.1f %.1f %.2f\n", best_whole, best_poses, (double)layers / ROUNDS / FRAMES / CROWD);
    rig_free(pack);
    arena_free(&arena);
    return EXIT_SUCCESS;
}
