/* The YAML reader, swept: whatever is cut off or changed, it gives a value or names the fault. */
#include "support/steps.h"
#include "support/unit.h"

static const char joints[] = "height: 80\n"
                             "skeleton:\n"
                             "- loc: &place [35, 6.5e1]\n"
                             "  name: \"007\" # a comment\n"
                             "  parent: null\n"
                             "- { loc: *place, name: hand, parent: '007' }\n";

static struct step_result decode(struct arena *arena, const char *text, size_t size)
{
    return step_call(arena, "yaml.decode", VALUE_LIST(arena, blob_of(arena, text, size)));
}

static void test_reads_numbers_names_and_aliases(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct step_result result = decode(&arena, joints, strlen(joints));
    assert_null(result.failure);
    rm_value skeleton = rm_get(result.value, "skeleton");
    assert_string_equal(rm_get(rm_item(skeleton, 0), "name").string, "007");
    assert_int_equal(rm_get(rm_item(skeleton, 0), "parent").type, RM_NIL);
    assert_true(rm_item(rm_get(rm_item(skeleton, 1), "loc"), 1).number == 65);
    arena_free(&arena);
}

static void test_survives_every_cut_and_changed_byte(void **state)
{
    (void)state;
    struct arena arena = {0};
    static const char changes[] = "\t\n:[{&*?\"!|\xff";
    size_t failures = 0;
    for (size_t at = 0; at < strlen(joints); at++) {
        for (size_t i = 0; i < sizeof changes; i++) {
            char text[sizeof joints];
            memcpy(text, joints, sizeof joints);
            text[at] = changes[i];
            const char *failure = decode(&arena, text, changes[i] ? strlen(joints) : at).failure;
            if (failure) {
                assert_true(strstr(failure, "at line") || strstr(failure, "not text"));
                failures++;
            }
        }
    }
    assert_true(failures > 0);
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_reads_numbers_names_and_aliases),
          cmocka_unit_test(test_survives_every_cut_and_changed_byte))
