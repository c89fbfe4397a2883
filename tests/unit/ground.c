/* Ground contact: actors among obstacles. */
#include <math.h>
#include <rigground.h>
#include <stdlib.h>

#include "support/rigs.h"
#include "support/unit.h"

#define BOX(x, y, width, height) ((rig_box){PX(x), PX(y), PX(width), PX(height)})
#define WORLD(obstacles) ((rig_world){{0}, obstacles, (int32_t)COUNT_OF(obstacles)})

enum {
    TENTH = RIG_UNIT / 10,
    GRAVITY = RIG_UNIT / 4
};

static int32_t feet_of(const rig_actor *actor)
{
    return actor->box.y + actor->box.height;
}

/* An actor 8 wide and 16 tall that has fallen from above `x`. */
static rig_actor dropped(const rig_world *world, double x)
{
    rig_actor actor = {BOX(x, -200, 8, 16), .step = PX(2)};
    assert_true(rig_move_actor(world, &actor, 0, PX(1000)));
    return actor;
}

static void test_a_box_among_eight_tiles_touches_none_and_is_put_back_flush(void **state)
{
    (void)state;
    static const uint8_t cells[] = {1, 1, 1, 1, 0, 1, 1, 1, 1};
    rig_world world = {{cells, 3, 3, BOX(-32, -32, 16, 16)}};
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            rig_actor actor = {BOX(-16, -16, 16, 16)};
            rig_box tile = BOX(-16 + 16 * dx, -16 + 16 * dy, 16, 16), nudged = actor.box;
            nudged.x += dx, nudged.y += dy;
            assert_int_equal(rig_boxes_touch(actor.box, tile), dx == 0 && dy == 0);
            assert_true(rig_boxes_touch(nudged, tile));
            assert_true(rig_move_actor(&world, &actor, dx, dy));
            assert_memory_equal(&actor.box, &BOX(-16, -16, 16, 16), sizeof(rig_box));
            assert_int_equal(actor.blocked & RIG_SIDE_LEFT, dx < 0 ? RIG_SIDE_LEFT : 0);
            assert_int_equal(actor.grounded.tile, dy < 0 ? -1 : 7);
        }
    }
}

static void test_abutting_boxes_never_overlap_in_a_million_ticks(void **state)
{
    (void)state;
    rig_world world = {0};
    rig_actor actors[] = {
        {BOX(-50000, 0, 16, 16)}, {BOX(-49984, 0, 16, 16)}, {BOX(-49968, 0, 16, 16)}};
    int overlaps = 0;
    for (int tick = 0; tick < 1000000; tick++) {
        for (size_t i = 0; i < COUNT_OF(actors); i++)
            rig_move_actor(&world, &actors[i], TENTH, 0);
        overlaps += rig_boxes_touch(actors[0].box, actors[1].box);
        overlaps += rig_boxes_touch(actors[1].box, actors[2].box);
    }
    assert_int_equal(overlaps, 0);
    assert_int_equal(actors[2].box.x, PX(-49968) + 1000000 * TENTH);
}

static void test_no_speed_takes_an_actor_into_or_through_a_tile(void **state)
{
    (void)state;
    enum {
        SIDE = 12
    };
    uint8_t cells[SIDE * SIDE];
    uint64_t seed = 7;
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool edge = i < SIDE || i >= SIDE * (SIDE - 1) || i % SIDE == 0 || i % SIDE == SIDE - 1;
        cells[i] = edge || (i > 2 * SIDE && random_next(&seed) % 5 == 0);
    }
    rig_world world = {{cells, SIDE, SIDE, BOX(-40, -40, 16, 16)}};
    rig_actor actor = {BOX(-20, -24, 9, 16), .step = PX(17)};
    for (int tick = 0; tick < 5000; tick++) {
        int32_t speed = PX(1) << random_next(&seed) % 9;
        int32_t dx = random_below(&seed, 2 * speed) - speed;
        int32_t dy = random_below(&seed, 2 * speed) - speed;
        assert_true(rig_move_actor(&world, &actor, dx, dy));
        assert_true(rig_boxes_touch(actor.box, BOX(-24, -24, 160, 160)));
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = i % SIDE, row = i / SIDE;
            assert_false(cells[i] &&
                         rig_boxes_touch(actor.box, BOX(16 * column - 40, 16 * row - 40, 16, 16)));
        }
    }
}

static void test_no_speed_among_slopes_and_barricades_ends_in_a_block(void **state)
{
    (void)state;
    enum {
        SIDE = 8,
        KINDS = 5
    };
    for (uint64_t trial = 1; trial <= 100; trial++) {
        uint64_t seed = trial;
        int32_t heights[KINDS][2];
        rig_obstacle kinds[KINDS] = {{RIG_BLOCK}};
        for (int i = 1; i < KINDS; i++) {
            heights[i][0] = PX(8) * random_below(&seed, 3);
            heights[i][1] = PX(8) * random_below(&seed, 3);
            kinds[i] = (rig_obstacle){i % 2 ? RIG_BARRICADE : RIG_BOARD, .surface = {heights[i], 2},
                                      .facing = 1U << random_below(&seed, 4)};
        }
        uint8_t cells[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            bool edge = i < SIDE || i >= SIDE * (SIDE - 1) || (i + 1) % SIDE < 2;
            bool filled = i > 2 * SIDE && random_below(&seed, 2);
            cells[i] = (uint8_t)(edge ? 1 : filled ? 1 + random_below(&seed, KINDS) : 0);
        }
        rig_world world = {{cells, SIDE, SIDE, BOX(0, 0, 16, 16), kinds, KINDS}};
        rig_actor actor = {BOX(20, 16, 9, 14), .step = PX(random_below(&seed, 6))};
        for (int tick = 0; tick < 200; tick++) {
            int32_t speed = PX(1) << random_below(&seed, 6);
            int32_t dx = random_below(&seed, 2 * speed) - speed;
            int32_t dy = tick % 3 ? GRAVITY : random_below(&seed, 2 * speed) - speed;
            assert_true(rig_move_actor(&world, &actor, dx, dy));
            assert_true(rig_boxes_touch(actor.box, BOX(16, 16, 96, 96)));
            for (int i = 0; i < SIDE * SIDE; i++) {
                int column = i % SIDE, row = i / SIDE;
                assert_false(cells[i] == 1 &&
                             rig_boxes_touch(actor.box, BOX(16 * column, 16 * row, 16, 16)));
            }
        }
    }
}

static void test_each_side_of_a_block_or_a_barricade_is_solid_or_not(void **state)
{
    (void)state;
    static const rig_point from[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (unsigned solid = 0; solid < COUNT_OF(from); solid++) {
        rig_obstacle obstacles[] = {{RIG_BLOCK, BOX(0, 0, 8, 8), .open = ~(1U << solid)},
                                    {RIG_BARRICADE, BOX(0, 0, 8, 8), .facing = 1U << solid}};
        for (unsigned trial = 0; trial < 2 * COUNT_OF(from); trial++) {
            rig_world world = {{0}, &obstacles[trial % 2], 1};
            rig_point side = from[trial / 2];
            rig_actor actor = {BOX(20 * side.x, 20 * side.y, 8, 8)};
            for (int tick = 0; tick < 40; tick++)
                rig_move_actor(&world, &actor, PX(-side.x), PX(-side.y));
            int end = trial / 2 == solid ? 8 : -20;
            assert_memory_equal(&actor.box, &BOX(end * side.x, end * side.y, 8, 8),
                                sizeof(rig_box));
        }
    }
}

static void test_a_barricade_lifts_out_what_a_board_lets_fall(void **state)
{
    (void)state;
    for (int kind = RIG_BARRICADE; kind <= RIG_BOARD; kind++) {
        rig_obstacle floor[] = {{kind, BOX(0, 0, 32, 8)}};
        rig_actor actor = {BOX(0, -12, 8, 16)};
        rig_move_actor(&WORLD(floor), &actor, 0, GRAVITY);
        assert_int_equal(feet_of(&actor), kind == RIG_BOARD ? PX(4) + GRAVITY : 0);
    }
}

static void test_boards_hold_by_their_masks_and_say_who_they_are(void **state)
{
    (void)state;
    char names[3];
    rig_obstacle boards[] = {
        {RIG_BOARD, BOX(0, 0, 32, 0), .mask = RIG_BOARD_SCAFFOLD, .user = &names[0]},
        {RIG_BOARD, BOX(0, 20, 32, 0), .user = &names[1]},
        {RIG_BOARD, BOX(0, 40, 32, 0), .mask = RIG_BOARD_NO_DROPPING, .user = &names[2]}};
    rig_actor actor = dropped(&WORLD(boards), 0);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(feet_of(&actor), PX(20 * i));
        assert_int_equal(actor.grounded.kind, RIG_BOARD);
        assert_ptr_equal(actor.grounded.user, &names[i]);
        assert_true(actor.grounded.normal_x == 0 && actor.grounded.normal_y == -1);
        actor.ignored = i == 0 ? RIG_BOARD_SCAFFOLD : RIG_BOARD_NORMAL;
        rig_move_actor(&WORLD(boards), &actor, 0, 1);
        actor.ignored = 0;
        rig_move_actor(&WORLD(boards), &actor, 0, PX(100));
    }
    assert_int_equal(feet_of(&actor), PX(40));
    rig_move_actor(&WORLD(boards), &actor, 0, PX(-50));
    assert_int_equal(feet_of(&actor), PX(-10));
    assert_int_equal(actor.grounded.kind, RIG_AIR);
}

static void test_an_actor_walks_over_a_hill_without_leaving_it(void **state)
{
    (void)state;
    static const int32_t rising[] = {0, PX(16)}, falling[] = {PX(16), 0};
    static const uint8_t cells[] = {0, 2, 1, 3, 0, 1, 1, 1, 1, 1};
    const rig_obstacle kinds[] = {
        {RIG_BLOCK}, {RIG_BARRICADE, .surface = {rising, 2}}, {RIG_BOARD, .surface = {falling, 2}}};
    rig_world world = {{cells, 5, 2, BOX(0, 0, 16, 16), kinds, 3}};
    rig_actor actor = dropped(&world, 0);
    for (int tick = 1; tick <= 96; tick++) {
        int x = tick <= 48 ? tick * 3 : (96 - tick) * 3; /* in half pixels */
        rig_move_actor(&world, &actor, PX(tick <= 48 ? 1.5 : -1.5), GRAVITY);
        assert_int_equal(actor.box.x, PX(x / 2.0));
        assert_int_not_equal(actor.grounded.kind, RIG_AIR);
        double height = fmin(fmin(fmax(x / 2.0 - 8, 0), 16), fmax(64 - x / 2.0, 0));
        assert_int_equal(feet_of(&actor), PX(16 - height));
        if (x / 2 == 15 || x / 2 == 57)
            assert_float_equal(actor.grounded.normal_x, x / 2 == 15 ? -M_SQRT1_2 : M_SQRT1_2, 1e-6);
    }
}

/* A hill of 45 degrees that is two tiles high, from x = 64 to 144, over a floor at y = 32. */
static rig_world tiled_hill(const rig_obstacle kinds[4])
{
    static const uint8_t cells[3][13] = {{0, 0, 0, 0, 0, 2, 1, 3, 0, 0, 0, 0, 0},
                                         {0, 0, 0, 0, 2, 4, 4, 4, 3, 0, 0, 0, 0},
                                         {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
    return (rig_world){{(const uint8_t *)cells, 13, 3, BOX(0, 0, 16, 16), kinds, 4}};
}

static int32_t height_of_hill(rig_box box)
{
    return (int32_t)fmax(fmin(fmin(box.x + box.width - PX(64), PX(144) - box.x), PX(32)), 0);
}

static void cross_hill(const rig_world *world, int32_t dx, int32_t step)
{
    rig_actor actor = dropped(world, dx > 0 ? 45 : 155);
    actor.step = step;
    for (int32_t gone = 0; gone < PX(110); gone += abs(dx)) {
        int32_t x = actor.box.x + dx;
        rig_move_actor(world, &actor, dx, GRAVITY);
        assert_int_equal(actor.box.x, x);
        assert_int_equal(actor.blocked, RIG_SIDE_BOTTOM);
        assert_int_equal(feet_of(&actor), PX(32) - height_of_hill(actor.box));
    }
}

static void test_no_seam_between_slopes_stops_or_drops_a_walker(void **state)
{
    (void)state;
    static const int32_t rising[] = {0, PX(16)}, falling[] = {PX(16), 0};
    static const double speeds[] = {0.3, 1, 3.7, 7, 13, 21, 40};
    for (int kind = RIG_BARRICADE; kind <= RIG_BOARD; kind++) {
        for (int filling = RIG_AIR; filling <= RIG_BLOCK; filling++) {
            const rig_obstacle kinds[] = {{RIG_BLOCK},
                                          {kind, .surface = {rising, 2}},
                                          {kind, .surface = {falling, 2}},
                                          {filling}};
            rig_obstacle pieces[] = {{RIG_BLOCK, BOX(0, 32, 208, 16)},
                                     {kind, BOX(64, 16, 16, 16), .surface = {rising, 2}},
                                     {kind, BOX(80, 0, 16, 16), .surface = {rising, 2}},
                                     {RIG_BLOCK, BOX(96, 0, 16, 16)},
                                     {kind, BOX(112, 0, 16, 16), .surface = {falling, 2}},
                                     {kind, BOX(128, 16, 16, 16), .surface = {falling, 2}},
                                     {filling, BOX(80, 16, 48, 16)}};
            const rig_world worlds[] = {tiled_hill(kinds), WORLD(pieces)};
            for (size_t trial = 0; trial < 4 * COUNT_OF(speeds); trial++) {
                int32_t speed = PX(speeds[trial / 4]), step = trial / 2 % 2 ? PX(2) : 0;
                cross_hill(&worlds[trial % 2], speed, step);
                cross_hill(&worlds[trial % 2], -speed, step);
            }
        }
    }
}

static void test_a_block_pushes_an_actor_over_a_hill_without_crushing_it(void **state)
{
    (void)state;
    static const int32_t rising[] = {0, PX(16)}, falling[] = {PX(16), 0};
    const rig_obstacle kinds[] = {{RIG_BLOCK},
                                  {RIG_BARRICADE, .surface = {rising, 2}},
                                  {RIG_BOARD, .surface = {falling, 2}},
                                  {RIG_BLOCK}};
    for (int speed = 1; speed <= 9; speed++) {
        rig_obstacle ram = {RIG_BLOCK, BOX(32, -32, 8, 64)};
        rig_world world = tiled_hill(kinds);
        world.obstacles = &ram;
        world.obstacle_count = 1;
        rig_actor actor = dropped(&world, 40);
        while (ram.box.x < PX(150)) {
            rig_move_obstacle(&world, 0, PX(speed), 0, &actor, 1);
            assert_false(actor.crushed);
            rig_move_actor(&world, &actor, 0, GRAVITY);
            assert_int_equal(actor.box.x, ram.box.x + ram.box.width);
            assert_int_equal(feet_of(&actor), PX(32) - height_of_hill(actor.box));
        }
    }
}

static void test_a_surface_pushes_and_carries_by_its_shape(void **state)
{
    (void)state;
    static const int32_t heights[] = {0, PX(16)};
    rig_obstacle plough[] = {
        {RIG_BARRICADE, BOX(0, 0, 16, 16), .facing = RIG_SIDE_RIGHT, .surface = {heights, 2}}};
    rig_actor ahead = {BOX(10, 0, 8, 4)};
    rig_move_obstacle(&WORLD(plough), 0, PX(9), 0, &ahead, 1);
    assert_int_equal(ahead.box.x, PX(9 + 4));

    rig_obstacle ramp[] = {{RIG_BOARD, BOX(0, 0, 16, 16), .surface = {heights, 2}}};
    rig_actor actors[] = {dropped(&WORLD(ramp), -2), {BOX(3, -20, 8, 16)}};
    rig_move_obstacle(&WORLD(ramp), 0, PX(3), PX(-20), actors, 2);
    assert_memory_equal(&actors[0].box, &BOX(1, -26, 8, 16), sizeof(rig_box));
    assert_int_equal(feet_of(&actors[1]), PX(-12));
}

static void test_a_foot_beside_the_box_finds_the_slope_past_a_seam(void **state)
{
    (void)state;
    static const int32_t rising[] = {0, PX(16)};
    static const float feet[] = {0, 8};
    const rig_obstacle kinds[] = {
        {RIG_BLOCK}, {RIG_BARRICADE, .surface = {rising, 2}}, {RIG_BLOCK}, {RIG_BLOCK}};
    rig_world world = tiled_hill(kinds);
    rig_actor actor = dropped(&world, 70);
    rig_stance stance = rig_stand(&world, &actor, feet, 6);
    assert_false(stance.narrow);
    assert_float_equal(stance.feet[1], -4, 0.001);
}

static void test_running_off_a_flat_board_is_a_fall(void **state)
{
    (void)state;
    rig_obstacle floors[] = {{RIG_BOARD, BOX(0, 0, 8, 0)}, {RIG_BLOCK, BOX(0, 10, 64, 8)}};
    rig_actor actor = dropped(&WORLD(floors), 0);
    rig_move_actor(&WORLD(floors), &actor, PX(12), GRAVITY);
    assert_int_equal(feet_of(&actor), GRAVITY);
    assert_int_equal(actor.grounded.kind, RIG_AIR);
}

static void test_a_barricade_puts_nothing_back_into_a_wall(void **state)
{
    (void)state;
    rig_obstacle gate[] = {{RIG_BARRICADE, BOX(0, 0, 16, 16), .facing = RIG_SIDE_LEFT},
                           {RIG_BLOCK, BOX(-6, 0, 2, 16)}};
    rig_actor actor = {BOX(2, 0, 8, 16)};
    rig_move_actor(&WORLD(gate), &actor, 1, 0);
    assert_int_equal(actor.box.x, PX(-4));
}

static void test_a_surface_is_a_line_or_takes_its_left_neighbour(void **state)
{
    (void)state;
    static const int32_t heights[] = {0, PX(10), PX(4)};
    rig_obstacle ground[] = {{RIG_BOARD, BOX(0, -10, 60, 10), .surface = {heights, 3}}};
    rig_actor on_line = dropped(&WORLD(ground), 7), on_peak = dropped(&WORLD(ground), 26);
    assert_int_equal(feet_of(&on_line), PX(-5));
    assert_int_equal(feet_of(&on_peak), PX(-10));
    ground[0].surface.stepped = 1;
    static const int stairs[][2] = {{12, 0}, {13, -10}, {39, -10}, {40, -4}};
    for (size_t i = 0; i < COUNT_OF(stairs); i++) {
        rig_actor actor = dropped(&WORLD(ground), stairs[i][0]);
        assert_int_equal(feet_of(&actor), PX(stairs[i][1]));
    }
}

static void test_an_actor_rides_a_waving_surface(void **state)
{
    (void)state;
    int32_t heights[] = {PX(8), PX(8)};
    rig_obstacle water[] = {{RIG_BOARD, BOX(0, 0, 64, 16), .surface = {heights, 2}}};
    rig_actor actor = dropped(&WORLD(water), 20);
    for (int tick = 0; tick < 200; tick++) {
        heights[0] = heights[1] = PX(8 + 7 * sin(tick * 0.2));
        rig_move_actor(&WORLD(water), &actor, 0, GRAVITY);
        assert_int_equal(feet_of(&actor), PX(16) - heights[0]);
    }
}

static void test_a_block_pushes_on_each_axis_and_crushes_against_a_wall(void **state)
{
    (void)state;
    rig_obstacle blocks[] = {{RIG_BLOCK, BOX(0, 0, 8, 8)}, {RIG_BLOCK, BOX(30, -50, 8, 100)}};
    rig_world world = WORLD(blocks);
    rig_actor actors[] = {{BOX(10, 0, 8, 8)}, {BOX(6, 9, 8, 8)}, {BOX(-8, 0, 8, 8)}};
    rig_move_obstacle(&world, 0, PX(5), PX(3), actors, 3);
    assert_memory_equal(&actors[0].box, &BOX(13, 0, 8, 8), sizeof(rig_box));
    assert_memory_equal(&actors[1].box, &BOX(6, 11, 8, 8), sizeof(rig_box));
    assert_memory_equal(&actors[2].box, &BOX(-8, 0, 8, 8), sizeof(rig_box));
    assert_false(actors[0].crushed);
    rig_move_obstacle(&world, 0, PX(12), 0, actors, 3);
    assert_int_equal(actors[0].box.x, PX(22));
    assert_true(actors[0].crushed);
}

static void test_cargo_on_the_very_edge_of_a_platform_never_shifts_on_it(void **state)
{
    (void)state;
    for (int kind = RIG_BLOCK; kind <= RIG_BOARD; kind++) {
        rig_obstacle platform[] = {{kind, BOX(0, 0, 32, 4)}};
        rig_world world = WORLD(platform);
        rig_actor actor = dropped(&world, -8 + 1.0 / RIG_UNIT);
        rig_point asked = {0, 0};
        for (int tick = 0; tick < 3000; tick++) {
            rig_point drift = {PX(0.7 * sin(tick * 0.01) - 0.2), PX(1.3 * cos(tick * 0.03))};
            asked = (rig_point){asked.x + drift.x, asked.y + drift.y};
            rig_move_obstacle(&world, 0, drift.x, drift.y, &actor, 1);
            rig_move_actor(&world, &actor, 0, GRAVITY);
            assert_int_equal(platform[0].box.x, PX(rig_to_pixel(asked.x)));
            assert_int_equal(platform[0].box.y, PX(rig_to_pixel(asked.y)));
            assert_int_equal(actor.box.x + actor.box.width, platform[0].box.x + 1);
            assert_int_equal(feet_of(&actor), platform[0].box.y);
            assert_int_equal(actor.grounded.obstacle, 0);
        }
    }
}

static void test_feet_reach_a_slope_or_the_stance_is_narrow(void **state)
{
    (void)state;
    static const int32_t heights[] = {0, PX(32)};
    static const float feet[] = {-3, 3};
    rig_obstacle slope[] = {{RIG_BARRICADE, BOX(0, 0, 64, 32), .surface = {heights, 2}}};
    rig_actor actor = dropped(&WORLD(slope), 20), at_ledge = dropped(&WORLD(slope), 60);
    rig_stance stance = rig_stand(&WORLD(slope), &actor, feet, 4);
    assert_false(stance.narrow);
    assert_float_equal(stance.feet[0], 3.5, 0.001);
    assert_float_equal(stance.feet[1], 0.5, 0.001);
    assert_float_equal(stance.sink, 3.5, 0.001);
    assert_true(rig_stand(&WORLD(slope), &actor, feet, 3).narrow);
    assert_true(rig_stand(&WORLD(slope), &at_ledge, feet, 4).narrow);
}

static void test_coordinates_past_the_range_are_refused(void **state)
{
    (void)state;
    rig_obstacle block[] = {{RIG_BLOCK, {-RIG_RANGE, 0, PX(8), PX(8)}}};
    rig_world world = WORLD(block);
    rig_actor actor = {{RIG_RANGE - PX(9), 0, PX(8), PX(8)}};
    assert_true(rig_move_actor(&world, &actor, PX(1), 0));
    assert_false(rig_move_actor(&world, &actor, 1, 0));
    assert_false(rig_move_actor(&world, &actor, INT32_MAX, INT32_MIN));
    assert_int_equal(actor.box.x, RIG_RANGE - PX(8));
    assert_false(rig_move_obstacle(&world, 0, PX(-1), 0, &actor, 1));
    assert_false(rig_move_obstacle(&world, 1, 0, 0, &actor, 1));
    assert_int_equal(block[0].box.x, -RIG_RANGE);
    block[0].box.x = RIG_RANGE - PX(16);
    assert_true(rig_move_obstacle(&world, 0, PX(1), 0, &actor, 1));
    assert_int_equal(actor.box.x, RIG_RANGE - PX(8));
    assert_true(actor.crushed);
}

UNIT_MAIN(cmocka_unit_test(test_a_box_among_eight_tiles_touches_none_and_is_put_back_flush),
          cmocka_unit_test(test_abutting_boxes_never_overlap_in_a_million_ticks),
          cmocka_unit_test(test_no_speed_takes_an_actor_into_or_through_a_tile),
          cmocka_unit_test(test_no_speed_among_slopes_and_barricades_ends_in_a_block),
          cmocka_unit_test(test_each_side_of_a_block_or_a_barricade_is_solid_or_not),
          cmocka_unit_test(test_a_barricade_lifts_out_what_a_board_lets_fall),
          cmocka_unit_test(test_boards_hold_by_their_masks_and_say_who_they_are),
          cmocka_unit_test(test_an_actor_walks_over_a_hill_without_leaving_it),
          cmocka_unit_test(test_no_seam_between_slopes_stops_or_drops_a_walker),
          cmocka_unit_test(test_a_block_pushes_an_actor_over_a_hill_without_crushing_it),
          cmocka_unit_test(test_a_surface_pushes_and_carries_by_its_shape),
          cmocka_unit_test(test_a_foot_beside_the_box_finds_the_slope_past_a_seam),
          cmocka_unit_test(test_running_off_a_flat_board_is_a_fall),
          cmocka_unit_test(test_a_barricade_puts_nothing_back_into_a_wall),
          cmocka_unit_test(test_a_surface_is_a_line_or_takes_its_left_neighbour),
          cmocka_unit_test(test_an_actor_rides_a_waving_surface),
          cmocka_unit_test(test_a_block_pushes_on_each_axis_and_crushes_against_a_wall),
          cmocka_unit_test(test_cargo_on_the_very_edge_of_a_platform_never_shifts_on_it),
          cmocka_unit_test(test_feet_reach_a_slope_or_the_stance_is_narrow),
          cmocka_unit_test(test_coordinates_past_the_range_are_refused))
