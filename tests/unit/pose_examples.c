/* Known answers, on an arm that holds a sword. */
#include <format.h>
#include <math.h>

#include "support/rigs.h"
#include "support/unit.h"

enum {
    UPPER,
    LOWER,
    HIP,
    BONES
};

enum {
    SWORD,
    BELT,
    SHADE,
    SLOTS
};

static struct arena arena;
static const rig_pack *pack;
static rig_matrix bones[BONES];
static rig_quad quads[SLOTS];

#define ADD(...) rigs_add(&arena, tables, __VA_ARGS__)
#define assert_near(value, expected) assert_float_equal(value, expected, 1e-3F)

static void add_turn(rm_value tables, const char *clip, int from, int to)
{
    ADD("clip", "%s duration=1 tracks=1", clip);
    ADD("track", "channel=%d subject=%d keys=2", RIG_ROTATION, UPPER);
    ADD("key", "time=0 value=%d", from);
    ADD("key", "time=1 value=%d", to);
}

static void add_step(rm_value tables, int channel, int subject, int value)
{
    ADD("track", "channel=%d subject=%d keys=1", channel, subject);
    ADD("key", "value=%d curve=%d", value, RIG_CURVE_STEP);
}

static void add_clips(rm_value tables)
{
    add_turn(tables, "name=spin loop=1 events=3", 0, 360);
    add_turn(tables, "name=over events=3", 0, 400);
    add_turn(tables, "name=ten", 10, 10);
    for (int clip = 0; clip < 2; clip++) {
        ADD("event", "name=begin time=0");
        ADD("event", "name=middle time=0.5 number=7 text=loud");
        ADD("event", "name=end time=1");
    }
    ADD("clip", "name=sheathe tracks=4");
    add_step(tables, RIG_ALPHA, SWORD, 0);
    add_step(tables, RIG_HOLDER, SWORD, HIP);
    add_step(tables, RIG_LOOK, BELT, -1);
    add_step(tables, RIG_ORDER, 0, 0);
    ADD("clip", "name=swap tracks=1");
    add_step(tables, RIG_ORDER, 0, 0);
}

static int open_arm(void **state)
{
    (void)state;
    rm_value tables = rigs_start(&arena);
    ADD("bone", "name=upper length=3");
    ADD("bone", "name=lower parent=0 x=3 length=4");
    ADD("bone", "name=hip y=20");
    ADD("page", "width=16 height=8");
    ADD("image", "name=tile page=0 x=4 width=4 height=2 left=1 full_width=6 full_height=2");
    for (int slot = 0; slot < SLOTS; slot++) {
        ADD("slot", "name=s%d bone=%d looks=1 look=%d role=%d", slot, slot == SWORD ? LOWER : HIP,
            slot, slot == SHADE);
        ADD("look", "name=plain parts=1");
        ADD("part", "green=0.5");
        ADD("order", "slot=%d", SLOTS - 1 - slot);
    }
    ADD("mark", "name=edge bone=%d shape=1 x=1 rotation=90 width=4 height=2 slot=0 look=0", LOWER);
    ADD("mark", "name=buckle bone=%d x=2 slot=1 look=1", HIP);
    ADD("variant", "name=stump offs=1");
    ADD("off", "bone=%d", LOWER);
    add_clips(tables);
    pack = rigs_open(&arena, tables);
    return 0;
}

static int close_arm(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static const rig_clip *clip(const char *name)
{
    return rig_find_clip(pack, name);
}

static int draw(rig_pose_desc desc)
{
    rig_pose(pack, &desc, bones);
    return rig_draw(pack, &desc, bones, quads);
}

static float angle_of(int bone)
{
    return atan2f(bones[bone].c, bones[bone].a) * 180 / (float)M_PI;
}

static float angle_under(const char *name, float seconds, rig_layer layer)
{
    draw((rig_pose_desc){clip(name), seconds, .layers = &layer, .layer_count = 1});
    return angle_of(UPPER);
}

static void test_right_angles_are_exact_and_others_close(void **state)
{
    (void)state;
    for (int degrees = -3600; degrees <= 3600; degrees++) {
        rig_override turn = {UPPER, RIG_BONE_ROTATION, (float)degrees};
        draw((rig_pose_desc){.overrides = &turn, .override_count = 1});
        double cosine = cos(degrees * M_PI / 180), sine = sin(degrees * M_PI / 180);
        assert_true(hypot(bones[UPPER].a - cosine, bones[UPPER].c - sine) < 2e-7);
        if (degrees % 90 == 0)
            assert_true(bones[LOWER].x == 3 * round(cosine) && bones[LOWER].y == 3 * round(sine) &&
                        bones[LOWER].d == round(cosine) && bones[LOWER].b == -round(sine));
    }
}

static void test_a_fade_from_400_degrees_to_10_turns_30_and_a_spin_is_kept(void **state)
{
    (void)state;
    for (int tenths = 0; tenths <= 10; tenths++) {
        rig_layer fade = {clip("ten"), 0, (float)tenths / 10};
        assert_near(angle_under("over", 1, fade), 40 - 3 * tenths);
        fade = (rig_layer){clip("spin"), (float)tenths / 10 + 0.01F, 1};
        assert_near(angle_under("ten", 0, fade), remainderf(360 * fminf(fade.seconds, 1), 360));
    }
}

static void test_turns_keep_a_fade_into_a_spin_from_jumping(void **state)
{
    (void)state;
    float turns[BONES] = {0};
    for (int tenths = 0; tenths <= 9; tenths++) {
        rig_layer fade = {clip("spin"), (float)tenths / 10, 0.5F, .turns = turns};
        assert_near(angle_under("ten", 0, fade), 5 + 18 * tenths);
    }
}

static void test_modes_differ_in_what_they_keep(void **state)
{
    (void)state;
    assert_near(angle_under("spin", 0.25F, (rig_layer){clip("ten"), 0, 0.5F, RIG_LAYER_ADDITIVE}),
                95);
    assert_near(angle_under("spin", 0.25F, (rig_layer){clip("ten"), 0, 0.5F, RIG_LAYER_KEYED}), 50);
    assert_near(angle_under("spin", 0.25F, (rig_layer){clip("swap"), 0, 1, RIG_LAYER_KEYED}), 90);
    assert_near(angle_under("spin", 0.25F, (rig_layer){clip("swap"), 0, 1}), 0);
}

static void test_a_quad_is_trimmed_and_shadows_come_apart(void **state)
{
    (void)state;
    rig_pose_desc desc = {.x = 100, .y = 50, .scale = 2, .mirror = -1};
    const rig_quad expected = {
        {92, 50, 84, 50, 84, 54, 92, 54}, {0.25F, 0, 0.5F, 0.25F}, {1, 0.5F, 1, 1}};
    assert_int_equal(draw(desc), 2);
    assert_memory_equal(&quads[0], &expected, offsetof(rig_quad, matrix));
    assert_int_equal(rig_draw_shadows(pack, &desc, bones, quads), 1);
    assert_int_equal(quads[0].slot, SHADE);
}

static void test_tints_blend_and_the_rest_changes_over_half_way(void **state)
{
    (void)state;
    rig_layer fade = {clip("sheathe"), 0, 0.25F};
    rig_pose_desc desc = {.layers = &fade, .layer_count = 1};
    assert_int_equal(draw(desc), 2);
    assert_true(quads[0].slot == SWORD && quads[0].colour[3] == 0.75F && quads[0].matrix.y == 0);
    fade.weight = 0.5F;
    assert_int_equal(draw(desc), 1);
    assert_true(quads[0].colour[3] == 0.5F && quads[0].matrix.y == 20);

    fade = (rig_layer){clip("ten"), 0, 1, .mask = (uint8_t[BONES]){[UPPER] = 1}};
    desc.clip = clip("swap");
    draw(desc);
    assert_int_equal(quads[0].slot, BELT);
    fade.mask = NULL;
    draw(desc);
    assert_int_equal(quads[0].slot, SWORD);
}

static void test_marks_follow_their_parts(void **state)
{
    (void)state;
    rig_mark mark;
    rig_pose_desc desc = {0};
    draw(desc);
    assert_true(rig_pose_mark(pack, &desc, bones, 0, &mark) && mark.is_box);
    assert_memory_equal(mark.corners, ((float[]){4, 0, 4, 4, 2, 4, 2, 0}), sizeof mark.corners);
    assert_true(rig_pose_mark(pack, &desc, bones, 1, &mark) && !mark.is_box && mark.matrix.x == 2);

    uint8_t off[BONES] = {0};
    rig_select_variant(pack, rig_find(pack, RIG_VARIANTS, "stump"), off);
    desc.off = off;
    assert_int_equal(draw(desc), 1);
    assert_false(rig_pose_mark(pack, &desc, bones, 0, &mark));
    desc.clip = clip("sheathe");
    assert_true(rig_pose_mark(pack, &desc, bones, 0, &mark) && mark.matrix.y == 20);
    assert_false(rig_pose_mark(pack, &desc, bones, 1, &mark));
    assert_false(rig_pose_mark(pack, &desc, bones, -1, &mark));
}

/* The first letter of each. */
static const char *events(const char *name, float from, float to)
{
    rig_event found[8];
    char *letters = arena_alloc(&arena, COUNT_OF(found) + 1, 1);
    int count = rig_events(pack, clip(name), from, to, found, COUNT_OF(found));
    for (int i = 0; i < count; i++)
        letters[i] = found[i].name[0];
    return letters;
}

static void test_events_fire_once_and_across_the_wrap(void **state)
{
    (void)state;
    assert_string_equal(events("spin", 0, 0.5F), "b");
    assert_string_equal(events("spin", 0.5F, 1), "me");
    assert_string_equal(events("spin", 0.9F, 1.6F), "ebm");
    assert_string_equal(events("spin", 41.75F, 43.25F), "ebmeb");
    assert_string_equal(events("spin", 0, INFINITY), "bmebmebm");
    assert_string_equal(events("spin", 0.5F, 0.5F), "");
    assert_string_equal(events("spin", NAN, 1), "");
    assert_string_equal(events("over", 0.25F, 9), "me");
    assert_string_equal(events("over", 1, 1.1F), "");

    uint64_t seed = 1;
    size_t fired = 0, loops = 0;
    for (float time = 0; loops < 200;) {
        float next = time + (float)random_below(&seed, 20) / 20;
        for (const char *letter = events("spin", time, next); *letter; letter++)
            assert_int_equal(*letter, "bme"[fired++ % 3]);
        loops += next >= 1;
        time = rig_clip_time(pack, clip("spin"), next);
    }
    assert_int_equal(fired / 3, loops);
}

static void test_time_wraps_or_clamps_by_the_clip(void **state)
{
    (void)state;
    assert_true(rig_clip_time(pack, clip("spin"), 7.25F) == 0.25F);
    assert_true(rig_clip_time(pack, clip("spin"), -0.25F) == 0.75F);
    assert_true(rig_clip_time(pack, clip("spin"), INFINITY) == 0);
    assert_true(rig_clip_time(pack, clip("over"), 7.25F) == 1);
    assert_true(rig_clip_time(pack, clip("over"), NAN) == 0);
}

static void test_a_reach_bends_the_way_asked_and_never_stretches(void **state)
{
    (void)state;
    for (int mirror = -1; mirror <= 1; mirror += 2) {
        for (int bend = -1; bend <= 1; bend += 2) {
            draw((rig_pose_desc){.mirror = mirror});
            rig_reach(pack, bones, &(rig_goal){LOWER, 5.0F * (float)mirror, 0, .bend = bend}, 1);
            assert_near(bones[LOWER].x, 1.8F * mirror);
            assert_near(bones[LOWER].y, -2.4F * bend);
        }
    }
    rig_reach(pack, bones, &(rig_goal){LOWER, 0, 100}, 1);
    assert_near(bones[LOWER].y, 3);
    assert_near(angle_of(LOWER), 90);
    rig_reach(pack, bones, &(rig_goal){LOWER, 0, 0}, 1);
    assert_near(angle_of(LOWER), -90);
}

static void test_aiming_takes_a_weight_and_shifting_carries_children(void **state)
{
    (void)state;
    draw((rig_pose_desc){0});
    rig_aim(pack, bones, &(rig_goal){UPPER, 0, 0}, 1);
    rig_aim(pack, bones, &(rig_goal){-1, 0, 9}, 1);
    rig_shift(pack, bones, UPPER, 1, 2);
    assert_true(bones[LOWER].x == 4 && bones[LOWER].y == 2 && bones[HIP].x == 0);
    rig_aim(pack, bones, &(rig_goal){UPPER, 1, 9}, 0.5F);
    assert_near(angle_of(LOWER), 45);
}

#define ARM_TEST(test) cmocka_unit_test_setup_teardown(test, open_arm, close_arm)

UNIT_MAIN(ARM_TEST(test_right_angles_are_exact_and_others_close),
          ARM_TEST(test_a_fade_from_400_degrees_to_10_turns_30_and_a_spin_is_kept),
          ARM_TEST(test_turns_keep_a_fade_into_a_spin_from_jumping),
          ARM_TEST(test_modes_differ_in_what_they_keep),
          ARM_TEST(test_a_quad_is_trimmed_and_shadows_come_apart),
          ARM_TEST(test_tints_blend_and_the_rest_changes_over_half_way),
          ARM_TEST(test_marks_follow_their_parts),
          ARM_TEST(test_events_fire_once_and_across_the_wrap),
          ARM_TEST(test_time_wraps_or_clamps_by_the_clip),
          ARM_TEST(test_a_reach_bends_the_way_asked_and_never_stretches),
          ARM_TEST(test_aiming_takes_a_weight_and_shifting_carries_children))
