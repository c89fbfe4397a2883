/* Palette swaps and team colours. A shade of a colour is that colour mixed with black and white, so
 * it has the same hue: swapping its share of the colour keeps the lighting and the soft edges. */
#include <math.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "steps.h"

enum {
    WHITE = 0xFFFFFF,
    BYTE_BITS = 8,
    MOST_SWAPS = 4096
};

/* Cosines of the angle between two hues: 9 degrees apart they are one, and at 14 they are two. */
#define SAME_HUE 0.9877F
#define OTHER_HUE 0.9703F

/* Shares of a colour's saturation: a highlight keeps the first, and off-white has only the second.
 */
#define HIGHLIGHT 0.4F
#define OFF_WHITE 0.2F

/* A colour that is nearer than this to grey, in levels, has no hue to go by. */
#define LEAST_CHROMA 12.0F

typedef float colour __attribute__((vector_size(16)));

struct swap {
    colour from, to;
    colour chroma; /* `from`, less its grey */
    float length;  /* of that */
};

struct palette {
    struct swap *swaps;
    size_t count;
    bool shades;
};

static float dot(colour one, colour other)
{
    return one[RED] * other[RED] + one[GREEN] * other[GREEN] + one[BLUE] * other[BLUE];
}

static colour chroma_of(colour whole)
{
    return whole - (whole[RED] + whole[GREEN] + whole[BLUE]) / COLOURS;
}

static colour read_colour(rm_call *call, rm_value number)
{
    int code = rm_integer_in(call, number, 0, WHITE, "a colour");
    return (colour){(uint8_t)(code >> 2 * BYTE_BITS), (uint8_t)(code >> BYTE_BITS), (uint8_t)code};
}

static struct palette read_palette(rm_call *call, rm_value options)
{
    rm_value swaps = rm_get(options, "swaps");
    struct palette palette = {NULL, rm_count(swaps), rm_get(options, "shades").boolean};
    if (palette.count > MOST_SWAPS)
        rm_fail(call, "a palette is past the limit of %d colours; remove some", MOST_SWAPS);
    palette.swaps = rm_alloc(call, palette.count, sizeof *palette.swaps);
    for (size_t i = 0; i < palette.count; i++) {
        struct swap *swap = &palette.swaps[i];
        swap->from = read_colour(call, rm_item(rm_item(swaps, i), 0));
        swap->to = read_colour(call, rm_item(rm_item(swaps, i), 1));
        swap->chroma = chroma_of(swap->from);
        swap->length = sqrtf(dot(swap->chroma, swap->chroma));
    }
    return palette;
}

static float highest(colour levels)
{
    return fmaxf(levels[RED], fmaxf(levels[GREEN], levels[BLUE]));
}

/* 0 up to `from`, and 1 from `to` on. */
static float ramp(float measure, float from, float to)
{
    return fminf(fmaxf((measure - from) / (to - from), 0), 1);
}

/* How much of a swap's colour there is in another. */
static float share_in(const struct swap *swap, colour own)
{
    colour chroma = chroma_of(own);
    float along = dot(chroma, swap->chroma);
    if (swap->length < LEAST_CHROMA || along <= 0)
        return 0;
    float cosine = along / (sqrtf(dot(chroma, chroma)) * swap->length);
    float share = along / (swap->length * swap->length);
    float saturation = share * highest(swap->from) / highest(own);
    return share * ramp(cosine, OTHER_HUE, SAME_HUE) * ramp(saturation, OFF_WHITE, HIGHLIGHT);
}

/* Of the swaps that a colour is a shade of, the nearer has far more say. */
static colour swapped(const struct palette *palette, colour own)
{
    colour change = {0};
    float total = 0;
    for (const struct swap *swap = palette->swaps; swap < palette->swaps + palette->count; swap++) {
        float apart = dot(own - swap->from, own - swap->from);
        if (apart == 0)
            return swap->to;
        float share = palette->shades ? share_in(swap, own) : 0;
        float say = share / (apart * apart);
        change += (swap->to - swap->from) * (share * say);
        total += say;
    }
    return total > 0 ? own + change / total : own;
}

static void store(uint8_t *pixel, colour levels)
{
    for (int channel = 0; channel < COLOURS; channel++)
        pixel[channel] = (uint8_t)(fminf(fmaxf(levels[channel], 0), UINT8_MAX) + 0.5F);
}

static colour load(const uint8_t *pixel)
{
    return (colour){pixel[RED], pixel[GREEN], pixel[BLUE]};
}

static float brightness(const uint8_t *pixel)
{
    return highest(load(pixel)) / UINT8_MAX;
}

static void swap_all(const rm_image *image, const struct palette *palette)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = images_at(image, x, y);
            if (pixel[ALPHA] > 0)
                store(pixel, swapped(palette, load(pixel)));
        }
    }
}

static void paint_team(const rm_image *image, const rm_image *mask, colour team)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = images_at(image, x, y);
            colour own = load(pixel);
            float share = pixel[ALPHA] > 0 ? brightness(images_at(mask, x, y)) : 0;
            store(pixel, own + (team * brightness(pixel) - own) * share);
        }
    }
}

rm_value maps_recolour(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    rm_value result =
        images_crop(call, image, (struct image_box){0, 0, image->width, image->height});
    struct palette palette = read_palette(call, arguments[1]);
    swap_all(result.image, &palette);
    rm_value team = rm_get(arguments[1], "team"), mask = rm_get(arguments[1], "mask");
    if (team.type == RM_NIL || mask.type == RM_NIL)
        return result;
    if (mask.image->width != image->width || mask.image->height != image->height)
        rm_fail(call, "the mask is %dx%d; it must be of the image's size, %dx%d", mask.image->width,
                mask.image->height, image->width, image->height);
    paint_team(result.image, mask.image, read_colour(call, team));
    return result;
}
