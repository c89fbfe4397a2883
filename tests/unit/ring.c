/* The blend ring, mostly filled in as a game with no pack would. */
#include <math.h>
#include <rigpack.h>

#include "support/rigs.h"
#include "support/unit.h"

#define FRAME (1.0F / 60)

static rig_ring ring_of(int count)
{
    rig_ring ring = {.count = count, .cycle = 0.75F};
    for (int i = 0; i < count; i++) {
        ring.spokes[i].heading = 360.0F * (float)i / (float)count - 173;
        ring.spokes[i].speed = 2 + (float)i / 4;
    }
    return ring;
}

static double turn(double from, double to)
{
    return remainder(to - from, 360);
}

static double drawn_heading(const rig_ring *ring, const rig_gait *gait)
{
    double from = ring->spokes[gait->spokes[0]].heading, to = ring->spokes[gait->spokes[1]].heading;
    return from + gait->weights[1] * turn(from, to);
}

static void test_every_heading_is_drawn_as_asked(void **state)
{
    (void)state;
    for (int count = 3; count <= 8; count++) {
        rig_ring ring = ring_of(count);
        for (int heading = -360; heading <= 360; heading++) {
            rig_gait gait = {0};
            rig_advance_gait(&ring, &gait, (float)heading, 3, FRAME);
            assert_true(gait.weights[0] >= 0 && gait.weights[1] >= 0);
            assert_float_equal(gait.weights[0] + gait.weights[1], 1, 1e-6);
            assert_float_equal(turn(heading, drawn_heading(&ring, &gait)), 0, 1e-3);
            assert_float_equal(gait.warp, 0, 1e-3);
        }
    }
}

static void test_warping_sweeps_across_each_diagonal(void **state)
{
    (void)state;
    rig_ring ring = ring_of(4);
    ring.warp = 1;
    for (int way = -1; way <= 1; way += 2) {
        rig_gait gait = {0};
        rig_advance_gait(&ring, &gait, 0, 3, FRAME);
        int sweeping = 0;
        for (int step = 0; step < 720; step++) {
            float heading = (float)(way * step) / 2, before = gait.heading;
            rig_advance_gait(&ring, &gait, heading, 3, FRAME);
            assert_float_equal(turn(heading, gait.heading + gait.warp), 0, 1e-3);
            assert_float_equal(turn(gait.heading, drawn_heading(&ring, &gait)), 0, 1e-3);
            assert_true(fabs(turn(before, gait.heading)) <= 9.001);
            assert_true(fabsf(gait.warp) <= 51);
            sweeping += fabs(turn(before, gait.heading)) > 1;
        }
        assert_int_equal(sweeping, 4 * 10);
    }
}

static void test_the_rate_follows_the_clip_that_plays(void **state)
{
    (void)state;
    rig_ring ring = ring_of(4);
    rig_gait gait = {0};
    ring.warp = 1;
    rig_advance_gait(&ring, &gait, ring.spokes[0].heading + 40, 3, FRAME);
    assert_float_equal(gait.rate, 1.5, 1e-6);
    assert_false(gait.capped);
    rig_advance_gait(&ring, &gait, ring.spokes[0].heading, 9, FRAME);
    assert_float_equal(gait.rate, 1.8, 1e-6);
    assert_true(gait.capped);
}

/* A planted foot goes back by one stride in a cycle, so it stays put if the body keeps step. */
static void test_a_planted_foot_stays_put_at_any_speed(void **state)
{
    (void)state;
    rig_ring ring = ring_of(1);
    ring.rate_cap = 2;
    const float paces[] = {0.25F, 1, 2};
    for (size_t i = 0; i < COUNT_OF(paces); i++) {
        rig_gait gait = {0};
        float speed = paces[i] * ring.spokes[0].speed, stride = ring.spokes[0].speed * ring.cycle;
        for (int frame = 1; frame <= 20; frame++) {
            rig_advance_gait(&ring, &gait, 0, speed, FRAME);
            assert_float_equal(speed * (float)frame * FRAME - gait.phase * stride, 0, 1e-5);
        }
    }
}

static void test_what_is_not_a_number_does_no_harm(void **state)
{
    (void)state;
    rig_ring ring = ring_of(4);
    rig_gait gait = {0};
    rig_advance_gait(&ring, &gait, NAN, NAN, NAN);
    rig_advance_gait(&ring, &gait, 10, 2, FRAME);
    assert_true(gait.phase > 0 && gait.phase < 0.1);
    rig_gait before = gait;
    rig_advance_gait(&ring, &gait, NAN, NAN, INFINITY);
    assert_true(gait.phase == before.phase && gait.heading == before.heading);
}

static void test_clips_of_unequal_length_stay_in_phase(void **state)
{
    (void)state;
    struct arena arena = {0};
    rm_value tables = rigs_start(&arena);
    rigs_add(&arena, tables, "clip", "name=walk duration=1");
    rigs_add(&arena, tables, "clip", "name=jog duration=0.8");
    rigs_add(&arena, tables, "ring", "name=legs spokes=2");
    rigs_add(&arena, tables, "spoke", "clip=walk speed=2");
    rigs_add(&arena, tables, "spoke", "clip=jog heading=90 speed=4");
    const rig_pack *pack = rigs_open(&arena, tables);
    rig_ring ring;
    rig_gait gait = {0};
    assert_false(rig_find_ring(pack, "arms", &ring));
    assert_true(rig_find_ring(pack, "legs", &ring));
    for (int frame = 1; frame <= 20 * 30; frame++) {
        rig_advance_gait(&ring, &gait, 45, 3, 1.0F / 30);
        assert_ptr_equal(gait.clips[1], rig_find_clip(pack, "jog"));
        assert_float_equal(gait.weights[0], 0.5, 1e-6);
        assert_float_equal(gait.seconds[0], gait.seconds[1] / 0.8, 1e-6);
        assert_float_equal(remainder(gait.phase - frame / 30.0, 1), 0, 1e-4);
    }
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_clips_of_unequal_length_stay_in_phase),
          cmocka_unit_test(test_every_heading_is_drawn_as_asked),
          cmocka_unit_test(test_warping_sweeps_across_each_diagonal),
          cmocka_unit_test(test_the_rate_follows_the_clip_that_plays),
          cmocka_unit_test(test_a_planted_foot_stays_put_at_any_speed),
          cmocka_unit_test(test_what_is_not_a_number_does_no_harm))
