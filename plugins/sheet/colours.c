/* Finds the colours that fill most of an opaque image and of its border, and measures each. */
#include "lib/base/numbers.h"
#include "sheet.h"

enum {
    OF_BORDER = 2, /* colours taken for how much of the border they fill */
    IN_ALL = 4,    /* with those taken for how much of the image */
    NEAR = 24,     /* levels within which a pixel counts as of a colour */
    FAINT = 64,    /* and within which an edge pixel is mostly of it */
    TWIN = 2,      /* and within which no eye tells two colours apart */
    MIX_ERROR = 3,
    MOST_DRAWN_COLOURS = 4, /* that an artist puts near a background's */
    OPACITY_STRIDE = 7
};

#define CLEAR_LIMIT 0.05  /* an image with more transparency than this has no background */
#define NOISE_SHARE 0.9   /* of a colour's pixels are within its noise */
#define DITHER_SHARE 0.25 /* of the pixels near a colour stand alone in it */

struct shade {
    int count, on_border;
    int votes; /* for `colour`, which ends as the majority's if there is one */
    uint8_t colour[COLOURS];
};

static bool is_opaque(const rm_image *image)
{
    size_t count = (size_t)image->width * image->height, clear = 0;
    size_t allowed = (size_t)((double)count * CLEAR_LIMIT / OPACITY_STRIDE);
    for (size_t i = 0; i < count && clear <= allowed; i += OPACITY_STRIDE)
        clear += image->pixels[i * RM_PIXEL_BYTES + ALPHA] < OPAQUE;
    return clear <= allowed;
}

static bool is_on_border(const rm_image *image, int x, int y)
{
    return x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
}

static struct shade *count_shades(rm_call *call, const rm_image *image)
{
    struct shade *shades = rm_alloc(call, SHADE_COUNT, sizeof *shades);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            if (pixel[ALPHA] < OPAQUE)
                continue;
            struct shade *shade = &shades[sheet_shade(pixel)];
            shade->count++;
            shade->on_border += is_on_border(image, x, y);
            if (shade->votes == 0)
                memcpy(shade->colour, pixel, COLOURS);
            shade->votes += memcmp(shade->colour, pixel, COLOURS) == 0 ? 1 : -1;
        }
    }
    return shades;
}

/* The commonest shade. It is struck off, with those near it. */
static struct shade take_commonest(struct shade *shades, bool of_border)
{
    struct shade best = {0};
    for (int i = 0; i < SHADE_COUNT; i++)
        if (of_border ? shades[i].on_border > best.on_border : shades[i].count > best.count)
            best = shades[i];
    for (int i = 0; best.count > 0 && i < SHADE_COUNT; i++)
        if (sheet_distance(shades[i].colour, best.colour) <= NEAR)
            shades[i] = (struct shade){0};
    return best;
}

/* Whether the colours near a background's are the figure's, as black is beside a key of 1, 1, 1.
 * Noise comes in many colours, and dither in lone pixels. */
static bool is_exact(const rm_image *image, const uint8_t *colour)
{
    const uint8_t *seen[MOST_DRAWN_COLOURS];
    int colours = 0, near = 0, lone = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 1; x < image->width - 1; x++) {
            const uint8_t *pixel = images_at(image, x, y);
            int distance = sheet_distance(pixel, colour), place = 0;
            if (distance == 0 || distance > NEAR)
                continue;
            while (place < colours && sheet_distance(seen[place], pixel) > 0)
                place++;
            if (place == MOST_DRAWN_COLOURS)
                return false;
            seen[place] = pixel;
            colours = MAX(colours, place + 1);
            near++;
            lone += sheet_distance(images_at(image, x - 1, y), colour) == 0 &&
                    sheet_distance(images_at(image, x + 1, y), colour) == 0;
        }
    }
    return lone <= near * DITHER_SHARE;
}

static int measure_spread(rm_call *call, const rm_image *image, const uint8_t *colour,
                          rm_value result)
{
    int at_distance[NEAR + 1] = {0}, near = 0, border = 0, near_on_border = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int distance = sheet_distance(images_at(image, x, y), colour);
            border += is_on_border(image, x, y);
            if (distance <= NEAR) {
                at_distance[distance]++;
                near++;
                near_on_border += is_on_border(image, x, y);
            }
        }
    }
    int noise = 0;
    for (int within = at_distance[0]; within < near * NOISE_SHARE; within += at_distance[noise])
        noise++;
    bool has_figure = near < image->width * image->height;
    bool is_drawn = noise > 0 && has_figure && is_exact(image, colour);
    rm_set(call, result, "has_twin", rm_boolean(is_drawn && noise <= TWIN));
    noise = is_drawn ? 0 : noise;
    rm_set(call, result, "share", rm_number((double)near / image->width / image->height));
    rm_set(call, result, "border", rm_number((double)near_on_border / MAX(border, 1)));
    rm_set(call, result, "noise", rm_number(noise));
    return noise;
}

/* Whether a pixel on an edge is mostly of the background, or a mix of that and the next one in. */
static bool is_faint(const uint8_t *colour, const uint8_t *edge, const uint8_t *inner)
{
    int outwards = sheet_distance(edge, colour), whole = sheet_distance(inner, colour);
    if (outwards <= FAINT)
        return true;
    bool is_mix = outwards + NEAR < whole;
    for (int channel = 0; is_mix && channel < COLOURS; channel++) {
        int mixed = colour[channel] + (inner[channel] - colour[channel]) * outwards / whole;
        is_mix = abs(edge[channel] - mixed) <= MIX_ERROR;
    }
    return is_mix;
}

/* A soft edge fades into the background through many colours; a hard one has few or none. */
static void measure_edges(rm_call *call, const rm_image *image, const uint8_t *colour, int noise,
                          rm_value result)
{
    enum {
        SEEN_COUNT = 4093 /* a prime */
    };
    bool seen[SEEN_COUNT] = {0};
    int edges = 0, ringing = 0, faint = 0, faint_colours = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 2; x < image->width - 1; x++) {
            const uint8_t *left = images_at(image, x - 1, y), *right = images_at(image, x, y);
            bool is_left_behind = sheet_distance(left, colour) <= noise;
            if (is_left_behind == (sheet_distance(right, colour) <= noise))
                continue;
            const uint8_t *edge = is_left_behind ? right : left;
            edges++;
            ringing += sheet_distance(edge, colour) <= NEAR;
            if (is_faint(colour, edge, images_at(image, is_left_behind ? x + 1 : x - 2, y))) {
                bool *is_seen =
                    &seen[(edge[RED] << 16 | edge[GREEN] << 8 | edge[BLUE]) % SEEN_COUNT];
                faint++;
                faint_colours += !*is_seen;
                *is_seen = true;
            }
        }
    }
    rm_set(call, result, "ringing", rm_number((double)ringing / MAX(edges, 1)));
    rm_set(call, result, "faint", rm_number((double)faint / MAX(edges, 1)));
    rm_set(call, result, "faint_colours", rm_number(faint_colours));
}

rm_value sheet_colours(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    rm_value list = rm_new_table(call);
    if (!is_opaque(image))
        return list;
    struct shade *shades = count_shades(call, image);
    for (int i = 0; i < IN_ALL; i++) {
        struct shade shade = take_commonest(shades, i < OF_BORDER);
        if (shade.count == 0)
            continue;
        int levels[COLOURS] = {shade.colour[RED], shade.colour[GREEN], shade.colour[BLUE]};
        rm_value result = rm_new_table(call);
        rm_set(call, result, "colour", numbers_list_of_ints(call, levels, COLOURS));
        int noise = measure_spread(call, image, shade.colour, result);
        measure_edges(call, image, shade.colour, noise, result);
        rm_push(call, list, result);
    }
    return list;
}
