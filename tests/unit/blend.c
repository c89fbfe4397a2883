/* The blend modes, against values worked out from the formulas of the W3C and of Adobe. */
#include "support/unit.h"

#include <math.h>
#include <stdlib.h>

#include "lib/document/blend.h"

static const struct {
    enum blend_mode mode;
    uint8_t colour[3];
} cases[] = {
    {BLEND_NORMAL, {90, 140, 230}},        {BLEND_MULTIPLY, {71, 55, 36}},
    {BLEND_SCREEN, {219, 185, 234}},       {BLEND_OVERLAY, {184, 110, 72}},
    {BLEND_DARKEN, {90, 100, 40}},         {BLEND_LIGHTEN, {200, 140, 230}},
    {BLEND_COLOUR_DODGE, {255, 222, 255}}, {BLEND_COLOUR_BURN, {99, 0, 17}},
    {BLEND_HARD_LIGHT, {141, 115, 213}},   {BLEND_SOFT_LIGHT, {187, 106, 89}},
    {BLEND_DIFFERENCE, {110, 40, 190}},    {BLEND_EXCLUSION, {149, 130, 198}},
    {BLEND_ADDITION, {255, 240, 255}},     {BLEND_SUBTRACT, {110, 0, 0}},
    {BLEND_DIVIDE, {255, 182, 44}},        {BLEND_LINEAR_BURN, {35, 0, 15}},
    {BLEND_LINEAR_LIGHT, {125, 125, 245}}, {BLEND_VIVID_LIGHT, {177, 111, 204}},
    {BLEND_PIN_LIGHT, {180, 100, 205}},    {BLEND_HUE, {72, 129, 232}},
    {BLEND_SATURATION, {190, 103, 50}},    {BLEND_COLOUR, {78, 128, 219}},
    {BLEND_LUMINOSITY, {212, 111, 52}},
};

static void assert_near(const uint8_t *pixel, const uint8_t *expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_in_range(abs(pixel[i] - expected[i]), 0, 1);
}

static void test_every_mode_follows_its_formula(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint8_t pixel[] = {200, 100, 40, 255};
        blend_row(pixel, (uint8_t[]){90, 140, 230, 255}, 1, (struct blend){cases[i].mode, 255});
        assert_near(pixel, cases[i].colour, sizeof cases[i].colour);
    }
}

static void test_a_mode_fades_with_what_is_under_it(void **state)
{
    (void)state;
    uint8_t pixels[] = {200, 200, 200, 0, 200, 200, 200, 128};
    const uint8_t source[] = {100, 100, 100, 255, 100, 100, 100, 255};
    blend_row(pixels, source, 2, (struct blend){BLEND_MULTIPLY, 255});
    assert_near(pixels, (uint8_t[]){100, 100, 100, 255, 89, 89, 89, 255}, sizeof pixels);
}

static void test_vivid_light_keeps_black_and_white(void **state)
{
    (void)state;
    uint8_t pixel[] = {255, 0, 0, 255};
    blend_row(pixel, (uint8_t[]){0, 255, 0, 255}, 1, (struct blend){BLEND_VIVID_LIGHT, 255});
    assert_memory_equal(pixel, ((uint8_t[]){0, 255, 0, 255}), sizeof pixel);
}

static void test_translucent_pixels_are_rounded_to_the_nearest_level(void **state)
{
    (void)state;
    for (int cover = 1; cover <= 255; cover += 2) {
        for (int alpha = 1; alpha <= 255; alpha += 2) {
            uint8_t pixel[] = {255, 10, 10, cover};
            blend_row(pixel, (uint8_t[]){255, 240, 0, alpha}, 1, (struct blend){BLEND_NORMAL, 255});
            double above = alpha, below = cover * (1 - above / 255);
            assert_int_equal(pixel[0], 255);
            assert_true(fabs(pixel[1] - (240 * above + 10 * below) / (above + below)) < 0.501);
            assert_true(fabs(pixel[3] - (above + below)) < 0.501);
        }
    }
}

UNIT_MAIN(cmocka_unit_test(test_every_mode_follows_its_formula),
          cmocka_unit_test(test_vivid_light_keeps_black_and_white),
          cmocka_unit_test(test_translucent_pixels_are_rounded_to_the_nearest_level),
          cmocka_unit_test(test_a_mode_fades_with_what_is_under_it))
