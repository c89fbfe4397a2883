/* The decoder beside stb_image, the encoder's round trip, and sweeps of cut and changed files. */
#include <zlib.h>

#include "base/text.h"
#include "lib/png/chunks.h"
#include "lib/png/filters.h"
#include "support/stb.h"
#include "support/steps.h"
#include "support/unit.h"

enum {
    MOST_SIDE = 70,
    MOST_BYTES = MOST_SIDE * (1 + MOST_SIDE * RM_PIXEL_BYTES)
};

static void append(void *file, void *bytes, int size)
{
    text_append(file, bytes, (size_t)size);
}

static void add_chunk(struct text *file, const char *tag, const void *content, size_t size)
{
    uint8_t word[4];
    png_put_u32(word, (uint32_t)size);
    text_append(file, word, sizeof word);
    text_append(file, tag, 4);
    text_append(file, content, size);
    png_put_u32(word, (uint32_t)crc32(0, (const Bytef *)file->data + file->size - size - 4,
                                      (uInt)size + 4));
    text_append(file, word, sizeof word);
}

/* Any bytes are valid filtered rows. Runs of zeros, short and long, reach the shortcuts. */
static void fill_rows(uint8_t *rows, size_t row_size, size_t size, uint64_t *seed)
{
    uint32_t longest_run = 1U << random_next(seed) % 10, levels = 2U << random_next(seed) % 8;
    for (size_t at = random_next(seed) % longest_run; at < size;
         at += 1 + random_next(seed) % longest_run)
        rows[at] = (uint8_t)(random_next(seed) % levels);
    for (size_t at = 0; at < size; at += row_size)
        rows[at] = (uint8_t)(random_next(seed) % 5);
}

static rm_value random_png(struct arena *arena, uint64_t *seed, int most_side, size_t palette_size)
{
    static const uint8_t kinds[][2] = {{PNG_RGBA, 4},      {PNG_RGBA, 4}, {PNG_RGBA, 4},
                                       {PNG_RGB, 3},       {PNG_GREY, 1}, {PNG_INDEXED, 1},
                                       {PNG_GREY_ALPHA, 2}};
    const uint8_t *kind = kinds[random_next(seed) % COUNT_OF(kinds)];
    uint32_t width = 1 + random_next(seed) % (uint32_t)most_side;
    uint32_t height = 1 + random_next(seed) % (uint32_t)most_side;
    uint8_t header[13] = {[8] = 8, kind[0]}, rows[MOST_BYTES] = {0}, stream[2 * MOST_BYTES];
    png_put_u32(header, width);
    png_put_u32(header + 4, height);
    size_t row_size = 1 + (size_t)width * kind[1];
    fill_rows(rows, row_size, row_size * height, seed);
    uLongf size = sizeof stream;
    assert_int_equal(compress(stream, &size, rows, row_size * height), Z_OK);

    struct text file = {0};
    text_append(&file, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&file, "IHDR", header, sizeof header);
    if (kind[0] == PNG_INDEXED) {
        uint8_t palette[PNG_PALETTE_COLOURS * PNG_PALETTE_ENTRY_BYTES];
        for (size_t i = 0; i < sizeof palette; i++)
            palette[i] = (uint8_t)random_next(seed);
        add_chunk(&file, "PLTE", palette, palette_size * PNG_PALETTE_ENTRY_BYTES);
        add_chunk(&file, "tRNS", palette + 1, palette_size / 2);
    }
    add_chunk(&file, "IDAT", stream, size / 2);
    add_chunk(&file, "IDAT", stream + size / 2, size - size / 2);
    add_chunk(&file, "IEND", "", 0);
    rm_value blob = blob_of(arena, file.data, file.size);
    text_free(&file);
    return blob;
}

static struct step_result decode(struct arena *arena, rm_value file)
{
    return step_call(arena, "image.decode", VALUE_LIST(arena, file));
}

static const rm_image *assert_decodes_near_stb(struct arena *arena, rm_value file, int levels)
{
    struct step_result ours = decode(arena, file);
    int width, height, channels;
    uint8_t *theirs = stbi_load_from_memory(file.blob->data, (int)file.blob->size, &width, &height,
                                            &channels, RM_PIXEL_BYTES);
    assert_null(ours.failure);
    assert_non_null(theirs);
    assert_int_equal(ours.value.image->width, width);
    assert_int_equal(ours.value.image->height, height);
    for (size_t i = 0; i < (size_t)width * (size_t)height * RM_PIXEL_BYTES; i++)
        assert_in_range(abs(ours.value.image->pixels[i] - theirs[i]), 0, levels);
    stbi_image_free(theirs);
    return ours.value.image;
}

static const rm_image *assert_decodes_as_stb(struct arena *arena, rm_value file)
{
    return assert_decodes_near_stb(arena, file, 0);
}

static void test_random_files_decode_as_in_stb_image_and_survive_encoding(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        struct arena arena = {0};
        rm_value file = random_png(&arena, &seed, MOST_SIDE, PNG_PALETTE_COLOURS);
        const rm_image *first = assert_decodes_as_stb(&arena, file);
        rm_value options = value_table(&arena);
        value_set(&arena, options, "level",
                  rm_number(round % 8 + (round % 64 != 0 && round % 8 == 0)));
        value_set(&arena, options, "palette", rm_boolean(round % 3 == 0));
        rm_value arguments = VALUE_LIST(&arena, decode(&arena, file).value, options);
        const rm_image *again =
            assert_decodes_as_stb(&arena, step_call(&arena, "image.encode", arguments).value);
        assert_memory_equal(first->pixels, again->pixels,
                            (size_t)first->width * (size_t)first->height * RM_PIXEL_BYTES);
        arena_free(&arena);
    }
}

static void test_sprites_with_blank_margins_decode_under_every_filter(void **state)
{
    (void)state;
    enum {
        WIDTH = 150,
        HEIGHT = 12
    };
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        uint32_t pixels[HEIGHT][WIDTH] = {0};
        for (int y = 0; y < HEIGHT; y++) {
            uint32_t x = random_next(&seed) % (2 * WIDTH), end = x + random_next(&seed) % WIDTH;
            for (uint32_t colour = random_next(&seed); x < end && x < WIDTH; x++)
                pixels[y][x] = colour;
        }
        struct arena arena = {0};
        struct text file = {0};
        stbi_write_force_png_filter = round % 6 - 1;
        stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, RM_PIXEL_BYTES, pixels, 0);
        assert_decodes_as_stb(&arena, blob_of(&arena, file.data, file.size));
        text_free(&file);
        arena_free(&arena);
    }
}

/* The predictor as the PNG specification words it, for each of the 2^24 neighbourhoods. */
static void test_paeth_predicts_as_specified(void **state)
{
    (void)state;
    for (int case_number = 0; case_number < 1 << 24; case_number += RM_PIXEL_BYTES) {
        int a = case_number >> 16, b = case_number >> 8 & 255, first = case_number & 255;
        uint8_t row[8] = {a, a, a, a}, stored[8];
        uint8_t above[8] = {first, first + 1, first + 2, first + 3, b, b, b, b};
        png_filter_paeth((struct png_row){row, above, sizeof row, RM_PIXEL_BYTES}, stored);
        for (int c = first; c < first + RM_PIXEL_BYTES; c++) {
            int to_a = abs(b - c), to_b = abs(a - c), to_c = abs(a + b - 2 * c);
            int wanted = to_a <= to_b && to_a <= to_c ? a : to_b <= to_c ? b : c;
            if ((uint8_t)-stored[RM_PIXEL_BYTES + c - first] != wanted)
                fail_msg("left %d, above %d, corner %d", a, b, c);
        }
    }
}

/* The chunk's own CRC is made right again, so only zlib's checks can see the change. */
static void test_a_wrong_zlib_header_or_checksum_is_refused(void **state)
{
    (void)state;
    const uint8_t rows[2][1 + 200 * RM_PIXEL_BYTES] = {{[400] = 7}, {2, [500] = 9}};
    uint8_t header[13] = {[3] = 200, [7] = 2, 8, PNG_RGBA}, stream[sizeof rows] = {0};
    uLongf size = sizeof stream;
    assert_int_equal(compress(stream, &size, (const Bytef *)rows, sizeof rows), Z_OK);
    const size_t places[] = {size, 0, 1, size - 4, size - 3, size - 2, size - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        struct arena arena = {0};
        struct text file = {0};
        stream[places[i]] ^= i > 0;
        text_append(&file, "\x89PNG\r\n\x1a\n", 8);
        add_chunk(&file, "IHDR", header, sizeof header);
        add_chunk(&file, "IDAT", stream, size);
        add_chunk(&file, "IEND", "", 0);
        stream[places[i]] ^= i > 0;
        assert_int_equal(decode(&arena, blob_of(&arena, file.data, file.size)).failure != NULL,
                         i > 0);
        text_free(&file);
        arena_free(&arena);
    }
}

static void sweep(rm_value file, bool changes_are_refused)
{
    for (size_t at = 0; at < file.blob->size; at++) {
        struct arena arena = {0};
        assert_non_null(decode(&arena, blob_of(&arena, file.blob->data, at)).failure);
        rm_value changed = blob_of(&arena, file.blob->data, file.blob->size);
        changed.blob->data[at] ^= (uint8_t)(1 << at % 8);
        assert_true(decode(&arena, changed).failure || !changes_are_refused);
        arena_free(&arena);
    }
}

static void test_every_cut_and_every_changed_byte_of_a_png_is_refused(void **state)
{
    (void)state;
    struct arena arena = {0};
    uint64_t seed = 2;
    for (int round = 0; round < 20; round++) {
        rm_value file = random_png(&arena, &seed, 12, 4);
        assert_null(decode(&arena, file).failure);
        sweep(file, true);
    }
    arena_free(&arena);
}

static void test_a_jpeg_decodes_and_every_cut_of_it_is_refused(void **state)
{
    (void)state;
    struct arena arena = {0};
    static const char *const paths[] = {"tests/data/gradient.jpg", "tests/data/progressive.jpg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        rm_value file = blob_of_file(&arena, paths[i]);
        assert_decodes_near_stb(&arena, file, 3); /* decoders round differently */
        sweep(file, false);
        rm_value shortened = blob_of(&arena, file.blob->data, file.blob->size - 12);
        memcpy(shortened.blob->data + shortened.blob->size - 2, "\xFF\xD9", 2); /* the end marker */
        assert_non_null(decode(&arena, shortened).failure);
    }
    arena_free(&arena);
}

UNIT_MAIN(cmocka_unit_test(test_paeth_predicts_as_specified),
          cmocka_unit_test(test_a_wrong_zlib_header_or_checksum_is_refused),
          cmocka_unit_test(test_sprites_with_blank_margins_decode_under_every_filter),
          cmocka_unit_test(test_random_files_decode_as_in_stb_image_and_survive_encoding),
          cmocka_unit_test(test_every_cut_and_every_changed_byte_of_a_png_is_refused),
          cmocka_unit_test(test_a_jpeg_decodes_and_every_cut_of_it_is_refused))
