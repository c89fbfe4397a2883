/* The motion readers on damaged files. */
#include "support/steps.h"
#include "support/unit.h"

enum {
    DAMAGES = 400
};

static rm_value must(struct arena *arena, const char *step, rm_value arguments)
{
    struct step_result result = step_call(arena, step, arguments);
    if (result.failure)
        fail_msg("%s: %s", step, result.failure);
    return result.value;
}

/* Each cut is refused, and each changed byte is read or refused. */
static void sweep(const char *step, rm_value file, size_t kept_end)
{
    uint64_t seed = 5;
    for (int i = 0; i < DAMAGES; i++) {
        struct arena arena = {0};
        size_t at = random_next(&seed) % (file.blob->size - kept_end);
        rm_value cut = blob_of(&arena, file.blob->data, at);
        assert_non_null(step_call(&arena, step, VALUE_LIST(&arena, cut)).failure);

        rm_value changed = blob_of(&arena, file.blob->data, file.blob->size);
        changed.blob->data[at] =
            (uint8_t)(i % 2 ? random_next(&seed) : '0' + random_next(&seed) % 10);
        struct step_result result = step_call(&arena, step, VALUE_LIST(&arena, changed));
        assert_true(result.failure || rm_count(rm_get(result.value, "bones")) > 0);
        arena_free(&arena);
    }
}

static void test_damaged_files_are_read_or_refused(void **state)
{
    (void)state;
    struct arena arena = {0};
    rm_value bvh = blob_of_file(&arena, "samples/strafe/clips/run_left.bvh");
    rm_value motion = must(&arena, "bvh.read", VALUE_LIST(&arena, bvh));
    rm_value clip = value_shallow_copy(&arena, rm_item(rm_get(motion, "clips"), 0));
    value_set(&arena, clip, "name", rm_string("run"));
    rm_value clips = VALUE_LIST(&arena, clip);
    sweep("gltf.read",
          must(&arena, "gltf.write", VALUE_LIST(&arena, rm_get(motion, "bones"), clips)), 0);
    sweep("bvh.read", bvh, strlen("-5.7296\n")); /* half of the last number is still a number */
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_damaged_files_are_read_or_refused))
