/* Poses three packs through the C API and prints the numbers. script.lua and script.mjs do the same
 * through their bindings. */
#include <rigground.h>
#include <rigplayer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM 64
#define MESH_ROOM 8192
#define PX(pixels) ((int32_t)((pixels)*RIG_UNIT))

static rig_matrix bones[ROOM];
static rig_quad quads[ROOM], shadows[ROOM];

static rig_pack *load(const char *path)
{
    static char bytes[1 << 22];
    rig_pack *pack;
    FILE *file = fopen(path, "rb");
    if (!file || rig_load(&pack, (rig_bytes){bytes, fread(bytes, 1, sizeof bytes, file)}, NULL))
        exit(EXIT_FAILURE);
    fclose(file);
    return pack;
}

static void print_quads(const rig_quad *list, int count)
{
    for (int i = 0; i < count; i++) {
        for (int corner = 0; corner < 8; corner++)
            printf("%.9g ", list[i].corners[corner]);
        printf("%d %d %.9g\n", list[i].image, list[i].slot, list[i].colour[3]);
    }
}

/* A mesh gives the corners of its triangles in place of its own. */
static void print_pose(const rig_pack *pack, const rig_pose_desc *desc)
{
    static float positions[2 * MESH_ROOM];
    static uint32_t indices[MESH_ROOM];
    static rig_shape shapes[ROOM];
    rig_triangles list = {
        {MESH_ROOM, MESH_ROOM, 0, ROOM}, positions, .indices = indices, .shapes = shapes};
    if (rig_draw_triangles(pack, desc, bones, &list) < 0)
        exit(EXIT_FAILURE);
    for (const rig_shape *shape = shapes; shape < shapes + list.used.shapes; shape++) {
        if (shape->mesh < 0) {
            print_quads(&shape->quad, 1);
            continue;
        }
        for (int i = 0; i < shape->index_count; i++) {
            const float *point = positions + 2 * (size_t)indices[shape->first_index + i];
            printf("%.9g %.9g ", point[0], point[1]);
        }
        printf("%d %d %.9g\n", shape->quad.image, shape->quad.slot, shape->quad.colour[3]);
    }
}

static void show(const rig_pack *pack, const rig_pose_desc *desc)
{
    rig_pose(pack, desc, bones);
    print_pose(pack, desc);
}

static void duel(const rig_pack *pack)
{
    int head = rig_find(pack, RIG_BONES, "head"), elbow = rig_find(pack, RIG_BONES, "elbow_near");
    uint8_t upper[ROOM] = {0}, off[ROOM] = {0};
    rig_select_branch(pack, rig_find(pack, RIG_BONES, "torso"), 1, upper);
    rig_layer layers[] = {{rig_find_clip(pack, "slash"), 0.25F, 0.75F, RIG_LAYER_KEYED, upper},
                          {rig_find_clip(pack, "idle"), 0.5F, 1, RIG_LAYER_ADDITIVE}};
    rig_override nod = {head, RIG_BONE_ROTATION, 15, .add = 1};
    rig_pose_desc desc = {rig_find_clip(pack, "walk"),
                          0.25F,
                          .off = off,
                          .layers = layers,
                          .layer_count = 2,
                          .overrides = &nod,
                          .override_count = 1,
                          .x = 30,
                          .y = -7,
                          .scale = 1.5F,
                          .mirror = -1};
    show(pack, &desc);

    rig_mark tip;
    rig_aim(pack, bones, &(rig_goal){head, 0, -300}, 0.5F);
    rig_reach(pack, bones, &(rig_goal){elbow, -10, -150, 20, -2, 1}, 1);
    rig_shift(pack, bones, rig_find(pack, RIG_BONES, "cape"), 3, 4);
    rig_place(pack, bones, rig_find(pack, RIG_BONES, "leg_far"), &(rig_matrix){1, 2, 3, 4, 5, 6});
    print_pose(pack, &desc);
    rig_pose_mark(pack, &desc, bones, rig_find(pack, RIG_MARKS, "tip"), &tip);
    printf("%.9g %.9g %.9g %.9g\n", tip.matrix.x, tip.corners[7], bones[head].b, bones[head].y);

    rig_select_variant(pack, rig_find(pack, RIG_VARIANTS, "one_armed"), off);
    off[head] = 1;
    show(pack, &desc);

    rig_layer fade = {rig_find_clip(pack, "guard"), 0.125F, 0.75F};
    show(pack,
         &(rig_pose_desc){rig_find_clip(pack, "run"), 0.125F, .layers = &fade, .layer_count = 1});
}

static void stroll(const rig_pack *pack)
{
    rig_ring ring;
    rig_gait gait = {0};
    rig_find_ring(pack, "stroll", &ring);
    for (int step = 0; step < 6; step++) {
        rig_advance_gait(&ring, &gait, (float)step * 50, 60, 0.125F);
        rig_layer layer = {gait.clips[1], gait.seconds[1], gait.weights[1]};
        show(pack,
             &(rig_pose_desc){gait.clips[0], gait.seconds[0], .layers = &layer, .layer_count = 1});
        printf("%.9g %.9g\n", gait.phase, gait.rate);
    }
    const rig_clip *east = rig_find_clip(pack, "east");
    show(pack, &(rig_pose_desc){east, rig_clip_travel(pack, east, 0, 75), .scale = 2});
}

/* A fade from a spin, and then two into it: each passes half a turn. */
static void spin(const rig_pack *pack)
{
    const rig_clip *spinning = rig_find_clip(pack, "spin"), *west = rig_find_clip(pack, "west");
    float turns[3][ROOM] = {{0}};
    for (int step = 1; step <= 7; step++) {
        float time = (float)step / 8;
        rig_layer fade = {spinning, time, 1 - time, .turns = turns[0]};
        show(pack, &(rig_pose_desc){west, time, .layers = &fade, .layer_count = 1});
    }
    for (int step = 0; step < 16; step++) {
        float time = (float)(step % 8) / 8;
        rig_layer fade = {spinning, time, time, .turns = turns[1 + step / 8]};
        show(pack, &(rig_pose_desc){.layers = &fade, .layer_count = 1});
    }
}

/* Prints how long each notice's name is, since only numbers are compared. */
static void step_player(const rig_pack *pack, rig_player *player, rig_pose_desc desc)
{
    rig_notice notices[ROOM];
    rig_layer layers[RIG_PLAYER_LAYERS];
    rig_mark hit, hurt;
    int count = rig_player_update(player, 0.0625F, notices, ROOM);
    for (const rig_notice *notice = notices; notice < notices + count; notice++)
        printf("%d %zu %.9g\n", notice->kind, strlen(notice->event.name), notice->event.time);
    rig_player_describe(player, &desc, layers);
    rig_pose(pack, &desc, bones);
    printf("%d %.9g %.9g\n", count, rig_about_player(player).seconds, bones[0].x + bones[1].b);
    if (rig_pose_namesake(pack, &desc, bones, rig_find(pack, RIG_MARKS, "hit"), &hit) &&
        rig_pose_namesake(pack, &desc, bones, rig_find(pack, RIG_MARKS, "hurt"), &hurt))
        printf("%.9g %d\n", hit.corners[4], rig_marks_meet(&hit, &hurt));
}

/* States, then a queue and gaits by hand, each cutting in on a fade. */
static void fight(const rig_pack *pack)
{
    rig_player *player = rig_player_start(pack, malloc(rig_player_size(pack)));
    for (int step = 0; step < 90; step++) {
        rig_player_set(player, rig_find(pack, RIG_PARAMETERS, "foe_near"), (float)(step < 20));
        if (step == 16 || step == 17)
            rig_player_set(player, rig_find(pack, RIG_PARAMETERS, "struck"), 1);
        if (step >= 30 && step < 50)
            rig_player_play(player, rig_find_clip(pack, "parry"), 0.25F);
        if (step == 50)
            rig_player_queue(player, rig_find_clip(pack, "walk"), 0.5F);
        if (step == 60)
            rig_player_play(player, rig_find_clip(pack, "run"), 0.5F);
        if (step == 70)
            rig_player_replay(player, rig_find_clip(pack, "run"), 0.125F);
        if (step == 71)
            rig_player_enter(player, rig_find(pack, RIG_STATES, "slash"), 0.25F);
        step_player(pack, player, (rig_pose_desc){.mirror = -1});
    }
    free(player);
}

static void roam(const rig_pack *pack)
{
    rig_player *player = rig_player_start(pack, malloc(rig_player_size(pack)));
    for (int step = 0; step < 40; step++) {
        rig_player_steer(player, (float)step * 7, 60);
        rig_player_travel(player, NULL, 0.25F);
        step_player(pack, player, (rig_pose_desc){0});
    }
    free(player);
}

static void dress(const rig_pack *pack)
{
    rig_outfit outfit;
    const rig_skin *skins[] = {rig_find_skin(pack, "hat"), rig_find_skin(pack, "boots")};
    show(pack, &(rig_pose_desc){.skin = rig_wear_skins(pack, &outfit, skins, 2)});
}

/* Over tiles, up a slope, and onto a board that drifts and sinks. */
static void climb(const rig_pack *pack)
{
    static const uint8_t cells[] = {0, 0, 1, 1};
    static const int32_t heights[] = {0, PX(16)};
    rig_obstacle obstacles[] = {
        {RIG_BARRICADE, {PX(32), 0, PX(32), PX(16)}, .surface = {heights, 2}},
        {RIG_BOARD, {PX(56), PX(2), PX(64), PX(4)}}};
    rig_world world = {{cells, 2, 2, {0, 0, PX(16), PX(16)}}, obstacles, 2};
    rig_actor actor = {{PX(4), PX(-8), PX(8), PX(8)}, .step = PX(4)};
    rig_figure figure = {.facing = RIG_FACING_RIGHT};
    for (int step = 0; step < 30; step++) {
        rig_parts parts = {bones, quads};
        rig_move_obstacle(&world, 1, PX(0.25), PX(0.5), &actor, 1);
        rig_move_actor(&world, &actor, PX(3), PX(6));
        figure.x = (float)(actor.box.x + PX(4)) / RIG_UNIT;
        figure.y = (float)(actor.box.y + PX(8)) / RIG_UNIT;
        int ground = actor.grounded.kind == RIG_AIR ? -2 : actor.grounded.obstacle;
        rig_stance stance = rig_stand(&world, &actor, (float[]){-2, 2}, 8);
        printf("%.9g %.9g %d %u %d %.9g %.9g %d\n", figure.x, figure.y, ground, actor.blocked,
               obstacles[1].box.y / RIG_UNIT, stance.sink, stance.feet[1], stance.narrow);
        rig_stand_figure(&world, &actor, pack, &figure, 8);
        rig_draw_figure(pack, &figure, &parts);
        print_quads(quads, parts.quad_count);
    }
}

static void walk(const rig_pack *pack)
{
    rig_figure figure = {rig_find_skin(pack, "bram"),
                         rig_find_tool(pack, "spear"),
                         .facing = RIG_FACING_LEFT,
                         .aim_x = -2,
                         .aim_y = -1,
                         .x = 5,
                         .scale = 1.5F};
    for (int step = 0; step < 12; step++) {
        rig_parts parts = {bones, quads, shadows};
        figure.seconds += 0.125F;
        printf("%d\n", rig_walk(pack, &figure, -4, 1, 0.125F) != 0);
        rig_draw_figure(pack, &figure, &parts);
        print_quads(quads, parts.quad_count);
        print_quads(shadows, parts.shadow_count);
    }
}

int main(void)
{
    duel(load("out/duelist.rigpack"));
    stroll(load("out/modes.rigpack"));
    walk(load("out/villagers.rigpack"));
    spin(load("out/modes.rigpack"));
    fight(load("out/duelist.rigpack"));
    roam(load("out/modes.rigpack"));
    dress(load("out/modes.rigpack"));
    climb(load("out/villagers.rigpack"));
}
