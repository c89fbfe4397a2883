/* Poses three packs through the C API and prints the numbers. script.lua and script.mjs do the same
 * through their bindings. */
#include <rigpack.h>
#include <stdio.h>
#include <stdlib.h>

#define ROOM 64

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

static void show(const rig_pack *pack, const rig_pose_desc *desc)
{
    rig_pose(pack, desc, bones);
    print_quads(quads, rig_draw(pack, desc, bones, quads));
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
    print_quads(quads, rig_draw(pack, &desc, bones, quads));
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
}
