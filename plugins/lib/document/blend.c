#include "lib/document/blend.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "lib/base/pixel.h"

enum {
    HALF = 128,
    FULL = 255
};

/* Modes that take one channel at a time ------------------------------------------------------- */

static int quotient(int top, int bottom)
{
    if (top == 0)
        return 0;
    return top >= bottom ? FULL : (top * FULL + bottom / 2) / bottom;
}

static int soft_light(int backdrop, int source)
{
    double below = backdrop / (double)FULL, above = source / (double)FULL;
    double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : sqrt(below);
    double reach = above <= 0.5 ? below * (1 - below) : lifted - below;
    return (int)lround((below + (2 * above - 1) * reach) * FULL);
}

static int mix_level(enum blend_mode mode, int backdrop, int source);

/* The "light" modes darken with the source's lower half and lighten with its upper half. */
static int either(enum blend_mode darker, enum blend_mode lighter, int backdrop, int source)
{
    return source < HALF ? mix_level(darker, backdrop, 2 * source)
                         : mix_level(lighter, backdrop, 2 * source - FULL);
}

static int mix_level(enum blend_mode mode, int backdrop, int source)
{
    switch (mode) {
    case BLEND_MULTIPLY:
        return blend_product(backdrop, source);
    case BLEND_SCREEN:
        return backdrop + source - blend_product(backdrop, source);
    case BLEND_OVERLAY:
        return either(BLEND_MULTIPLY, BLEND_SCREEN, source, backdrop);
    case BLEND_DARKEN:
        return MIN(backdrop, source);
    case BLEND_LIGHTEN:
        return MAX(backdrop, source);
    case BLEND_COLOUR_DODGE:
        return quotient(backdrop, FULL - source);
    case BLEND_COLOUR_BURN:
        return FULL - quotient(FULL - backdrop, source);
    case BLEND_HARD_LIGHT:
        return either(BLEND_MULTIPLY, BLEND_SCREEN, backdrop, source);
    case BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case BLEND_DIFFERENCE:
        return abs(backdrop - source);
    case BLEND_EXCLUSION:
        return backdrop + source - 2 * blend_product(backdrop, source);
    case BLEND_ADDITION:
        return MIN(backdrop + source, FULL);
    case BLEND_SUBTRACT:
        return MAX(backdrop - source, 0);
    case BLEND_DIVIDE:
        return quotient(backdrop, source);
    case BLEND_LINEAR_BURN:
        return MAX(backdrop + source - FULL, 0);
    case BLEND_LINEAR_LIGHT:
        return either(BLEND_LINEAR_BURN, BLEND_ADDITION, backdrop, source);
    case BLEND_VIVID_LIGHT: /* unlike burn and dodge, it lets the source's extremes win */
        if (source == 0 || source == FULL)
            return source;
        return either(BLEND_COLOUR_BURN, BLEND_COLOUR_DODGE, backdrop, source);
    case BLEND_PIN_LIGHT:
        return either(BLEND_DARKEN, BLEND_LIGHTEN, backdrop, source);
    default:
        return source;
    }
}

/* Modes that take the whole colour ------------------------------------------------------------ */

struct colour {
    double level[COLOURS]; /* from 0 to 1 */
};

static struct colour colour_of(const uint8_t *pixel)
{
    return (struct colour){
        {pixel[RED] / (double)FULL, pixel[GREEN] / (double)FULL, pixel[BLUE] / (double)FULL}};
}

static double lowest(struct colour colour)
{
    return fmin(colour.level[RED], fmin(colour.level[GREEN], colour.level[BLUE]));
}

static double highest(struct colour colour)
{
    return fmax(colour.level[RED], fmax(colour.level[GREEN], colour.level[BLUE]));
}

static double luminosity(struct colour colour)
{
    return 0.3 * colour.level[RED] + 0.59 * colour.level[GREEN] + 0.11 * colour.level[BLUE];
}

static struct colour with_luminosity_of(struct colour colour, struct colour model)
{
    double wanted = luminosity(model), shift = wanted - luminosity(colour);
    double low = lowest(colour) + shift, high = highest(colour) + shift;
    double fade = 1; /* towards grey, until every channel is in range */
    if (low < 0)
        fade = wanted / (wanted - low);
    else if (high > 1 && high > wanted)
        fade = (1 - wanted) / (high - wanted);
    for (int i = 0; i < COLOURS; i++)
        colour.level[i] = wanted + (colour.level[i] + shift - wanted) * fade;
    return colour;
}

static struct colour with_saturation_of(struct colour colour, struct colour model, bool as_aseprite)
{
    const double *level = colour.level;
    double low = lowest(colour), range = highest(colour) - low;
    double gain = range > 0 ? (highest(model) - lowest(model)) / range : 0;
    struct colour result;
    for (int i = 0; i < COLOURS; i++)
        result.level[i] = (level[i] - low) * gain;

    /* Aseprite passes over the first of two neighbouring channels that tie for lowest. */
    for (int i = RED; as_aseprite && i < BLUE; i++) {
        if (level[i] == low && level[i + 1] == low) {
            result.level[i] = low;
            break;
        }
    }
    return result;
}

static struct colour mix_colour(struct blend blend, struct colour backdrop, struct colour source)
{
    switch (blend.mode) {
    case BLEND_HUE:
        return with_luminosity_of(with_saturation_of(source, backdrop, blend.as_aseprite),
                                  backdrop);
    case BLEND_SATURATION:
        return with_luminosity_of(with_saturation_of(backdrop, source, blend.as_aseprite),
                                  backdrop);
    case BLEND_COLOUR:
        return with_luminosity_of(source, backdrop);
    default:
        return with_luminosity_of(backdrop, source);
    }
}

/* Compositing --------------------------------------------------------------------------------- */

static void mix(struct blend blend, const uint8_t *backdrop, const uint8_t *source, int *mixed)
{
    if (blend.mode < BLEND_HUE || blend.mode > BLEND_LUMINOSITY) {
        for (int i = 0; i < COLOURS; i++)
            mixed[i] = mix_level(blend.mode, backdrop[i], source[i]);
        return;
    }
    struct colour colour = mix_colour(blend, colour_of(backdrop), colour_of(source));
    double rounding = blend.as_aseprite ? 0 : 0.5;
    for (int i = 0; i < COLOURS; i++)
        mixed[i] = (int)(colour.level[i] * FULL + rounding);
}

/* Both pixels show. Each is weighed by the area that it has alone, and their mix by the area that
 * they share. Rounding only once keeps a deep stack of layers true. */
static void compose(uint8_t *backdrop, const uint8_t *source, const int *mixed, int alpha)
{
    int cover = backdrop[ALPHA];
    int above = alpha * (FULL - cover), shared = alpha * cover, below = (FULL - alpha) * cover;
    int total = above + shared + below;
    for (int i = 0; i < COLOURS; i++) {
        int sum = source[i] * above + mixed[i] * shared + backdrop[i] * below;
        backdrop[i] = (uint8_t)((sum + total / 2) / total);
    }
    backdrop[ALPHA] = (uint8_t)((total + FULL / 2) / FULL);
}

/* The same with Aseprite's rounding, so that its exports are matched exactly. */
static void compose_as_aseprite(uint8_t *backdrop, const uint8_t *source, const int *mixed,
                                int alpha)
{
    int cover = backdrop[ALPHA], total = alpha + cover - blend_product(alpha, cover);
    for (int i = 0; i < COLOURS; i++) {
        int level = backdrop[i] + (source[i] - backdrop[i]) * alpha / total;
        int in_mode = backdrop[i] + (mixed[i] - backdrop[i]) * alpha / total;
        level += blend_product(in_mode - level, cover);
        level += blend_product(in_mode - level, blend_product(cover, alpha));
        backdrop[i] = (uint8_t)level;
    }
    backdrop[ALPHA] = (uint8_t)total;
}

static void add(uint8_t *backdrop, const uint8_t *source, int alpha)
{
    int cover = backdrop[ALPHA], total = MIN(cover + alpha, FULL);
    for (int i = 0; i < COLOURS; i++) {
        int level = (source[i] * alpha + backdrop[i] * cover + total / 2) / total;
        backdrop[i] = (uint8_t)MIN(level, FULL);
    }
    backdrop[ALPHA] = (uint8_t)total;
}

void blend_row(uint8_t *backdrop, const uint8_t *source, size_t count, struct blend blend)
{
    for (; count > 0; count--, backdrop += RM_PIXEL_BYTES, source += RM_PIXEL_BYTES) {
        int alpha = blend_product(source[ALPHA], blend.opacity);
        if (alpha == 0)
            continue;
        if (backdrop[ALPHA] == 0 || (alpha == FULL && blend.mode == BLEND_NORMAL)) {
            memcpy(backdrop, source, COLOURS);
            backdrop[ALPHA] = (uint8_t)alpha;
            continue;
        }
        if (blend.mode == BLEND_PLUS) {
            add(backdrop, source, alpha);
            continue;
        }
        int mixed[COLOURS] = {source[RED], source[GREEN], source[BLUE]};
        if (blend.mode != BLEND_NORMAL)
            mix(blend, backdrop, source, mixed);
        if (blend.as_aseprite)
            compose_as_aseprite(backdrop, source, mixed, alpha);
        else
            compose(backdrop, source, mixed, alpha);
    }
}

void blend_image(rm_image *canvas, const rm_image *source, int64_t x, int64_t y, struct blend blend)
{
    int64_t left = MAX(x, 0), right = MIN(x + source->width, canvas->width);
    int64_t top = MAX(y, 0), bottom = MIN(y + source->height, canvas->height);
    for (int64_t row = top; row < bottom && left < right; row++) {
        int64_t to = row * canvas->width + left, from = (row - y) * source->width + (left - x);
        blend_row(canvas->pixels + to * RM_PIXEL_BYTES, source->pixels + from * RM_PIXEL_BYTES,
                  (size_t)(right - left), blend);
    }
}
