/* Ground contact: from the world to the viewport's pixels. */
#include <rigground.h>

#include "support/rigs.h"
#include "support/unit.h"

enum mover {
    ACTOR,
    CAMERA,
    CAMERA_BY_FAR_LAYER,
    MOVERS
};

static int32_t screen_x(enum mover what, int32_t position)
{
    rig_actor actor = {{what == ACTOR ? position : 0, 0, PX(7), PX(9)}};
    rig_sprite sprite = {what == ACTOR ? RIG_AT_ACTOR : RIG_AT_WORLD,
                         .depth = what == CAMERA_BY_FAR_LAYER ? 0.75F : 0};
    rig_point pixel;
    rig_place_sprites((rig_point){what == ACTOR ? 0 : position, 0}, &actor, &sprite, 1, &pixel);
    return pixel.x;
}

static void test_every_pixel_takes_equally_long_to_cross(void **state)
{
    (void)state;
    static const int32_t widths[MOVERS] = {PX(1), PX(1), PX(4)};
    for (enum mover what = ACTOR; what < MOVERS; what++) {
        for (int direction = -1; direction <= 1; direction += 2) {
            int32_t entered = 0, crossings = 0;
            for (int32_t at = -direction * PX(12); at != direction * PX(12); at += direction) {
                if (screen_x(what, at) == screen_x(what, at - direction))
                    continue;
                if (crossings++ > 0)
                    assert_int_equal(direction * (at - entered), widths[what]);
                entered = at;
            }
            assert_in_range(crossings, 6, 25);
        }
    }
    assert_int_equal(rig_to_pixel(PX(-2.6)), -3);
    assert_int_equal(rig_to_pixel(PX(2.4)), 2);
    assert_int_equal(rig_to_pixel(INT32_MAX), 1 << 19);
}

static void test_sprites_keep_to_their_anchors(void **state)
{
    (void)state;
    const rig_sprite sprites[] = {{RIG_AT_ACTOR, {PX(2.4), PX(-9)}},
                                  {RIG_AT_PREVIOUS, {PX(0.6), PX(1)}},
                                  {RIG_AT_WORLD, {PX(100), PX(50)}},
                                  {RIG_AT_VIEWPORT, {PX(5), PX(6)}}};
    for (int32_t x = PX(-3); x < PX(3); x += 37) {
        rig_actor actor = {{x, PX(10), PX(8), PX(20)}};
        rig_point pixels[COUNT_OF(sprites)];
        rig_place_sprites((rig_point){PX(40.2), PX(-4.7)}, &actor, sprites, 4, pixels);
        int32_t feet = rig_to_pixel(x) + 4 - 40;
        const rig_point expected[] = {{feet + 2, 26}, {feet + 3, 27}, {60, 55}, {5, 6}};
        assert_memory_equal(pixels, expected, sizeof expected);
    }
}

static void test_parts_of_a_pixel_rig_do_not_jitter_against_each_other(void **state)
{
    (void)state;
    for (int32_t x = PX(-3); x < PX(3); x += 37) {
        rig_quad quads[] = {{{-4.3F, 0, 1.7F}, .matrix = {1, 0, 0, 1, -4.3F, 0}},
                            {{2.6F, 0, 5.6F}, .matrix = {1, 0, 0, 1, 2.6F, 0}}};
        rig_place_quads(quads, 2, (rig_point){rig_to_pixel(x), 0});
        assert_true(quads[1].corners[0] - quads[0].corners[0] == 7);
        assert_true(quads[0].corners[0] == (float)(rig_to_pixel(x) - 4));
        assert_float_equal(quads[0].corners[2] - quads[0].corners[0], 6, 1e-5);
    }
}

static void test_a_list_rounds_its_rigid_parts_and_only_moves_the_others(void **state)
{
    (void)state;
    float positions[] = {9, 9, 0.25F, 0, 1.25F, 0, 1.25F, 1, 0.25F, 1, 0.5F, 0.75F};
    rig_shape shapes[] = {
        {.mesh = 0},
        {{{0.25F, 0, 1.25F, 0, 1.25F, 1, 0.25F, 1}, .matrix = {1, 0, 0, 1, 0.25F, 0}},
         .mesh = -1,
         .first_vertex = 1},
        {.mesh = 1, .first_vertex = 5}};
    rig_triangles list = {.positions = positions, .shapes = shapes, .used = {6, .shapes = 3}};
    rig_place_triangles(&list, 1, (rig_point){10, 20});
    const float expected[] = {9, 9, 10, 20, 11, 20, 11, 21, 10, 21, 10.5F, 20.75F};
    assert_memory_equal(positions, expected, sizeof expected);
}

/* A picture of 8x4 at 16, 0 on a page of 32x16, trimmed by 2 on the left. */
static const rig_pack *load_one_image(struct arena *arena)
{
    rm_value tables = rigs_start(arena);
    rigs_add(arena, tables, "page", "width=32 height=16");
    rigs_add(arena, tables, "image", "page=0 x=16 width=8 height=4 left=2");
    return rigs_open(arena, tables);
}

static void test_a_crop_follows_the_transform(void **state)
{
    (void)state;
    struct arena arena = {0};
    const rig_pack *pack = load_one_image(&arena);
    rig_quad quad = {.matrix = {0, -2, 2, 0, 100, 0}}; /* a quarter turn, at twice the size */
    assert_true(rig_crop_quad(pack, &quad, 0, 1, 6, 99));
    const float corners[] = {98, 4, 98, 12, 92, 12, 92, 4}, uv[] = {0.5F, 0.0625F, 0.625F, 0.25F};
    assert_memory_equal(quad.corners, corners, sizeof corners);
    assert_memory_equal(quad.uv, uv, sizeof uv);
    assert_false(rig_crop_quad(pack, &quad, 0, 0, 2, 4));
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_every_pixel_takes_equally_long_to_cross),
          cmocka_unit_test(test_sprites_keep_to_their_anchors),
          cmocka_unit_test(test_parts_of_a_pixel_rig_do_not_jitter_against_each_other),
          cmocka_unit_test(test_a_list_rounds_its_rigid_parts_and_only_moves_the_others),
          cmocka_unit_test(test_a_crop_follows_the_transform))
