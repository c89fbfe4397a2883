/* No pack, however cut or altered, leads the runtime astray. Every buffer is allocated at its exact
 * size, so that under CONFIG=sanitize one byte too far is a failure. */
#include <pack.h>
#include <stdlib.h>

#include "support/rigs.h"
#include "support/unit.h"

enum {
    CHECKSUM_SIZE = 4,
    MOST_EVENTS = 4
};

static void *exactly(int count, size_t size)
{
    return count > 0 ? memory_zeroed((size_t)count, size) : NULL;
}

/* Every test is run on a rig of each version. */
static rm_value (*make_rig)(struct arena *arena, uint64_t *seed, int bone_count);

static void use_triangles(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones)
{
    rig_room room = rig_triangles_room(pack);
    rig_triangles list = {room, exactly(room.vertices, sizeof(float[2])),
                          exactly(room.vertices, sizeof(float[2])),
                          .indices = exactly(room.indices, sizeof(uint32_t)),
                          .batches = exactly(room.batches, sizeof(rig_draw_batch))};
    assert_in_range(rig_draw_triangles(pack, desc, bones, &list), 0, room.shapes);
    for (int i = 0; i < list.used.indices; i++)
        assert_in_range(list.indices[i], 0, list.used.vertices - 1);
    for (int i = 0; i < list.used.batches; i++)
        assert_in_range(list.batches[i].page, 0, rig_count(pack, RIG_PAGES) - 1);
    free(list.positions);
    free(list.uvs);
    free(list.indices);
    free(list.batches);
}

static void use_pose(const rig_pack *pack, const rig_pose_desc *desc)
{
    int slot_count = rig_count(pack, RIG_SLOTS);
    rig_matrix *bones = exactly(rig_count(pack, RIG_BONES), sizeof *bones);
    rig_quad *quads = exactly(slot_count, sizeof *quads);
    rig_event events[MOST_EVENTS];
    rig_mark mark;
    rig_pose(pack, desc, bones);
    for (int i = 0; i < rig_count(pack, RIG_BONES); i++) {
        rig_aim(pack, bones, &(rig_goal){i, 5, 5}, 1);
        rig_reach(pack, bones, &(rig_goal){i, 5, 5}, 1);
    }
    for (int i = 0; i < rig_count(pack, RIG_MARKS); i++)
        rig_pose_mark(pack, desc, bones, i, &mark);
    use_triangles(pack, desc, bones);
    int shadows = rig_draw_shadows(pack, desc, bones, quads);
    int count = rig_draw(pack, desc, bones, quads);
    assert_true(count + shadows <= slot_count);
    for (int i = 0; i < count; i++) {
        assert_true(quads[i].page < rig_count(pack, RIG_PAGES));
        assert_non_null(rig_name(pack, RIG_IMAGES, quads[i].image));
    }
    assert_in_range(rig_events(pack, desc->clip, desc->seconds, 1e30F, events, MOST_EVENTS), 0,
                    MOST_EVENTS);
    rig_figure figure = {desc->skin, rig_tool_at(pack, 0), desc->clip, .off = desc->off,
                         .aim_y = 1};
    rig_walk(pack, &figure, 5, 0, 1);
    for (; figure.facing <= RIG_FACING_LEFT; figure.facing++)
        rig_draw_figure(pack, &figure, &(rig_parts){bones, quads});
    free(bones);
    free(quads);
}

static void use_pack(const rig_pack *pack)
{
    struct arena arena = {0};
    uint64_t seed = 1;
    uint8_t *off = exactly(rig_count(pack, RIG_BONES), 1);
    rig_select_variant(pack, 0, off);
    for (int i = 0; i < rig_count(pack, RIG_CLIPS); i++) {
        rig_pose_desc desc = rigs_random_pose(&arena, &seed, pack);
        desc.clip = rig_clip_at(pack, i);
        use_pose(pack, &desc);
        desc.off = off;
        desc.seconds =
            rig_frame_time(pack, desc.clip, 1) + rig_about_clip(pack, desc.clip).duration;
        use_pose(pack, &desc);
    }
    for (rig_kind kind = RIG_BONES; kind <= RIG_MESHES; kind++)
        assert_int_equal(rig_find(pack, kind, "no such name"), -1);
    free(off);
    arena_free(&arena);
}

static rig_status try_bytes(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = exactly((int)size, 1);
    if (copy)
        memcpy(copy, bytes, size);
    rig_pack *pack;
    rig_error error;
    rig_status status = rig_load(&pack, (rig_bytes){copy, size}, &error);
    free(copy);
    if (status == RIG_OK)
        use_pack(pack);
    else
        assert_true(!pack && error.status == status && error.message[0]);
    rig_free(pack);
    return status;
}

static rm_blob sample_file(struct arena *arena)
{
    uint64_t seed = 5;
    struct step_result encoded = rigs_encode(arena, make_rig(arena, &seed, 3));
    assert_null(encoded.failure);
    return *encoded.value.blob;
}

static rm_blob inflated(struct arena *arena, rm_blob file)
{
    rm_blob plain;
    assert_int_equal(rig_inflated_size((rig_bytes){file.data, file.size}, &plain.size, NULL),
                     RIG_OK);
    plain.data = arena_alloc(arena, plain.size, 1);
    assert_int_equal(rig_inflate((rig_bytes){file.data, file.size}, plain.data, plain.size, NULL),
                     RIG_OK);
    return plain;
}

static void mend_checksums(rm_blob plain)
{
    rig_error error;
    rig_chunk_walk walk = rig_walk_start((rig_bytes){plain.data, plain.size}, &error);
    for (rig_chunk chunk; rig_walk_next(&walk, &chunk);)
        rig_put_u32(plain.data + (chunk.stored - plain.data) - CHECKSUM_SIZE,
                    rig_checksum(chunk.stored, chunk.stored_size));
}

static void test_every_cut_is_told_as_one(void **state)
{
    (void)state;
    struct arena arena = {0};
    rm_blob file = sample_file(&arena), forms[] = {file, inflated(&arena, file)};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(try_bytes(forms[i].data, forms[i].size), RIG_OK);
        for (size_t size = 0; size < forms[i].size; size++)
            assert_int_equal(try_bytes(forms[i].data, size), size ? RIG_CUT : RIG_NOT_A_PACK);
    }
    arena_free(&arena);
}

static void test_a_changed_byte_of_the_file_is_nearly_always_refused(void **state)
{
    (void)state;
    struct arena arena = {0};
    rm_blob file = sample_file(&arena);
    size_t opened = 0; /* a zlib stream has a few bits that mean nothing */
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= 1 << i % 8;
        opened += try_bytes(file.data, file.size) == RIG_OK;
        file.data[i] ^= 1 << i % 8;
    }
    assert_true(opened < file.size / 50);
    arena_free(&arena);
}

static void test_whatever_opens_with_mended_checksums_can_be_posed(void **state)
{
    (void)state;
    /* Each bit; then as cells: 0, -1, 1, 2, 7, a raw float, and a longer number. */
    static const uint8_t flips[] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t values[] = {0x00, 0x08, 0x10, 0x20, 0x70, 0x7f, 0xff};
    struct arena arena = {0};
    rm_blob whole = inflated(&arena, sample_file(&arena)), plain = whole;
    plain.data = arena_alloc(&arena, whole.size, 1);
    size_t opened = 0;
    for (size_t i = 0; i < whole.size; i++) {
        for (size_t j = 0; j < sizeof flips + sizeof values; j++) {
            memcpy(plain.data, whole.data, whole.size);
            plain.data[i] = j < sizeof flips ? whole.data[i] ^ flips[j] : values[j - sizeof flips];
            mend_checksums(plain);
            opened += try_bytes(plain.data, plain.size) == RIG_OK;
        }
    }
    assert_true(opened > 2 * whole.size);
    arena_free(&arena);
}

static bool is_real(const rig_schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->column_count; i++) {
        if (strcmp(schema->columns[i].name, name) == 0)
            return schema->columns[i].kind == RIG_COLUMN_REAL;
    }
    return false;
}

static void spoil_numbers(rm_value rows, const rig_schema *schema, uint64_t *seed)
{
    static const double extremes[] = {0, 1e-45, 1e-38, 2e-20, 1e-7, -1, 1e9, -1e9};
    for (size_t i = 0; i < rm_count(rows); i++) {
        const rm_table *row = rm_item(rows, i).table;
        for (rm_field *cell = row->fields; cell < row->fields + row->field_count; cell++) {
            bool is_fragile =
                strcmp(schema->name, "key") == 0 || strcmp(cell->key.string, "weight") == 0;
            int odds = is_fragile ? 100 : 3;
            if (is_real(schema, cell->key.string) && random_below(seed, odds) == 0)
                cell->value.number = extremes[random_below(seed, COUNT_OF(extremes))];
        }
    }
}

/* Numbers that one changed byte cannot reach. */
static void test_extreme_numbers_can_be_posed(void **state)
{
    (void)state;
    int opened = 0;
    for (uint64_t trial = 1; trial <= 150; trial++) {
        struct arena arena = {0};
        uint64_t seed = trial;
        rm_value tables = make_rig(&arena, &seed, 3);
        for (int id = 0; id < RIG_TABLE_COUNT; id++)
            spoil_numbers(rm_get(tables, rig_schemas[id].name), &rig_schemas[id], &seed);
        struct step_result encoded = rigs_encode(&arena, tables);
        if (!encoded.failure)
            opened += try_bytes(encoded.value.blob->data, encoded.value.blob->size) == RIG_OK;
        arena_free(&arena);
    }
    assert_true(opened > 20);
}

static void expect_refusal(const char *table, const char *column, double value, const char *words)
{
    struct arena arena = {0};
    uint64_t seed = 1;
    rm_value tables = make_rig(&arena, &seed, 3);
    value_set(&arena, rm_item(rm_get(tables, table), 0), column, rm_number(value));
    const char *failure = rigs_encode(&arena, tables).failure;
    assert_true(failure && strstr(failure, words));
    arena_free(&arena);
}

static void test_rows_that_contradict_each_other_are_refused(void **state)
{
    (void)state;
    expect_refusal("bone", "parent", 0, "before its parent");
    expect_refusal("slot", "look", 3, "another's look");
    expect_refusal("order", "slot", 0, "each slot once");
}

/* Each curve is one byte here, and would be nine pieces once opened. */
static void test_a_pack_that_would_swell_is_refused_unallocated(void **state)
{
    (void)state;
    const uint8_t rows_and_columns[] = {0x80, 0x80, 0x80, 0x02, 1};
    const uint32_t size = sizeof rows_and_columns + RIG_ROW_LIMIT;
    const size_t total = RIG_HEADER_SIZE + 2 * RIG_CHUNK_HEADER_SIZE + size;
    uint8_t *plain = memory_zeroed(total, 1), *chunk = plain + RIG_HEADER_SIZE;
    memcpy(plain, RIG_MAGIC "\1", sizeof RIG_MAGIC "\1");
    memcpy(chunk, rig_schemas[RIG_TABLE_curve].tag, RIG_TAG_SIZE);
    rig_put_u32(chunk + 8, size);
    rig_put_u32(chunk + 12, size);
    memcpy(chunk + RIG_CHUNK_HEADER_SIZE, rows_and_columns, sizeof rows_and_columns);
    memcpy(chunk + RIG_CHUNK_HEADER_SIZE + size, RIG_END_TAG, sizeof RIG_END_TAG);
    size_t needed;
    rig_error error;
    assert_int_equal(rig_open_size((rig_bytes){plain, total}, &needed, &error), RIG_TOO_LARGE);
    assert_non_null(strstr(error.message, "256 MiB"));
    free(plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_cut_is_told_as_one),
        cmocka_unit_test(test_a_changed_byte_of_the_file_is_nearly_always_refused),
        cmocka_unit_test(test_whatever_opens_with_mended_checksums_can_be_posed),
        cmocka_unit_test(test_extreme_numbers_can_be_posed),
        cmocka_unit_test(test_rows_that_contradict_each_other_are_refused),
        cmocka_unit_test(test_a_pack_that_would_swell_is_refused_unallocated)};
    make_rig = rigs_random;
    int failed = cmocka_run_group_tests_name("version 1", tests, NULL, NULL);
    make_rig = rigs_random_bending;
    return failed + cmocka_run_group_tests_name("version 2", tests, NULL, NULL);
}
