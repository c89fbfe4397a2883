/* The quick compressor, read back by stb_image, which shares no code with it, and by our own
 * reader, which also checks the sums. */
#include "support/unit.h"

#include "lib/png/encode.h"
#include "support/stb.h"
#include "support/steps.h"

static void assert_comes_back(struct arena *arena, int width, int height, const uint32_t *pixels)
{
    size_t size = (size_t)width * (size_t)height * sizeof *pixels;
    rm_value arguments =
        VALUE_LIST(arena, rm_number(width), rm_number(height), blob_of(arena, pixels, size));
    rm_value image = step_call(arena, "image.new", arguments).value;
    rm_value options = value_table(arena);
    value_set(arena, options, "level", rm_number(PNG_LEVEL_QUICK));
    rm_value png = step_call(arena, "image.encode", VALUE_LIST(arena, image, options)).value;
    assert_int_equal(png.type, RM_BLOB);

    struct step_result ours = step_call(arena, "image.decode", VALUE_LIST(arena, png));
    assert_null(ours.failure);
    assert_memory_equal(ours.value.image->pixels, pixels, size);
    uint8_t *theirs =
        stbi_load_from_memory(png.blob->data, (int)png.blob->size, &width, &height, NULL, 4);
    assert_non_null(theirs);
    assert_memory_equal(theirs, pixels, size);
    stbi_image_free(theirs);
}

/* Runs of every length, of nothing, of a few colours and of noise; rows around the window's size.
 */
static void test_any_picture_comes_back(void **state)
{
    (void)state;
    static const int widths[] = {1, 2, 63, 64, 65, 129, 700, 4096, 8191, 8192, 8193};
    uint64_t seed = 4;
    for (size_t i = 0; i < 6 * sizeof widths / sizeof *widths; i++) {
        struct arena arena = {0};
        int width = widths[i / 6], height = 1 + (int)(random_next(&seed) % (width < 1000 ? 90 : 9));
        uint32_t *pixels = test_calloc((size_t)width * (size_t)height, sizeof *pixels);
        uint32_t mask = (uint32_t[]){0, 0x03000001, UINT32_MAX}[i % 3], colour = 0;
        for (int at = 0, left = 0; at < width * height; at++) {
            if (left-- == 0) {
                left = i % 2 ? (int)(random_next(&seed) % 200) : 0;
                colour = random_next(&seed) % 3 ? random_next(&seed) & mask : 0;
            }
            pixels[at] = at >= width && random_next(&seed) % 50 == 0 ? pixels[at - width] : colour;
        }
        assert_comes_back(&arena, width, height, pixels);
        test_free(pixels);
        arena_free(&arena);
    }
}

/* Each value is half as common as the one before, which asks for codes longer than deflate has. */
static void test_skewed_bytes_come_back(void **state)
{
    (void)state;
    enum {
        SIDE = 512
    };
    static uint32_t pixels[SIDE * SIDE];
    uint64_t seed = 9;
    for (int at = 0; at < SIDE * SIDE; at++)
        for (int channel = 0; channel < 4; channel++)
            pixels[at] = pixels[at] << 8 | (uint32_t)__builtin_ctz(random_next(&seed) | 1U << 30);
    struct arena arena = {0};
    assert_comes_back(&arena, SIDE, SIDE, pixels);
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_any_picture_comes_back),
          cmocka_unit_test(test_skewed_bytes_come_back))
