/* The align plugin: reducing, against the plainest way of doing it, and comparing any two figures.
 */
#include <math.h>

#include "lib/base/images.h"
#include "support/steps.h"
#include "support/unit.h"

enum {
    ROUNDS = 300,
    MOST_SIDE = 40,
    SPECKS_PER_BODY = 50,
    BRIGHT = 200 /* no shadow has this much red */
};

static rm_value random_canvas(struct arena *arena, uint64_t *seed)
{
    rm_value width = rm_number(1 + random_next(seed) % MOST_SIDE);
    rm_value height = rm_number(1 + random_next(seed) % MOST_SIDE);
    return step_call(arena, "image.new", VALUE_LIST(arena, width, height)).value;
}

/* Solid all over, and with much red. */
static rm_value random_noise(struct arena *arena, uint64_t *seed)
{
    rm_value canvas = random_canvas(arena, seed);
    for (int i = 0; i < canvas.image->width * canvas.image->height * RM_PIXEL_BYTES; i++)
        canvas.image->pixels[i] = (uint8_t)(random_next(seed) | (i % 4 % 3 == 0 ? BRIGHT : 0));
    return canvas;
}

static rm_value reduce(struct arena *arena, rm_value canvas, int step)
{
    rm_value box = VALUE_LIST(arena, rm_number(0), rm_number(0), rm_number(canvas.image->width),
                              rm_number(canvas.image->height));
    struct step_result result =
        step_call(arena, "align.reduce", VALUE_LIST(arena, canvas, box, rm_number(step)));
    assert_null(result.failure);
    return result.value;
}

/* The pixel of a figure that covers a point of the canvas, or NULL. */
static const uint8_t *pixel_over(rm_value figure, int x, int y)
{
    if (figure.type == RM_NIL)
        return NULL;
    const rm_image *image = rm_get(figure, "image").image;
    double step = rm_get(figure, "step").number;
    int column = 1 + (int)floor((x - rm_get(figure, "left").number) / step);
    int row = 1 + (int)floor((y - rm_get(figure, "top").number) / step);
    bool inside = column >= 0 && row >= 0 && column < image->width && row < image->height;
    return inside ? images_at(image, column, row) : NULL;
}

static void assert_is_mean(const uint8_t *pixel, const rm_image *image, int left, int top, int step)
{
    double sums[RM_PIXEL_BYTES] = {0};
    for (int y = top; y < top + step && y < image->height; y++) {
        for (int x = left; x < left + step && x < image->width; x++) {
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += images_at(image, x, y)[channel] * images_alpha(image, x, y);
            sums[3] += images_alpha(image, x, y);
        }
    }
    for (int channel = 0; channel < 3; channel++)
        assert_true(fabs(pixel[channel] - sums[channel] / sums[3]) <= 2);
    assert_true(fabs(pixel[3] - sums[3] / (step * step)) <= 1);
}

static void test_a_cell_is_the_mean_of_its_pixels(void **state)
{
    (void)state;
    uint64_t seed = 1;
    int compared = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct arena arena = {0};
        rm_value canvas = random_noise(&arena, &seed);
        const rm_image *image = canvas.image;
        int step = 1 + round % 7;
        rm_value figure = reduce(&arena, canvas, step);
        for (int y = 0; y < image->height; y += step) {
            for (int x = 0; x < image->width && pixel_over(figure, x, y); x += step, compared++)
                assert_is_mean(pixel_over(figure, x, y), image, x, y, step);
        }
        arena_free(&arena);
    }
    assert_true(compared > 10 * ROUNDS);
}

/* Gives each solid pixel the highest number among those that it is joined to. */
static void number_regions(const rm_image *image, int numbers[MOST_SIDE + 2][MOST_SIDE + 2])
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < image->width * image->height; i++) {
            int x = i % image->width, y = i / image->width, *own = &numbers[y + 1][x + 1];
            for (int near = 0; near < 9 && images_alpha(image, x, y); near++) {
                int neighbour = numbers[y + near / 3][x + near % 3];
                int other = neighbour > i ? neighbour : i + 1;
                changed |= other > *own;
                *own = other > *own ? other : *own;
            }
        }
    }
}

static void test_only_loose_specks_are_erased(void **state)
{
    (void)state;
    uint64_t seed = 2;
    int erased = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct arena arena = {0};
        rm_value canvas = random_canvas(&arena, &seed);
        const rm_image *image = canvas.image;
        int count = image->width * image->height, largest = 0;
        for (int i = 0; i < count; i++) {
            int level = random_next(&seed) % 5 < 2 ? UINT8_MAX : 0;
            memset(image->pixels + (size_t)i * RM_PIXEL_BYTES, level, RM_PIXEL_BYTES);
        }
        int numbers[MOST_SIDE + 2][MOST_SIDE + 2] = {0}, areas[MOST_SIDE * MOST_SIDE + 1] = {0};
        number_regions(image, numbers);
        for (int i = 0; i < count; i++) {
            int number = numbers[i / image->width + 1][i % image->width + 1];
            largest = number ? (int)fmax(largest, ++areas[number]) : largest;
        }
        rm_value figure = reduce(&arena, canvas, 1);
        for (int i = 0; i < count; i++) {
            int x = i % image->width, y = i / image->width, area = areas[numbers[y + 1][x + 1]];
            const uint8_t *pixel = pixel_over(figure, x, y);
            bool is_kept = area > 0 && area * SPECKS_PER_BODY >= largest;
            assert_int_equal(is_kept, pixel && pixel[3]);
            erased += area > 0 && !is_kept;
        }
        arena_free(&arena);
    }
    assert_true(erased > ROUNDS);
}

static void test_any_two_figures_compare_at_any_size(void **state)
{
    (void)state;
    const char *const parts[] = {"body",  "ankles",  "hips",    "feet",  "left",
                                 "right", "footing", "balance", "weight"};
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        struct arena arena = {0};
        rm_value fixed = reduce(&arena, random_noise(&arena, &seed), 1);
        rm_value other = reduce(&arena, random_noise(&arena, &seed), 1);
        value_set(&arena, fixed, "sole", rm_number(random_next(&seed) % (2 * MOST_SIDE)));
        rm_value options = value_table(&arena);
        value_set(&arena, options, "size", rm_number(exp2(round % 13 / 2.0 - 3)));
        value_set(&arena, options, "mirrored", rm_boolean(round % 2));
        rm_value arguments = VALUE_LIST(&arena, fixed, VALUE_LIST(&arena, other), options);
        assert_null(step_call(&arena, "align.compare_size", arguments).failure);

        value_set(&arena, options, "parts", rm_boolean(true));
        value_set(&arena, options, "precise", rm_boolean(round % 3 == 0));
        struct step_result result = step_call(&arena, "align.register", arguments);
        assert_null(result.failure);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            rm_value part = rm_get(rm_item(result.value, 0), parts[i]);
            assert_true(isfinite(rm_get(part, "x").number + rm_get(part, "y").number));
            assert_true(rm_get(part, "share").number >= 0 && rm_get(part, "share").number <= 1);
        }
        arena_free(&arena);
    }
}

UNIT_MAIN(cmocka_unit_test(test_a_cell_is_the_mean_of_its_pixels),
          cmocka_unit_test(test_only_loose_specks_are_erased),
          cmocka_unit_test(test_any_two_figures_compare_at_any_size))
