/* The player: fades, queues, notices, states, rings and reloading. */
#include <math.h>
#include <stdio.h>

#include "support/rigs.h"
#include "support/unit.h"

#define FRAME (1.0F / 60)

enum {
    ROOM = 16
};

struct scene {
    struct arena arena;
    rm_value tables;
    const rig_pack *pack;
    rig_player *player;
    char heard[512];
};

/* Each clip holds the one bone at an x of its own, and has an event a quarter of the way in. */
static void add_clip(struct scene *scene, const char *name, const char *fields, float duration,
                     float x)
{
    struct arena *arena = &scene->arena;
    rigs_add(arena, scene->tables, "clip", "name=%s tracks=1 events=1 duration=%g %s", name,
             duration, fields);
    rigs_add(arena, scene->tables, "track", "channel=0 keys=1");
    rigs_add(arena, scene->tables, "key", "value=%g", x);
    rigs_add(arena, scene->tables, "event", "name=in_%s time=%g", name, duration / 4);
}

static void add_clips(struct scene *scene, const char *name_of_walk)
{
    scene->tables = rigs_start(&scene->arena);
    rigs_add(&scene->arena, scene->tables, "bone", "name=root");
    add_clip(scene, "idle", "loop=1", 2, 0);
    add_clip(scene, name_of_walk, "loop=1 stride=40", 1, 100);
    add_clip(scene, "run", "loop=1 stride=80", 0.5F, 200);
    add_clip(scene, "jab", "", 0.25F, -100);
    add_clip(scene, "kick", "", 0.75F, 50);
}

static void add_machine(struct scene *scene)
{
    static const char *const rows[][2] = {{"parameter", "name=speed"},
                                          {"parameter", "name=attack kind=2"},
                                          {"state", "name=stand clip=0 transitions=2"},
                                          {"transition", "to=1 fade=0.25 conditions=1"},
                                          {"condition", "parameter=0 test=2 value=5"},
                                          {"transition", "to=2 conditions=1"},
                                          {"condition", "parameter=1 test=1"},
                                          {"state", "name=go clip=1 rate=2 transitions=1"},
                                          {"transition", "to=2 conditions=1"},
                                          {"condition", "parameter=1 test=1"},
                                          {"state", "name=first_blow clip=3 transitions=2"},
                                          {"transition", "to=3 at_end=1 conditions=1"},
                                          {"condition", "parameter=1 test=1"},
                                          {"transition", "to=0 at_end=1"},
                                          {"state", "name=second_blow clip=4 transitions=1"},
                                          {"transition", "to=0 at_end=1"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rigs_add(&scene->arena, scene->tables, rows[i][0], "%s", rows[i][1]);
}

static void add_rings(struct scene *scene)
{
    rigs_add(&scene->arena, scene->tables, "ring", "name=walk spokes=1 cycle=1");
    rigs_add(&scene->arena, scene->tables, "spoke", "clip=walk speed=40");
    rigs_add(&scene->arena, scene->tables, "ring", "name=run spokes=1 cycle=0.5");
    rigs_add(&scene->arena, scene->tables, "spoke", "clip=run speed=160");
}

static void start(struct scene *scene)
{
    scene->pack = rigs_open(&scene->arena, scene->tables);
    void *memory = arena_alloc(&scene->arena, rig_player_size(scene->pack), 1);
    scene->player = rig_player_start(scene->pack, memory);
}

static int set_up(void **state)
{
    struct scene *scene = *state = test_calloc(1, sizeof *scene);
    add_clips(scene, "walk");
    return 0;
}

static int tear_down(void **state)
{
    arena_free(&((struct scene *)*state)->arena);
    test_free(*state);
    return 0;
}

static const rig_clip *clip(const struct scene *scene, const char *name)
{
    return rig_find_clip(scene->pack, name);
}

/* What an update noticed, in words. */
static const char *update(struct scene *scene, float elapsed)
{
    static const char *const kinds[] = {"", "loop:", "end:", "enter:"};
    rig_notice notices[ROOM];
    int count = rig_player_update(scene->player, elapsed, notices, ROOM), length = 0;
    scene->heard[0] = '\0';
    for (int i = 0; i < count; i++)
        length += snprintf(scene->heard + length, sizeof scene->heard - (size_t)length, "%s%s%s",
                           i > 0 ? " " : "", kinds[notices[i].kind], notices[i].event.name);
    return scene->heard;
}

static rig_matrix posed(const struct scene *scene)
{
    rig_layer layers[RIG_PLAYER_LAYERS];
    rig_pose_desc desc = {0};
    rig_matrix bone;
    rig_player_describe(scene->player, &desc, layers);
    rig_pose(scene->pack, &desc, &bone);
    return bone;
}

static float seconds(const struct scene *scene)
{
    return rig_about_player(scene->player).seconds;
}

static void test_loops_and_ends_are_noticed_once_and_in_order(void **state)
{
    struct scene *scene = *state;
    start(scene);
    rig_player_play(scene->player, clip(scene, "walk"), 0);
    assert_string_equal(update(scene, 2.5F), "in_walk loop:walk in_walk loop:walk in_walk");
    assert_float_equal(seconds(scene), 0.5, 1e-6);
    rig_player_play(scene->player, clip(scene, "jab"), 0.5F);
    assert_string_equal(update(scene, 0.25F), "in_jab end:jab");
    assert_string_equal(update(scene, 1), "");
    assert_true(rig_about_player(scene->player).finished);
}

static void test_play_begins_again_only_what_has_finished(void **state)
{
    struct scene *scene = *state;
    start(scene);
    for (int round = 0; round < 2; round++) {
        rig_player_play(scene->player, clip(scene, "jab"), 0);
        assert_string_equal(update(scene, 0.125F), "in_jab");
        rig_player_play(scene->player, clip(scene, "jab"), 0);
        assert_string_equal(update(scene, 0.125F), "end:jab");
    }
    rig_player_play(scene->player, clip(scene, "kick"), 0);
    update(scene, 0.5F);
    rig_player_replay(scene->player, clip(scene, "kick"), 0);
    assert_string_equal(update(scene, 0.25F), "in_kick");
}

static void test_a_queue_hands_on_the_time_that_is_left(void **state)
{
    struct scene *scene = *state;
    start(scene);
    rig_player_queue(scene->player, clip(scene, "run"), 0);
    rig_player_queue(scene->player, clip(scene, "jab"), 0);
    rig_player_queue(scene->player, clip(scene, "idle"), 0.5F);
    assert_string_equal(update(scene, 1), "in_run loop:run in_jab end:jab");
    assert_float_equal(seconds(scene), 0.25, 1e-6);
    assert_float_equal(posed(scene).x, -50, 1e-4);
    for (int i = 0; i <= RIG_QUEUE_LIMIT; i++)
        assert_int_equal(rig_player_queue(scene->player, NULL, 0), i < RIG_QUEUE_LIMIT);
}

/* The clips lie 300 apart at most, so a fade alone moves the bone by 300 * FRAME / fade a frame. */
static void test_no_interruption_pops(void **state)
{
    struct scene *scene = *state;
    start(scene);
    uint64_t seed = 1;
    for (int every = 1; every <= 5; every++) {
        update(scene, 1);
        for (int frame = 0; frame < 600; frame++) {
            float before = posed(scene).x, step = 300 * FRAME / 0.25F;
            if (frame % every == 0)
                rig_player_replay(scene->player, rig_clip_at(scene->pack, random_below(&seed, 5)),
                                  0.25F);
            assert_float_equal(posed(scene).x, before, every > 2 ? 1e-3 : step);
            update(scene, FRAME);
            assert_float_equal(posed(scene).x, before, 2 * step);
        }
    }
}

static void test_a_short_fade_ends_the_long_one_under_it(void **state)
{
    struct scene *scene = *state;
    start(scene);
    rig_player_play(scene->player, clip(scene, "run"), 10);
    update(scene, 1);
    rig_player_play(scene->player, clip(scene, "kick"), 0.125F);
    update(scene, 0.125F);
    assert_float_equal(posed(scene).x, 50, 0);
}

static void test_gaits_share_their_phase_through_a_fade(void **state)
{
    struct scene *scene = *state;
    start(scene);
    rig_player_play(scene->player, clip(scene, "walk"), 0);
    update(scene, 0.3F);
    rig_player_play(scene->player, clip(scene, "run"), 2);
    assert_float_equal(seconds(scene), 0.15, 1e-6);
    for (int frame = 0; frame < 100; frame++) {
        rig_layer layers[RIG_PLAYER_LAYERS];
        rig_pose_desc desc;
        float before = seconds(scene), weight = (float)frame * FRAME / 2;
        rig_player_walk(scene->player, FRAME, 1, NULL, 0);
        rig_player_describe(scene->player, &desc, layers);
        assert_float_equal(remainder(desc.seconds - 2 * layers[0].seconds, 1), 0, 1e-4);
        double cycles = remainder(2 * (seconds(scene) - before), 1);
        assert_float_equal(cycles * (40 + 40 * weight), 1, 1e-2);
    }
    rig_player_play(scene->player, clip(scene, "idle"), 1);
    assert_float_equal(seconds(scene), 0, 0);
}

static void test_parameters_drive_the_states(void **state)
{
    struct scene *scene = *state;
    add_machine(scene);
    start(scene);
    assert_string_equal(update(scene, 0.125F), "");
    rig_player_set(scene->player, 0, 5);
    assert_string_equal(update(scene, 0.125F), "");
    rig_player_set(scene->player, 0, 6);
    assert_string_equal(update(scene, 0.125F), "enter:go");
    assert_float_equal(seconds(scene), 0.25, 0);
    assert_float_equal(posed(scene).x, 50, 1e-4);

    rig_player_play(scene->player, clip(scene, "kick"), 0);
    rig_player_set(scene->player, 1, 1);
    assert_string_equal(update(scene, 1), "in_kick end:kick");
    rig_player_enter(scene->player, 0, 0);
    assert_string_equal(update(scene, 0), "enter:go");
    assert_string_equal(update(scene, 0), "");
}

static void test_a_trigger_waits_only_where_an_end_wants_it(void **state)
{
    struct scene *scene = *state;
    add_machine(scene);
    start(scene);
    rig_player_set(scene->player, 1, 1);
    assert_string_equal(update(scene, 0.125F), "enter:first_blow in_jab");
    rig_player_set(scene->player, 1, 1);
    assert_string_equal(update(scene, 0.0625F), "");
    assert_string_equal(update(scene, 0.125F), "end:jab enter:second_blow");
    rig_player_set(scene->player, 1, 1);
    assert_string_equal(update(scene, 0.75F), "in_kick end:kick enter:stand");
    assert_string_equal(update(scene, FRAME), "");

    rig_player_set(scene->player, 0, 9);
    rig_player_set(scene->player, 1, 1);
    assert_string_equal(update(scene, 0), "enter:go");
    assert_string_equal(update(scene, 0), "enter:first_blow");
}

/* Halfway between the speeds the stride is 60, so 100 pixels a second are 100 cycles a minute. */
static void test_rings_blend_by_speed_and_fire_each_event_once(void **state)
{
    struct scene *scene = *state;
    add_rings(scene);
    start(scene);
    assert_false(rig_player_travel(scene->player, "swim", 0));
    const float speeds[] = {20, 100, 160}, places[] = {100, 150, 200}, cycles[] = {30, 100, 120};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        rig_player_play(scene->player, NULL, 0);
        rig_player_steer(scene->player, 0, speeds[i]);
        int steps = 0;
        for (int frame = 0; frame < 3600; frame++) {
            assert_true(rig_player_travel(scene->player, NULL, 0));
            steps += strstr(update(scene, FRAME), "in_") != NULL;
        }
        assert_int_equal(steps, (int)cycles[i]);
        assert_float_equal(posed(scene).x, places[i], 1e-3);
        assert_float_equal(rig_about_player(scene->player).gait->rate,
                           i == 0   ? 0.5
                           : i == 1 ? 1.25
                                    : 1,
                           1e-5);
    }
}

static void test_a_ring_does_not_blend_a_clip_with_a_mirror_image(void **state)
{
    struct scene *scene = *state;
    static const char *const rows[][2] = {{"clip", "name=left duration=1 loop=1 tracks=1"},
                                          {"track", "channel=3 keys=1"},
                                          {"key", "value=-1"},
                                          {"ring", "name=walk spokes=3 cycle=1"},
                                          {"spoke", "clip=left heading=-90"},
                                          {"spoke", "clip=walk heading=0"},
                                          {"spoke", "clip=run heading=90"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rigs_add(&scene->arena, scene->tables, rows[i][0], "%s", rows[i][1]);
    start(scene);
    assert_true(rig_player_travel(scene->player, NULL, 0));
    const float headings[] = {-50, -40, 45}, widths[] = {-1, 1, 1}, places[] = {0, 100, 150};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        rig_player_steer(scene->player, headings[i], 1);
        update(scene, FRAME);
        assert_float_equal(posed(scene).a, widths[i], 1e-3);
        assert_float_equal(posed(scene).x, places[i], 1e-3);
    }
}

static void test_a_fade_from_a_ring_keeps_its_blend(void **state)
{
    struct scene *scene = *state;
    add_rings(scene);
    start(scene);
    rig_player_steer(scene->player, 0, 70);
    rig_player_travel(scene->player, NULL, 0.5F);
    update(scene, 0.25F);
    assert_float_equal(posed(scene).x, 125.0 / 2, 1e-3);
    update(scene, 0.25F);
    rig_player_play(scene->player, clip(scene, "idle"), 1);
    update(scene, 0.25F);
    assert_float_equal(posed(scene).x, 125 * 0.75, 1e-3);
}

static void test_a_reload_follows_a_clip_that_was_renamed(void **state)
{
    struct scene *scene = *state;
    start(scene);
    rig_player_play(scene->player, clip(scene, "walk"), 0);
    rig_player_queue(scene->player, clip(scene, "jab"), 0);
    update(scene, 0.5F);
    const rig_player *older = scene->player;
    const rig_pack *older_pack = scene->pack;
    add_clips(scene, "stroll");
    start(scene);
    rig_player_take_over(scene->player, older);
    assert_string_equal(update(scene, 0.5F), "loop:stroll");
    assert_ptr_equal(rig_about_player(scene->player).clip, clip(scene, "jab"));

    scene->tables = rigs_start(&scene->arena);
    add_clip(scene, "other", "", 3, 0);
    rigs_add(&scene->arena, scene->tables, "bone", "name=root");
    start(scene);
    assert_int_equal(rig_find_successor(scene->pack, RIG_CLIPS, older_pack, 1), -1);
    rig_player_take_over(scene->player, older);
    assert_null(rig_about_player(scene->player).clip);
}

static void test_wild_numbers_do_no_harm(void **state)
{
    struct scene *scene = *state;
    add_machine(scene);
    add_rings(scene);
    start(scene);
    const float numbers[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-42F, 0, -1, 0.1F, 1, 7};
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        float first = numbers[random_below(&seed, COUNT_OF(numbers))];
        float second = numbers[random_below(&seed, COUNT_OF(numbers))];
        int index = random_below(&seed, 7) - 1, order = random_below(&seed, 8);
        const rig_clip *any = rig_clip_at(scene->pack, index);
        if (order == 0)
            rig_player_play(scene->player, any, first);
        else if (order == 1)
            rig_player_queue(scene->player, any, first);
        else if (order == 2)
            rig_player_seek(scene->player, any, first);
        else if (order == 3)
            rig_player_enter(scene->player, index, first);
        else if (order == 4)
            rig_player_travel(scene->player, NULL, first);
        else
            rig_player_walk(scene->player, first, second, NULL, 0);
        rig_player_set(scene->player, index, second);
        rig_player_steer(scene->player, first, second);
        assert_true(isfinite(seconds(scene)));
        assert_true(posed(scene).x >= -100.01 && posed(scene).x <= 200.01);
    }
}

static void test_marks_meet_only_where_their_shapes_do(void **state)
{
    (void)state;
    const rig_mark square = {.corners = {0, 0, 4, 0, 4, 4, 0, 4}};
    for (int step = 0; step < 8; step++) {
        float at = 3.25F + (float)step / 2;
        rig_mark diamond = {.corners = {at, at - 2, at + 2, at, at, at + 2, at - 2, at}};
        rig_mark point = {.corners = {at, 1, at, 1, at, 1, at, 1}};
        assert_int_equal(rig_marks_meet(&square, &diamond), at < 5);
        assert_int_equal(rig_marks_meet(&diamond, &square), at < 5);
        assert_int_equal(rig_marks_meet(&point, &square), at < 4);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

UNIT_MAIN(TEST(test_loops_and_ends_are_noticed_once_and_in_order),
          TEST(test_play_begins_again_only_what_has_finished),
          TEST(test_a_queue_hands_on_the_time_that_is_left), TEST(test_no_interruption_pops),
          TEST(test_a_short_fade_ends_the_long_one_under_it),
          TEST(test_gaits_share_their_phase_through_a_fade), TEST(test_parameters_drive_the_states),
          TEST(test_a_trigger_waits_only_where_an_end_wants_it),
          TEST(test_rings_blend_by_speed_and_fire_each_event_once),
          TEST(test_a_ring_does_not_blend_a_clip_with_a_mirror_image),
          TEST(test_a_fade_from_a_ring_keeps_its_blend),
          TEST(test_a_reload_follows_a_clip_that_was_renamed), TEST(test_wild_numbers_do_no_harm),
          TEST(test_marks_meet_only_where_their_shapes_do))
