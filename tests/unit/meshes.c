/* Meshes, morphs, clipping and the list of triangles. */
#include <math.h>
#include <pack.h>

#include "support/rigs.h"
#include "support/unit.h"

static struct arena arena;

static int free_arena(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

#define ADD(table, ...) rigs_add(&arena, tables, table, __VA_ARGS__)

static const rig_matrix *pose(const rig_pack *pack, const rig_pose_desc *desc)
{
    rig_matrix *bones = arena_alloc(&arena, (size_t)rig_count(pack, RIG_BONES), sizeof *bones);
    rig_pose(pack, desc, bones);
    return bones;
}

static rig_triangles draw(const rig_pack *pack, rig_pose_desc desc)
{
    rig_triangles list = rigs_new_list(&arena, rig_triangles_room(pack));
    assert_true(rig_draw_triangles(pack, &desc, pose(pack, &desc), &list) >= 0);
    return list;
}

static void assert_at(const float *pairs, size_t vertex, double x, double y)
{
    assert_float_equal(pairs[2 * vertex], x, 1e-4);
    assert_float_equal(pairs[2 * vertex + 1], y, 1e-4);
}

/* Bones "upper" and "lower", 10 apart, and a 16 px image at 8, 4 on a page of 32. */
static rm_value start_limb(void)
{
    rm_value tables = rigs_start(&arena);
    ADD("bone", "name=upper");
    ADD("bone", "name=lower parent=0 x=10");
    ADD("page", "width=32 height=32");
    ADD("image", "name=limb page=0 x=8 y=4 width=16 height=16 full_width=16 full_height=16");
    return tables;
}

static void add_slot(rm_value tables, const char *slot, const char *part)
{
    size_t index = rm_count(rm_get(tables, "slot"));
    ADD("slot", "name=slot%zu looks=1 look=%zu %s", index, index, slot);
    ADD("look", "name=it parts=1");
    ADD("part", "image=0 %s", part);
}

/* One triangle: a vertex on the carrier, one on "lower", and one shared. Clip "bend" turns "lower"
 * and adds a morph that moves the last. */
static rm_value bending_limb(void)
{
    rm_value tables = start_limb();
    add_slot(tables, "bone=0", "mesh=0");
    ADD("mesh", "name=limb vertices=3 triangles=1 morphs=1");
    ADD("vertex", "u=0 v=0 weights=1");
    ADD("weight", "x=0 y=2");
    ADD("vertex", "u=16 v=0 weights=1");
    ADD("weight", "bone=1 x=10 y=0");
    ADD("vertex", "u=8 v=16 weights=2");
    ADD("weight", "bone=0 x=10 y=4 weight=0.25");
    ADD("weight", "bone=1 x=0 y=4 weight=0.75");
    ADD("triangle", "first=0 second=1 third=2");
    ADD("morph", "name=bulge offsets=1");
    ADD("offset", "skip=3 x=8");
    ADD("clip", "name=bend duration=1 tracks=3");
    ADD("track", "channel=%d subject=1 keys=1", RIG_ROTATION);
    ADD("key", "value=90");
    ADD("track", "channel=%d subject=0 keys=1", RIG_DARK_GREEN);
    ADD("key", "value=0.5");
    ADD("track", "channel=%d subject=0 keys=2", RIG_MORPH);
    ADD("key", "time=0 value=0");
    ADD("key", "time=1 value=1");
    return tables;
}

static void vertices_follow_their_bones_and_morphs(void **state)
{
    (void)state;
    const rig_pack *pack = rigs_open(&arena, bending_limb());
    rig_triangles list = draw(pack, (rig_pose_desc){0});
    assert_at(list.positions, 0, 0, 2);
    assert_at(list.positions, 1, 20, 0);
    assert_at(list.positions, 2, 10, 4);
    assert_at(list.uvs, 2, 0.5, 20.0 / 32);
    assert_false(list.batches[0].has_dark);

    list = draw(pack, (rig_pose_desc){rig_clip_at(pack, 0), 0.5F, .x = 100});
    assert_at(list.positions, 1, 110, 10);
    assert_at(list.positions, 2, 100 + 0.25 * 10 + 0.75 * 6, 0.25 * 4 + 0.75 * 4);
    assert_true(list.batches[0].has_dark);
    assert_float_equal(list.darks[4 * 2 + 1], 0.5, 0);
}

static void layers_share_a_morph_as_they_share_bones(void **state)
{
    (void)state;
    const rig_pack *pack = rigs_open(&arena, bending_limb());
    const rig_clip *bend = rig_clip_at(pack, 0);
    const rig_override straight = {1, RIG_BONE_ROTATION, 0};
    const uint8_t lower_only[] = {0, 1};
    const struct {
        rig_layer layer;
        double amount;
    } cases[] = {{{NULL, 0, 0.25F}, 0.75},
                 {{NULL, 0, 0.25F, RIG_LAYER_KEYED}, 1},
                 {{bend, 0.5F, 0.5F, RIG_LAYER_KEYED}, 0.75},
                 {{bend, 1, 0.5F, RIG_LAYER_ADDITIVE}, 1.5},
                 {{NULL, 0, 1, RIG_LAYER_REPLACE, lower_only}, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_pose_desc desc = {bend, 1, NULL, NULL, &cases[i].layer, &straight, 1, 1};
        assert_at(draw(pack, desc).positions, 2, 10 + 0.75 * 8 * cases[i].amount, 4);
    }
}

static void a_bone_that_is_off_takes_only_its_own_vertices(void **state)
{
    (void)state;
    const rig_pack *pack = rigs_open(&arena, bending_limb());
    rig_triangles list = draw(pack, (rig_pose_desc){.off = (uint8_t[]){0, 1}});
    assert_at(list.positions, 0, 0, 2);
    assert_true(isnan(list.positions[2]) && isnan(list.positions[4]));
    assert_int_equal(list.used.indices, 0);
}

static void a_skin_can_lack_bones_and_carry_a_part_by_another(void **state)
{
    (void)state;
    rm_value tables = start_limb();
    add_slot(tables, "bone=0", "bone=1");
    ADD("skin", "name=short absents=1");
    ADD("absent", "bone=1");
    const rig_pack *pack = rigs_open(&arena, tables);
    assert_at(draw(pack, (rig_pose_desc){0}).positions, 0, 10, 0);
    assert_int_equal(draw(pack, (rig_pose_desc){.skin = rig_skin_at(pack, 1)}).used.shapes, 0);
}

static void skins_worn_together_lack_only_what_all_of_them_lack(void **state)
{
    (void)state;
    rm_value tables = start_limb();
    ADD("skin", "name=none absents=1");
    ADD("absent", "bone=0");
    ADD("skin", "name=short absents=1");
    ADD("absent", "bone=1");
    const rig_pack *pack = rigs_open(&arena, tables);
    const rig_skin *skins[] = {rig_skin_at(pack, 1), rig_skin_at(pack, 2), rig_skin_at(pack, 0)};
    for (int count = 1; count <= 3; count++) {
        rig_outfit outfit;
        rig_pose_desc desc = {.skin = rig_wear_skins(pack, &outfit, skins, count)};
        const rig_matrix *bones = pose(pack, &desc);
        assert_int_equal(rig_is_on(&bones[0]) + rig_is_on(&bones[1]), count - 1);
    }
}

static void quads_are_refused_and_only_new_features_make_version_2(void **state)
{
    (void)state;
    const char *const slots[] = {"bone=0 dark_red=0", "bone=0 dark_red=0.5"};
    for (int version = 1; version <= 2; version++) {
        rm_value tables = start_limb();
        add_slot(tables, slots[version - 1], "skin=0");
        const rig_pack *pack = rigs_open(&arena, tables);
        rig_pose_desc desc = {0};
        rig_quad quad;
        int expected = version == 1 ? 1 : -RIG_NOT_RIGID;
        assert_int_equal(pack->version, version);
        assert_int_equal(rig_draw(pack, &desc, pose(pack, &desc), &quad), expected);
        assert_int_equal(rig_draw_many(pack, &desc, 1, pose(pack, &desc), &quad, NULL), expected);
    }
}

static void the_triangles_of_a_rigid_pack_are_its_quads(void **state)
{
    (void)state;
    for (uint64_t round = 1, seed = 1; round <= 40; round++) {
        const rig_pack *pack = rigs_open(&arena, rigs_random(&arena, &seed, 12));
        rig_pose_desc desc = rigs_random_pose(&arena, &seed, pack);
        rig_quad quads[12];
        int count = rig_draw(pack, &desc, pose(pack, &desc), quads);
        rig_triangles list = draw(pack, desc);
        assert_int_equal(list.used.shapes, count);
        for (ptrdiff_t i = 0; i < count; i++) {
            assert_memory_equal(&list.shapes[i].quad, &quads[i], sizeof *quads);
            assert_memory_equal(list.positions + 8 * i, quads[i].corners, sizeof quads->corners);
        }
    }
}

static void batches_join_and_a_full_list_is_left_as_it_was(void **state)
{
    (void)state;
    rm_value tables = start_limb();
    add_slot(tables, "bone=0", "skin=0");
    add_slot(tables, "bone=0 blend=1", "skin=0");
    add_slot(tables, "bone=0", "skin=0");
    const rig_pack *pack = rigs_open(&arena, tables);
    rig_pose_desc desc = {0};
    rig_triangles list = rigs_new_list(&arena, (rig_room){30, 100, 100, 100});
    for (int i = 0; i < 3; i++) {
        int added = rig_draw_triangles(pack, &desc, pose(pack, &desc), &list);
        assert_int_equal(added, i < 2 ? 3 : -RIG_NO_MEMORY);
    }
    assert_memory_equal(&list.used, (&(rig_room){24, 36, 5, 6}), sizeof list.used);
    assert_int_equal(list.batches[2].index_count, 12);
    assert_int_equal(list.batches[4].index_count, 6);
}

static double area_of(const rig_triangles *list, const rig_shape *shape)
{
    double area = 0;
    for (int32_t i = shape->first_index; i < shape->first_index + shape->index_count; i += 3) {
        const float *a = list->positions + 2 * (size_t)list->indices[i];
        const float *b = list->positions + 2 * (size_t)list->indices[i + 1];
        const float *c = list->positions + 2 * (size_t)list->indices[i + 2];
        area += fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    return area;
}

/* A polygon about the middle of the image, and within it. Gives its area. */
static double add_star(rm_value tables, uint64_t *seed, int count, float least_radius)
{
    double area = 0, step = 2 * M_PI / count, first = 0, last = 0;
    ADD("mesh", "name=outline vertices=%d", count);
    for (int i = 0; i < count; i++) {
        double radius = random_between(seed, least_radius, 7);
        ADD("vertex", "weights=1");
        ADD("weight", "x=%f y=%f", 8 + radius * cos(i * step), 8 + radius * sin(i * step));
        area += last * radius * sin(step) / 2;
        first = i == 0 ? radius : first;
        last = radius;
    }
    return area + last * first * sin(step) / 2;
}

static void clipping_leaves_just_what_is_inside_up_to_its_last_slot(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 1; round < 60; round++) {
        rm_value tables = start_limb();
        add_slot(tables, "bone=0", "mesh=0 clips_until=1");
        add_slot(tables, "bone=0", "skin=0");
        add_slot(tables, "bone=0", "skin=0");
        int count = round < 2 ? RIG_OUTLINE_LIMIT : 3 + random_below(&seed, 30);
        double area = add_star(tables, &seed, count, round % 2 ? 7 : 1);
        int mirror = round % 3 ? 1 : -1;
        rig_triangles list = draw(rigs_open(&arena, tables), (rig_pose_desc){.mirror = mirror});
        assert_int_equal(list.used.shapes, 2);
        assert_float_equal(area_of(&list, &list.shapes[0]), area, 1e-2);
        assert_float_equal(area_of(&list, &list.shapes[1]), 256, 0);
        for (size_t i = 0; i < (size_t)list.used.vertices; i++) {
            const float *place = list.positions + 2 * i;
            assert_at(list.uvs, i, (mirror * (double)place[0] + 8) / 32, (place[1] + 4) / 32);
        }
    }
}

static void an_unsound_mesh_is_refused(void **state)
{
    (void)state;
    const struct {
        const char *table, *column;
        double value;
    } faults[] = {{"triangle", "third", 3}, {"weight", "weight", 0}, {"weight", "bone", 2},
                  {"offset", "skip", 4},    {"part", "mesh", 1},     {"part", "clips_until", 1}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        rm_value tables = bending_limb();
        rm_value row = rm_item(rm_get(tables, faults[i].table), 0);
        value_set(&arena, row, faults[i].column, rm_number(faults[i].value));
        assert_non_null(strstr(rigs_encode(&arena, tables).failure, "damaged"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_follow_their_bones_and_morphs),
        cmocka_unit_test(layers_share_a_morph_as_they_share_bones),
        cmocka_unit_test(a_bone_that_is_off_takes_only_its_own_vertices),
        cmocka_unit_test(a_skin_can_lack_bones_and_carry_a_part_by_another),
        cmocka_unit_test(skins_worn_together_lack_only_what_all_of_them_lack),
        cmocka_unit_test(quads_are_refused_and_only_new_features_make_version_2),
        cmocka_unit_test(the_triangles_of_a_rigid_pack_are_its_quads),
        cmocka_unit_test(batches_join_and_a_full_list_is_left_as_it_was),
        cmocka_unit_test(clipping_leaves_just_what_is_inside_up_to_its_last_slot),
        cmocka_unit_test(an_unsound_mesh_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
