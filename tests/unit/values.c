/* The codec, the JSON writer, and squeezed pixels. */
#include <stdlib.h>

#include "support/steps.h"
#include "support/unit.h"
#include "values/codec.h"
#include "values/json.h"
#include "values/squeeze.h"

static rm_value sample(struct arena *arena)
{
    rm_value table = VALUE_LIST(arena, rm_number(0.1), rm_boolean(false));
    value_set(arena, table, "b", value_string(arena, "a\0\"\xff", 4));
    value_set(arena, table, "a", value_as(rm_string("art/é.png"), RM_FILE));
    return table;
}

static void test_a_value_survives_encoding(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct text json = {0};
    json_write(&json, codec_copy(&arena, sample(&arena)), 0);
    assert_string_equal(
        json.data, "{\"1\":0.1,\"2\":false,\"a\":\"art/é.png\",\"b\":\"a\\u0000\\\"\\ufffd\"}");
    text_free(&json);
    arena_free(&arena);
}

static void test_every_cut_of_an_encoding_is_refused(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct text bytes = {0};
    rm_value value;
    codec_encode(&bytes, sample(&arena));
    for (size_t size = 0; size < bytes.size; size++)
        assert_false(codec_decode(&arena, arena_copy(&arena, bytes.data, size), size, &value));
    assert_true(codec_decode(&arena, bytes.data, bytes.size, &value));
    text_free(&bytes);
    arena_free(&arena);
}

static void test_the_order_of_setting_fields_does_not_change_the_hash(void **state)
{
    (void)state;
    struct arena arena = {0};
    rm_value forward = value_table(&arena), backward = value_table(&arena);
    static const char *const keys[] = {"x", "scale", "y", "name", "fps"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        value_set(&arena, forward, keys[i], rm_number(1));
        value_set(&arena, backward, keys[COUNT_OF(keys) - 1 - i], rm_number(1));
    }
    assert_true(hash_equal(codec_hash(forward), codec_hash(backward)));
    value_set(&arena, backward, "x", rm_number(1 + 1e-15));
    assert_false(hash_equal(codec_hash(forward), codec_hash(backward)));
    arena_free(&arena);
}

static void test_squeezed_bytes_come_back_and_no_cut_of_them_does(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (size_t size = 1; size < 700; size += 3) {
        uint8_t bytes[700], level = 0;
        for (size_t i = 0; i < size; i++)
            bytes[i] = level = random_next(&seed) % 90 ? level : (uint8_t)(random_next(&seed) % 3);
        struct text squeezed = {0};
        squeeze(&squeezed, bytes, size);
        void *back = unsqueeze(&squeezed, size);
        assert_memory_equal(back, bytes, size);
        free(back);
        while (squeezed.size-- > 0)
            assert_null(unsqueeze(&squeezed, size));
        text_free(&squeezed);
    }
}

static void test_a_flat_picture_squeezes_to_a_hundredth(void **state)
{
    (void)state;
    static uint32_t pixels[100 * 100];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = 0xff203040;
    struct text squeezed = {0};
    squeeze(&squeezed, pixels, sizeof pixels);
    assert_in_range(squeezed.size, 1, sizeof pixels / 100);
    text_free(&squeezed);
}

UNIT_MAIN(cmocka_unit_test(test_squeezed_bytes_come_back_and_no_cut_of_them_does),
          cmocka_unit_test(test_a_flat_picture_squeezes_to_a_hundredth),
          cmocka_unit_test(test_a_value_survives_encoding),
          cmocka_unit_test(test_every_cut_of_an_encoding_is_refused),
          cmocka_unit_test(test_the_order_of_setting_fields_does_not_change_the_hash))
