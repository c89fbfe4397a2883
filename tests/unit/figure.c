/* Figures: the walk by distance, facings, tools, shadows, and feet on slopes. */
#include <math.h>
#include <rigground.h>

#include "support/rigs.h"
#include "support/unit.h"

#define TICK (1.0F / 60)
#define assert_near(value, wanted, slack) assert_float_equal((value), (wanted), (slack))

enum {
    NEAR_FOOT,
    FAR_FOOT,
    CHEST,
    HAND,
    TOOL,
    OTHER_HAND,
    THIGH,
    SHIN,
    BONE_COUNT
};
enum {
    SLOT_COUNT = 3
};

static struct arena arena;
static rig_matrix bones[BONE_COUNT];
static rig_quad quads[SLOT_COUNT], shadows[SLOT_COUNT];

static const char *const rows[][2] = {
    {"bone", "name=near x=-2"},
    {"bone", "name=far x=2"},
    {"bone", "name=chest y=-6"},
    {"bone", "name=hand parent=2 x=6"},
    {"bone", "name=tool parent=3 rotation=-90"},
    {"bone", "name=other parent=2 x=-6"},
    {"bone", "name=thigh y=-10 rotation=60 length=6"},
    {"bone", "name=shin parent=6 x=6 rotation=60 length=6"},
    {"image", "name=front"},
    {"image", "name=side"},
    {"image", "name=back"},
    {"image", "name=sword"},
    {"image", "name=spear"},
    {"skin", "name=side"},
    {"skin", "name=back order=0"},
    {"order", "slot=1"},
    {"order", "slot=0"},
    {"order", "slot=2"},
    {"face", "down=0 right=1 up=2"},
    {"slot", "name=body bone=2 looks=1 look=0"},
    {"look", "parts=3"},
    {"part", "skin=0 image=0"},
    {"part", "skin=1 image=1"},
    {"part", "skin=2 image=2"},
    {"slot", "name=tool bone=4 looks=2 look=1"},
    {"look", "parts=1"},
    {"look", "parts=1"},
    {"part", "skin=0 image=3"},
    {"part", "skin=0 image=4"},
    {"slot", "name=shadow bone=0 looks=1 look=3 role=1"},
    {"look", "parts=1"},
    {"part", "skin=0 image=0"},
    {"tool", "name=sword slot=1 look=1"},
    {"tool", "name=bow slot=1 look=1 level=1"},
    {"tool", "name=spear slot=1 look=2 other_hand=5 grip=4.5"},
    {"clip", "name=idle duration=1 loop=1 tracks=1"},
    {"track", "channel=1 subject=2 keys=1"},
    {"key", "value=1"},
    {"clip", "name=walk duration=1 loop=1 tracks=1"},
    {"track", "channel=1 subject=2 keys=1"},
    {"key", "value=-1"},
    {"clip", "name=dash duration=1 tracks=1"},
    {"track", "channel=0 subject=0 keys=1"},
    {"key", "value=-9"},
    {"clip", "name=swing duration=1 tracks=1"},
    {"track", "channel=2 subject=4 keys=1"},
    {"key", "value=180"},
    {"clip", "name=run duration=0.8 loop=1 stride=30 tracks=1"},
    {"track", "channel=0 subject=0 keys=3"},
    {"key", "value=7.5"},
    {"key", "time=0.4 value=-7.5"},
    {"key", "time=0.8 value=7.5"},
    {"clip", "name=drawn duration=0.5 loop=1 stride=20 frames=2 tracks=1"},
    {"track", "channel=11 subject=1 keys=2"},
    {"key", "value=1 curve=1"},
    {"key", "time=0.25 value=2 curve=1"},
    {"pace",
     "stride=20 planted=0.15 lift=1.5 settle=0.2 first_foot=0 second_foot=1 idle=0 walk=1"}};

static const rig_pack *villager(void)
{
    static const rig_pack *pack;
    if (!pack) {
        rm_value tables = rigs_start(&arena);
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            rigs_add(&arena, tables, rows[i][0], "%s", rows[i][1]);
        pack = rigs_open(&arena, tables);
    }
    return pack;
}

static rig_parts draw(const rig_figure *figure)
{
    rig_parts parts = {bones, quads, shadows};
    rig_draw_figure(villager(), figure, &parts);
    return parts;
}

static int move(rig_figure *figure, float dx, float dy)
{
    int landed = rig_walk(villager(), figure, dx, dy, TICK);
    figure->x += dx;
    figure->y += dy;
    draw(figure);
    return landed;
}

static void test_each_foot_steps_once_a_stride_by_the_pace(void **state)
{
    (void)state;
    const rig_pace paces[] = {rig_about_pace(villager()), {10, 0.6F, 3, 0.2F}};
    for (int i = 0; i < 2; i++) {
        rig_figure figure = {.scale = 2, .pace = i > 0 ? &paces[i] : NULL};
        float highest = 0, stride = paces[i].stride * 2, speeds[3] = {0};
        int landings[4] = {0}, planted = 0;
        for (int tick = 0; tick < 4000; tick++) {
            float before = bones[NEAR_FOOT].x;
            bool was_planted = !figure.walk.feet[0].moving;
            int landed = move(&figure, stride / 400, 0);
            float speed = (bones[NEAR_FOOT].x - before) / (stride / 400);
            landings[landed]++;
            planted += !figure.walk.feet[0].moving;
            highest = fmaxf(highest, -bones[NEAR_FOOT].y / 2);
            assert_true(bones[NEAR_FOOT].y <= 0);
            int when = was_planted ? 0 : landed & 1 ? 2 : 1; /* lifting, swinging, landing */
            speeds[when] = tick > 0 ? fmaxf(speeds[when], speed) : 0;
        }
        assert_true(landings[1] == 10 && landings[2] == 10 && landings[3] == 0);
        assert_near((float)planted / 4000, paces[i].planted, 0.005);
        assert_true(highest <= paces[i].lift && highest > paces[i].lift * 0.99F);
        assert_true(speeds[0] < 0.1F && speeds[1] > 1.3F && speeds[2] < 0.1F);
    }
}

static void test_a_planted_foot_stays_put_at_any_speed_on_any_path(void **state)
{
    (void)state;
    uint64_t seed = 7;
    int held = 0;
    for (int run = 0; run < 200; run++) {
        rig_figure figure = {.scale = random_between(&seed, 0.5F, 4), .facing = run % 4};
        float speed = powf(10, random_between(&seed, -1.5F, 2)), heading = 0;
        draw(&figure);
        for (int tick = 0; tick < 100; tick++) {
            const rig_matrix before[] = {bones[NEAR_FOOT], bones[FAR_FOOT]};
            rig_stride was = figure.walk;
            heading += random_below(&seed, 10) == 0 ? random_between(&seed, -3, 3) : 0;
            float way = tick % 3 == 0 ? 0 : speed; /* some frames pass with no move */
            int landed = move(&figure, way * cosf(heading), way * sinf(heading));
            for (int foot = 0; foot < 2; foot++) {
                const rig_foot *now = &figure.walk.feet[foot];
                assert_true(hypotf(now->x, now->y) < 15);
                if (was.feet[foot].moving || now->moving || landed >> foot & 1)
                    continue;
                assert_near(bones[foot].x, before[foot].x, 0.002);
                assert_near(bones[foot].y, before[foot].y, 0.002);
                held += way > 0;
            }
        }
    }
    assert_true(held > 1000);
}

static void test_stopping_settles_into_the_idle(void **state)
{
    (void)state;
    for (int ticks = 5; ticks < 30; ticks++) {
        rig_figure figure = {0};
        for (int tick = 0; tick < ticks; tick++)
            move(&figure, 1, 0);
        assert_near(bones[CHEST].y, -7, 0);
        for (int tick = 0; tick < 13; tick++) {
            float before = bones[FAR_FOOT].x;
            assert_int_equal(move(&figure, 0, 0), 0);
            assert_near(bones[FAR_FOOT].x, before, tick < 5 ? 0 : 0.6);
        }
        assert_near(bones[CHEST].y, -5, 0);
        assert_true(bones[NEAR_FOOT].x == figure.x - 2 && bones[NEAR_FOOT].y == 0);
        assert_true(bones[FAR_FOOT].x == figure.x + 2 && bones[FAR_FOOT].y == 0);
    }
}

static void test_wild_moves_leave_the_walk_sound(void **state)
{
    (void)state;
    const float moves[] = {NAN, INFINITY, 1e30F, 1e15F, 1e-30F, -1e9F};
    rig_figure figure = {0};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        rig_walk(villager(), &figure, moves[i], 0, moves[i]);
        rig_walk(villager(), &figure, 3, 0, TICK);
        assert_true(figure.walk.phase >= 0 && figure.walk.phase < 1);
        assert_true(fabsf(figure.walk.feet[0].x) < 15 && fabsf(figure.walk.feet[1].x) < 15);
    }
}

static void test_steering_by_what_is_not_a_number_leaves_the_pose_alone(void **state)
{
    (void)state;
    const float wild[] = {NAN, INFINITY};
    rig_matrix before[BONE_COUNT];
    rig_pose(villager(), &(rig_pose_desc){0}, before);
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        rig_override turn = {THIGH, RIG_BONE_ROTATION, wild[i]};
        rig_pose(villager(), &(rig_pose_desc){.overrides = &turn, .override_count = 1}, bones);
        rig_shift(villager(), bones, CHEST, 0, wild[i]);
        rig_place(villager(), bones, CHEST, &(rig_matrix){1, 0, wild[i], 1});
        rig_aim(villager(), bones, &(rig_goal){HAND, wild[i], 1}, 1);
        rig_reach(villager(), bones, &(rig_goal){SHIN, wild[i], 1}, 1);
        assert_memory_equal(bones, before, sizeof before);
    }
}

static void test_a_dash_takes_over_and_a_swing_plays_over_the_walk(void **state)
{
    (void)state;
    rig_figure figure = {0};
    move(&figure, 5, 0);
    float foot = bones[NEAR_FOOT].x;
    figure.clip = rig_find_clip(villager(), "swing");
    draw(&figure);
    assert_true(bones[NEAR_FOOT].x == foot && bones[CHEST].y == -7 && bones[TOOL].c == 1);
    figure.clip = rig_find_clip(villager(), "dash");
    draw(&figure);
    assert_true(bones[NEAR_FOOT].x == 5 - 11 && bones[FAR_FOOT].x == 5 + 2 && bones[CHEST].y == -6);
}

static void test_an_authored_walk_by_distance_does_not_slide(void **state)
{
    (void)state;
    const float natural = 30 / 0.8F, speeds[] = {natural / 4, natural, natural * 2};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        rig_pose_desc desc = {rig_find_clip(villager(), "run")};
        int planted = 0;
        for (int tick = 0; tick < 400; tick++) {
            desc.x += speeds[i] * TICK;
            desc.seconds = rig_clip_travel(villager(), desc.clip, desc.seconds, speeds[i] * TICK);
            rig_pose(villager(), &desc, bones);
            planted += desc.seconds < 0.4F;
            if (desc.seconds < 0.4F)
                assert_near(fmodf(bones[NEAR_FOOT].x, 30), 5.5, 0.01);
        }
        assert_in_range(planted, 180, 220);
    }
}

static void test_a_drawn_walk_changes_frame_by_distance(void **state)
{
    (void)state;
    for (int speed = 1; speed <= 16; speed *= 2) {
        rig_pose_desc desc = {rig_find_clip(villager(), "drawn")};
        desc.seconds = rig_clip_travel(villager(), desc.clip, 0, 0.5F);
        for (int walked = speed; walked < 200; walked += speed) {
            desc.seconds = rig_clip_travel(villager(), desc.clip, desc.seconds, (float)speed);
            rig_pose(villager(), &desc, bones);
            rig_draw(villager(), &desc, bones, quads);
            assert_int_equal(quads[1].image, 3 + walked / 10 % 2);
        }
    }
}

static void test_four_facings(void **state)
{
    (void)state;
    const int ways[][5] = {{0, 1, 0, 1, 0}, {1, 0, 1, 1, 0}, {0, -1, 2, 1, 1}, {-1, 0, 1, -1, 0}};
    for (int facing = RIG_FACING_DOWN; facing <= RIG_FACING_LEFT; facing++) {
        const int *way = ways[facing]; /* x, y, image, mirror, the body's place in the order */
        assert_int_equal(rig_facing_of((float)way[0], (float)way[1], RIG_FACING_UP), facing);
        draw(&(rig_figure){.facing = facing, .tool = rig_find_tool(villager(), "sword")});
        assert_int_equal(quads[way[4]].image, way[2]);
        assert_near(quads[way[4]].matrix.a, way[3], 0);
    }
    assert_int_equal(rig_facing_of(0, 0, RIG_FACING_LEFT), RIG_FACING_LEFT);
    assert_int_equal(rig_facing_of(1, -1, RIG_FACING_UP), RIG_FACING_UP);
    assert_int_equal(rig_facing_of(1, -1, RIG_FACING_DOWN), RIG_FACING_RIGHT);
}

static void test_a_tool_points_at_the_aim_with_the_second_hand_along_it(void **state)
{
    (void)state;
    rig_figure figure = {.tool = rig_find_tool(villager(), "spear"), .x = 30, .scale = 1.5F};
    for (int degrees = 1; degrees < 4 * 360; degrees += 7) {
        float x = cosf((float)degrees * (float)M_PI / 180),
              y = sinf((float)degrees * (float)M_PI / 180);
        figure.facing = degrees / 360;
        figure.aim_x = 80 * x;
        figure.aim_y = 80 * y;
        draw(&figure);
        const rig_quad *spear = &quads[figure.facing != RIG_FACING_UP];
        assert_int_equal(spear->image, 4);
        assert_near(spear->matrix.a, 1.5F * x, 1e-4);
        assert_near(spear->matrix.c, 1.5F * y, 1e-4);
        assert_true(spear->matrix.d > -1e-4F); /* its edge stays down */
        assert_true(spear->matrix.x == bones[HAND].x && spear->matrix.y == bones[HAND].y);
        assert_near(bones[HAND].y - bones[CHEST].y, 6 * 1.5F * y, 1e-4);
        assert_near(bones[OTHER_HAND].x - bones[HAND].x, 4.5F * 1.5F * x, 1e-4);
        assert_near(bones[OTHER_HAND].y - bones[HAND].y, 4.5F * 1.5F * y, 1e-4);
    }
}

static void test_tools_at_ease_and_in_a_swing(void **state)
{
    (void)state;
    assert_int_equal(draw(&(rig_figure){0}).quad_count, 1);
    draw(&(rig_figure){.tool = rig_find_tool(villager(), "bow")});
    assert_near(bones[TOOL].a, 1, 0);
    rig_figure figure = {.tool = rig_find_tool(villager(), "sword")};
    draw(&figure);
    assert_true(bones[TOOL].c == -1 && bones[OTHER_HAND].x == -6);
    figure.clip = rig_find_clip(villager(), "swing"); /* a quarter turn past the aim */
    figure.aim_y = -1;
    draw(&figure);
    assert_near(bones[TOOL].a, 1, 0);
}

static void test_a_portrait_is_the_same_figure_with_its_shadow_apart(void **state)
{
    (void)state;
    rig_figure figure = {.tool = rig_find_tool(villager(), "spear"), .scale = 1.5F, .aim_y = 1};
    rig_walk(villager(), &figure, 7, 0, TICK);
    rig_parts parts = draw(&figure);
    assert_true(parts.quad_count == 2 && parts.shadow_count == 1 && shadows[0].slot == 2);
    assert_true(shadows[0].matrix.x == bones[NEAR_FOOT].x && bones[NEAR_FOOT].x < -4);
    rig_matrix small[BONE_COUNT];
    memcpy(small, bones, sizeof small);
    figure.scale = 6;
    draw(&figure);
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        assert_near(bones[bone].x, 4 * small[bone].x, 1e-4);
        assert_near(bones[bone].y, 4 * small[bone].y, 1e-4);
    }
}

/* Up for 200 pixels at one in two, and down again. */
static float hill_y(float x)
{
    return fabsf(x - 200) / 2;
}

/* Calls `check` at every step of a walk over the hill, with the figure at the actor. */
static void cross_hill(void (*check)(const rig_world *, const rig_actor *, rig_figure *))
{
    static const int32_t heights[] = {0, PX(100), 0};
    rig_obstacle hill = {RIG_BARRICADE, {0, 0, PX(400), PX(100)}, .surface = {heights, 3}};
    rig_world world = {.obstacles = &hill, .obstacle_count = 1};
    rig_actor actor = {{PX(20), PX(40), PX(10), PX(20)}, .step = PX(4)};
    rig_figure figure = {.scale = 1.5F, .facing = RIG_FACING_RIGHT};
    rig_move_actor(&world, &actor, 0, PX(100));
    while (actor.box.x < PX(370)) {
        rig_move_actor(&world, &actor, PX(0.75), PX(1));
        rig_walk(villager(), &figure, 0.75F, 0, TICK);
        figure.x = (float)(actor.box.x + PX(5)) / RIG_UNIT;
        figure.y = (float)(actor.box.y + actor.box.height) / RIG_UNIT;
        check(&world, &actor, &figure);
    }
}

static void check_loose_feet(const rig_world *world, const rig_actor *actor, rig_figure *figure)
{
    assert_false(rig_stand_figure(world, actor, villager(), figure, 12).narrow);
    draw(figure);
    for (int foot = 0; foot < 2; foot++)
        assert_near(bones[foot].y + figure->walk.feet[foot].lift * 1.5F, hill_y(bones[foot].x),
                    0.01);
}

static void check_leg(const rig_world *world, const rig_actor *actor, rig_figure *figure)
{
    const float feet[] = {-4, 4};
    rig_stance stance = rig_stand(world, actor, feet, 12);
    for (int foot = 0; foot < 2; foot++) {
        rig_goal goal = {SHIN, figure->x + feet[foot], figure->y + stance.feet[foot]};
        rig_pose(villager(), &(rig_pose_desc){.x = figure->x, .y = figure->y + stance.sink}, bones);
        rig_reach(villager(), bones, &goal, 1);
        assert_near(bones[SHIN].x + 6 * bones[SHIN].a, goal.x, 0.01);
        assert_near(bones[SHIN].y + 6 * bones[SHIN].c, hill_y(goal.x), 0.01);
    }
}

static void test_feet_meet_a_slope(void **state)
{
    (void)state;
    cross_hill(check_loose_feet);
    cross_hill(check_leg);
}

UNIT_MAIN(cmocka_unit_test(test_each_foot_steps_once_a_stride_by_the_pace),
          cmocka_unit_test(test_a_planted_foot_stays_put_at_any_speed_on_any_path),
          cmocka_unit_test(test_stopping_settles_into_the_idle),
          cmocka_unit_test(test_wild_moves_leave_the_walk_sound),
          cmocka_unit_test(test_steering_by_what_is_not_a_number_leaves_the_pose_alone),
          cmocka_unit_test(test_a_dash_takes_over_and_a_swing_plays_over_the_walk),
          cmocka_unit_test(test_an_authored_walk_by_distance_does_not_slide),
          cmocka_unit_test(test_a_drawn_walk_changes_frame_by_distance),
          cmocka_unit_test(test_four_facings),
          cmocka_unit_test(test_a_tool_points_at_the_aim_with_the_second_hand_along_it),
          cmocka_unit_test(test_tools_at_ease_and_in_a_swing),
          cmocka_unit_test(test_a_portrait_is_the_same_figure_with_its_shadow_apart),
          cmocka_unit_test(test_feet_meet_a_slope))
