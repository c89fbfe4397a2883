/* Makes a background transparent. A colour that the figure may use too, such as white, is cleared
 * from the border inwards. A pocket of it inside the figure is cleared only if it is bounded as
 * the figure is: the gap under an arm has the outline all round it, and the white of an eye has
 * not. */
#include "sheet.h"

#define OUTLINED_SHARE 0.9  /* of a pocket's rim */
#define RARE_SHARE 0.002    /* of the outline: a shade with less is no part of it */
#define CHECKERED_SHARE 0.2 /* of a pocket is in each colour of a checkerboard */
#define PLAIN_SHARE 0.65    /* of a pocket is the very colour of the background */

enum {
    SIDES = 4,
    WIDEST_RULE = 8,
    SEAM_REACH = 2,
    SOFT_RIM_DEPTH = 3,
    SMALLEST_SOFT_POCKET = 12 /* pixels */
};

enum state {
    FIGURE,
    MATCHING,
    REACHED
};

struct background {
    uint8_t colour[COLOURS], other[COLOURS];
    int tolerance;
    bool is_soft;
    int64_t flat_limit; /* the most pixels of one colour that it can show together */
};

struct flood {
    const rm_image *image;
    uint8_t *states;
    int *queue, count; /* the places of the region last flooded */
    int rim_depth;
};

static void read_colour(rm_call *call, rm_value given, uint8_t *colour)
{
    for (int channel = 0; channel < COLOURS; channel++)
        colour[channel] =
            (uint8_t)rm_integer_in(call, rm_item(given, channel), 0, OPAQUE, "colour");
}

static bool matches(const struct background *background, const uint8_t *pixel)
{
    return pixel[ALPHA] == 0 ||
           sheet_distance(pixel, background->colour) <= background->tolerance ||
           sheet_distance(pixel, background->other) <= background->tolerance;
}

/* The squares of a checkerboard blur into each other where they meet. */
static bool is_on_seam(const struct background *background, const rm_image *image, int x, int y)
{
    const uint8_t *pixel = images_at(image, x, y);
    int apart = sheet_distance(background->colour, background->other);
    int detour = sheet_distance(pixel, background->colour) +
                 sheet_distance(pixel, background->other) - apart;
    if (apart == 0 || detour > 2 * background->tolerance)
        return false;
    bool has_first = false, has_other = false;
    for (int down = y - SEAM_REACH; down <= y + SEAM_REACH; down++) {
        for (int across = x - SEAM_REACH; across <= x + SEAM_REACH; across++) {
            if (!sheet_holds(image, across, down))
                continue;
            const uint8_t *near = images_at(image, across, down);
            has_first |= sheet_distance(near, background->colour) <= background->tolerance;
            has_other |= sheet_distance(near, background->other) <= background->tolerance;
        }
    }
    return has_first && has_other;
}

static uint8_t *pixel_at(const rm_image *image, int place)
{
    return image->pixels + (size_t)place * RM_PIXEL_BYTES;
}

/* The place on one side of another, or -1. */
static int beside(const rm_image *image, int place, int side)
{
    static const int ACROSS[SIDES] = {-1, 1, 0, 0}, DOWN[SIDES] = {0, 0, -1, 1};
    int x = place % image->width + ACROSS[side], y = place / image->width + DOWN[side];
    return sheet_holds(image, x, y) ? y * image->width + x : -1;
}

static void reach(struct flood *flood, int place)
{
    if (place >= 0 && flood->states[place] == MATCHING) {
        flood->states[place] = REACHED;
        flood->queue[flood->count++] = place;
    }
}

static void spread(struct flood *flood)
{
    for (int next = 0; next < flood->count; next++)
        for (int side = 0; side < SIDES; side++)
            reach(flood, beside(flood->image, flood->queue[next], side));
}

/* The shade of the figure on one side of a place in the region, or -1. A soft edge shows its own
 * colour only a little way in. */
static int rim_shade(const struct flood *flood, int index, int side)
{
    const uint8_t *behind = pixel_at(flood->image, flood->queue[index]), *rim = NULL;
    int place = beside(flood->image, flood->queue[index], side);
    for (int depth = 0; depth < flood->rim_depth && place >= 0 && flood->states[place] == FIGURE;
         depth++) {
        const uint8_t *pixel = pixel_at(flood->image, place);
        if (!rim || sheet_distance(pixel, behind) > sheet_distance(rim, behind))
            rim = pixel;
        place = beside(flood->image, place, side);
    }
    return rim ? sheet_shade(rim) : -1;
}

static bool *outline_shades(rm_call *call, const struct flood *outside)
{
    int *counts = rm_alloc(call, SHADE_COUNT, sizeof *counts), length = 0;
    for (int i = 0; i < outside->count; i++) {
        for (int side = 0; side < SIDES; side++) {
            int shade = rim_shade(outside, i, side);
            if (shade >= 0) {
                counts[shade]++;
                length++;
            }
        }
    }
    bool *is_outline = rm_alloc(call, SHADE_COUNT, sizeof *is_outline);
    for (int shade = 0; shade < SHADE_COUNT; shade++)
        is_outline[shade] = counts[shade] > length * RARE_SHARE;
    return is_outline;
}

static bool is_outlined(const struct flood *pocket, const bool *is_outline)
{
    int length = 0, outlined = 0;
    for (int i = 0; i < pocket->count; i++) {
        for (int side = 0; side < SIDES; side++) {
            int shade = rim_shade(pocket, i, side);
            length += shade >= 0;
            outlined += shade >= 0 && is_outline[shade];
        }
    }
    return outlined >= length * OUTLINED_SHARE;
}

static bool is_background(const struct flood *pocket, const struct background *background,
                          const bool *is_outline)
{
    int of_first = 0, of_other = 0, within = background->tolerance / 2;
    for (int i = 0; i < pocket->count; i++) {
        const uint8_t *pixel = pixel_at(pocket->image, pocket->queue[i]);
        if (sheet_distance(pixel, background->colour) <= within)
            of_first++;
        else if (sheet_distance(pixel, background->other) <= within)
            of_other++;
    }
    bool is_plain = of_first + of_other >= pocket->count * PLAIN_SHARE;
    bool is_checkered = MIN(of_first, of_other) >= pocket->count * CHECKERED_SHARE;
    bool is_glint = background->is_soft && pocket->count < SMALLEST_SOFT_POCKET;
    bool may_be_flat = pocket->count <= background->flat_limit;
    return is_plain && !is_glint &&
           (is_checkered || (may_be_flat && is_outlined(pocket, is_outline)));
}

/* Or from just inside it, where a line is ruled round the image. */
static void flood_from_border(struct flood *flood)
{
    int width = flood->image->width, height = flood->image->height;
    int deepest = MIN(WIDEST_RULE, (MIN(width, height) - 1) / 2);
    for (int inset = 0; inset <= deepest && flood->count == 0; inset++) {
        for (int x = inset; x < width - inset; x++) {
            reach(flood, inset * width + x);
            reach(flood, (height - 1 - inset) * width + x);
        }
        for (int y = inset; y < height - inset; y++) {
            reach(flood, y * width + inset);
            reach(flood, y * width + width - 1 - inset);
        }
    }
    spread(flood);
}

static void clear_region(const struct flood *flood, const rm_image *result)
{
    for (int i = 0; i < flood->count; i++)
        memset(pixel_at(result, flood->queue[i]), 0, RM_PIXEL_BYTES);
}

static void clear_around_figure(rm_call *call, const rm_image *image,
                                const struct background *background, const rm_image *result)
{
    int count = image->width * image->height;
    struct flood flood = {image, rm_alloc(call, count, 1), rm_alloc(call, count, sizeof(int))};
    flood.rim_depth = background->is_soft ? SOFT_RIM_DEPTH : 1;
    for (int y = 0, place = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, place++) {
            if (matches(background, pixel_at(image, place)) || is_on_seam(background, image, x, y))
                flood.states[place] = MATCHING;
        }
    }
    flood_from_border(&flood);
    clear_region(&flood, result);
    const bool *is_outline = outline_shades(call, &flood);
    for (int place = 0; place < count; place++) {
        if (flood.states[place] != MATCHING)
            continue;
        flood.count = 0;
        reach(&flood, place);
        spread(&flood);
        if (is_background(&flood, background, is_outline))
            clear_region(&flood, result);
    }
}

/* The area of one square of a checkerboard, going by the top row; of a flat colour, everything. */
static int64_t square_area(const rm_image *image, const struct background *background)
{
    int squares = 0;
    const uint8_t *wanted = background->colour;
    for (int x = 0; x < image->width; x++) {
        if (sheet_distance(images_at(image, x, 0), wanted) <= background->tolerance) {
            squares++;
            wanted = wanted == background->colour ? background->other : background->colour;
        }
    }
    int64_t side = image->width / MAX(squares, 1);
    return sheet_distance(background->colour, background->other) > 0 ? side * side : INT64_MAX;
}

rm_value sheet_clear(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image;
    rm_value options = arguments[1], other = rm_get(options, "other");
    struct background background = {
        .tolerance = rm_integer_in(call, rm_get(options, "tolerance"), 0, OPAQUE, "tolerance"),
        .is_soft = rm_get(options, "soft").boolean};
    read_colour(call, rm_get(options, "colour"), background.colour);
    read_colour(call, other.type == RM_NIL ? rm_get(options, "colour") : other, background.other);
    background.flat_limit = square_area(image, &background);

    rm_value result =
        images_crop(call, image, (struct image_box){0, 0, image->width, image->height});
    if (rm_get(options, "everywhere").boolean) {
        for (int place = 0; place < image->width * image->height; place++)
            if (matches(&background, pixel_at(image, place)))
                memset(pixel_at(result.image, place), 0, RM_PIXEL_BYTES);
    } else {
        clear_around_figure(call, image, &background, result.image);
    }
    if (background.is_soft)
        sheet_unmix_edges(call, result.image, image, background.tolerance);
    return result;
}
