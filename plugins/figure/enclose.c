/* Turns ink into a figure: the lines, and all that they enclose, though they have gaps. */
#include "figure.h"

#include <math.h>

/* Half the width of a gap that is closed, as shares of the picture's longer side. The first is
 * closed everywhere, and the others only where a far wider space lies behind them. */
static const float GAPS[] = {0.005F, 0.01F, 0.02F, 0.032F};
#define ROOM_BEHIND_GAP 3.0F

#define BLUR_REACH 2
#define BLUR_SHARE 0.3F /* of the contrast of the line beside it */

#define CROPPED_SHARE 0.1F /* of a side: so short a stretch between lines is inside the figure */
#define TABLE_SHARE 0.7F   /* of the shorter side: ink along so much of the frame is no drawing */
#define FIRM_FACTOR 2      /* a stain has no pixel with so many times the least contrast */

static void drop_stains_and_table(const struct masks *masks, const rm_image *contrasts, int least,
                                  bool *ink)
{
    struct regions marks = masks_regions(masks, ink, true);
    bool *is_firm = rm_alloc(masks->call, marks.count, sizeof *is_firm);
    for (int place = 0; place < masks->count; place++)
        is_firm[marks.labels[place]] |=
            masks_pixel(contrasts, place)[ALPHA] >= MIN(least * FIRM_FACTOR, SOLID);
    float table = TABLE_SHARE * (float)MIN(contrasts->width, contrasts->height);
    for (int place = 0; place < masks->count; place++) {
        int label = marks.labels[place];
        ink[place] = label && is_firm[label] && (float)marks.list[label].on_frame < table;
    }
}

/* Draws a line along one side of the frame where it cuts through the figure. Gives the number of
 * lines that cross that side. */
static int seal_side(bool *ink, int step, int length)
{
    int crossings = 0;
    for (int at = 0, last = -1; at < length; at++) {
        if (!ink[(ptrdiff_t)at * step])
            continue;
        crossings += last < 0 || at - last > 2;
        if (last >= 0 && (float)(at - last) < CROPPED_SHARE * (float)length)
            for (int between = last; between < at; between++)
                ink[(ptrdiff_t)between * step] = true;
        last = at;
    }
    return crossings;
}

static int seal_frame(const rm_image *image, bool *ink)
{
    int width = image->width, height = image->height;
    return seal_side(ink, 1, width) + seal_side(ink + image_index(image, 0, height - 1), 1, width) +
           seal_side(ink, width, height) + seal_side(ink + width - 1, width, height);
}

/* Adds each space that a ball of this radius cannot roll into from the frame, if it has the room.
 */
static void fill_behind_gaps(const struct masks *masks, bool *figure, bool *scratch, float radius,
                             float room)
{
    const float *clearance = masks_distances(masks, figure, true);
    for (int place = 0; place < masks->count; place++)
        scratch[place] = clearance[place] <= radius;
    struct regions spaces = masks_regions(masks, scratch, false);
    bool *is_inside = rm_alloc(masks->call, spaces.count, sizeof *is_inside);
    for (int place = 0; place < masks->count; place++)
        if (!scratch[place] && clearance[place] >= room)
            is_inside[spaces.labels[place]] = spaces.list[spaces.labels[place]].on_frame == 0;
    bool has_any = false;
    for (int place = 0; place < masks->count; place++) {
        scratch[place] = is_inside[spaces.labels[place]];
        has_any |= scratch[place];
    }
    if (!has_any)
        return;
    const float *reach = masks_distances(masks, scratch, true);
    for (int place = 0; place < masks->count; place++)
        figure[place] |= reach[place] <= radius + 1;
}

/* Leaves out only what a ball of this radius can touch, rolling in from the frame. */
static void close_outline(const struct masks *masks, bool *figure, bool *scratch, float radius)
{
    const float *clearance = masks_distances(masks, figure, true);
    for (int place = 0; place < masks->count; place++)
        scratch[place] = clearance[place] <= radius;
    struct regions spaces = masks_regions(masks, scratch, false);
    for (int place = 0; place < masks->count; place++)
        scratch[place] = spaces.list[spaces.labels[place]].on_frame > 0;
    const float *reach = masks_distances(masks, scratch, true);
    for (int place = 0; place < masks->count; place++)
        figure[place] |= reach[place] > radius + 1;
}

/* False just inside a thin outline, where the ink is further out. */
static bool rises_inwards(const rm_image *contrasts, const float *depths, int x, int y)
{
    for (int way = 0; way < NEIGHBOURS; way++) {
        int across = x + AROUND[way].x, down = y + AROUND[way].y;
        bool is_outer =
            image_holds(contrasts, across, down) && depths[image_index(contrasts, across, down)] <=
                                                        depths[image_index(contrasts, x, y)] - 1;
        if (is_outer && image_alpha(contrasts, across, down) > 2 * image_alpha(contrasts, x, y) + 1)
            return false;
    }
    return true;
}

/* Blur spreads a line onto the paper, which would be a pale rim on a game's dark background. */
static void peel_blur(const struct masks *masks, const rm_image *contrasts, bool *figure)
{
    const float *depths = masks_distances(masks, figure, false);
    for (int place = 0; place < masks->count; place++) {
        if (!figure[place] || depths[place] > BLUR_REACH)
            continue;
        int x = place % contrasts->width, y = place / contrasts->width, most = 0;
        for (int way = 0; way < NEIGHBOURS; way++)
            for (int step = 1; step <= BLUR_REACH; step++)
                most = MAX(most, image_alpha(contrasts, x + step * AROUND[way].x,
                                             y + step * AROUND[way].y));
        bool is_blur = (float)image_alpha(contrasts, x, y) < BLUR_SHARE * (float)most;
        figure[place] = !is_blur || !rises_inwards(contrasts, depths, x, y);
    }
}

rm_value figure_enclose(rm_call *call, const rm_value *arguments)
{
    const rm_image *image = arguments[0].image, *contrasts = arguments[1].image;
    int least = rm_integer_in(call, arguments[2], 1, OPAQUE, "contrast");
    if (contrasts->width != image->width || contrasts->height != image->height)
        rm_fail(call, "the ink is not of the picture's size");
    struct masks masks = masks_for(call, image);
    bool *figure = masks_new(&masks), *scratch = masks_new(&masks);
    for (int place = 0; place < masks.count; place++)
        figure[place] = masks_pixel(contrasts, place)[ALPHA] >= least;
    drop_stains_and_table(&masks, contrasts, least, figure);
    int crossings = seal_frame(image, figure);

    float side = (float)MAX(image->width, image->height);
    close_outline(&masks, figure, scratch, fmaxf(GAPS[0] * side, 1));
    for (size_t i = 1; i < sizeof GAPS / sizeof *GAPS; i++)
        fill_behind_gaps(&masks, figure, scratch, GAPS[i] * side, ROOM_BEHIND_GAP * GAPS[i] * side);
    close_outline(&masks, figure, scratch, fmaxf(GAPS[0] * side, 1));

    peel_blur(&masks, contrasts, figure);

    rm_value cleared = masks_copy_image(&masks), result = rm_new_table(call);
    for (int place = 0; place < masks.count; place++)
        if (!figure[place])
            memset(masks_pixel(cleared.image, place), 0, RM_PIXEL_BYTES);
    rm_set(call, result, "image", cleared);
    rm_set(call, result, "crossings", rm_number(crossings));
    return result;
}
