#include "scan.h"

enum {
    SHINS_PER_HEIGHT = 6,
    ANKLES_PER_HEIGHT = 16,
    SAMPLED_ROWS = 32,
    TOES_PER_HEIGHT = 32, /* what reaches further below the feet line is no toe */
    TIPS_PER_STANCE = 4,
    STRAYS_PER_STANCE = 50
};

static bool is_solid(const rm_image *image, int x, int y, scan_rule rule)
{
    return images_alpha(image, x, y) >= rule.least_alpha;
}

static bool row_is_solid(const rm_image *image, struct image_box box, int y, scan_rule rule)
{
    int count = 0;
    for (int x = box.left; x < box.right && count < rule.least_pixels; x++)
        count += is_solid(image, x, y, rule);
    return count >= rule.least_pixels;
}

static bool hangs_from_row_above(const rm_image *image, struct image_box box, int y, scan_rule rule)
{
    for (int x = box.left; x < box.right; x++) {
        if (is_solid(image, x, y, rule) && is_solid(image, x, y - 1, rule))
            return true;
    }
    return false;
}

scan_lines scan_find_lines(const rm_image *image, struct image_box box, scan_rule rule)
{
    scan_lines lines = {.head = box.top, .feet = box.bottom};
    while (lines.feet > lines.head && !row_is_solid(image, box, lines.feet - 1, rule))
        lines.feet--;
    while (lines.head < lines.feet && !row_is_solid(image, box, lines.head, rule))
        lines.head++;

    int reach = lines.feet + (lines.feet - lines.head) / TOES_PER_HEIGHT;
    lines.sole = lines.feet;
    while (lines.sole < box.bottom && lines.sole < reach &&
           hangs_from_row_above(image, box, lines.sole, rule))
        lines.sole++;
    return lines;
}

/* The mean x of the solid pixels, in a sample of the rows. */
static double middle_of_weight(const rm_image *image, struct image_box box, scan_rule rule,
                               scan_lines lines)
{
    int64_t mass = 0, moment = 0;
    for (int y = lines.head; y < lines.feet; y += 1 + (lines.feet - lines.head) / SAMPLED_ROWS) {
        for (int x = box.left; x < box.right; x++) {
            bool solid = is_solid(image, x, y, rule);
            mass += solid;
            moment += solid ? x : 0;
        }
    }
    return (double)moment / (double)mass;
}

/* The solid pixels of each column, in the lowest rows. */
struct footing {
    int *columns, total;
    scan_stance span;
};

static struct footing footing_of(rm_call *call, const rm_image *image, struct image_box box,
                                 scan_rule rule, scan_lines lines, int parts)
{
    struct footing footing = {
        rm_alloc(call, (size_t)image->width, sizeof(int)), 0, {box.left, box.right}};
    for (int y = lines.feet - 1 - (lines.feet - lines.head) / parts; y < lines.feet; y++) {
        for (int x = box.left; x < box.right; x++) {
            bool solid = is_solid(image, x, y, rule);
            footing.columns[x] += solid;
            footing.total += solid;
        }
    }
    return footing;
}

/* From one end inwards, the first column that is part of a foot. A stray few pixels are not, nor is
 * a little that touches the ground beyond `far`, apart from the rest: a blade or a tail. */
static int edge_of(struct footing footing, int from, int inwards, double far)
{
    int edge = from, passed = 0;
    for (int x = from; (far - x) * inwards > 0 && passed * TIPS_PER_STANCE <= footing.total;
         x += inwards) {
        edge = footing.columns[x] == 0 ? x : edge;
        passed += footing.columns[x];
    }
    for (int spare = footing.total / STRAYS_PER_STANCE; footing.columns[edge] <= spare;
         edge += inwards)
        spare -= footing.columns[edge];
    return edge;
}

static scan_stance span_of(struct footing footing, double middle, int height)
{
    const double longest_stride = 0.45; /* from the middle, as a share of the height */
    double reach = longest_stride * height;
    return (scan_stance){edge_of(footing, footing.span.left, 1, middle - reach),
                         edge_of(footing, footing.span.right - 1, -1, middle + reach) + 1};
}

/* The feet alone, which leaves out a weapon that is held low. If the body is not above them, a foot
 * is lifted, and the shins take it in. */
scan_stance scan_find_stance(rm_call *call, const rm_image *image, struct image_box box,
                             scan_rule rule, scan_lines lines)
{
    double middle = middle_of_weight(image, box, rule, lines);
    int height = lines.feet - lines.head;
    scan_stance feet =
        span_of(footing_of(call, image, box, rule, lines, ANKLES_PER_HEIGHT), middle, height);
    if (middle >= feet.left && middle < feet.right)
        return feet;
    return span_of(footing_of(call, image, box, rule, lines, SHINS_PER_HEIGHT), middle, height);
}
