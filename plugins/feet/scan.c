#include "scan.h"

enum {
    SHINS_PER_HEIGHT = 6,
    ANKLES_PER_HEIGHT = 16,
    SAMPLED_ROWS = 32,
    TOES_PER_HEIGHT = 32, /* what reaches further below the feet line is no toe */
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

/* The columns that hold all but a stray few of the solid pixels in the lowest rows. */
static scan_stance span_of(rm_call *call, const rm_image *image, struct image_box box,
                           scan_rule rule, scan_lines lines, int parts)
{
    int *columns = rm_alloc(call, (size_t)image->width, sizeof *columns), total = 0;
    for (int y = lines.feet - 1 - (lines.feet - lines.head) / parts; y < lines.feet; y++) {
        for (int x = box.left; x < box.right; x++) {
            bool solid = is_solid(image, x, y, rule);
            columns[x] += solid;
            total += solid;
        }
    }

    scan_stance stance = {box.left, box.right};
    for (int spare = total / STRAYS_PER_STANCE; columns[stance.left] <= spare; stance.left++)
        spare -= columns[stance.left];
    for (int spare = total / STRAYS_PER_STANCE; columns[stance.right - 1] <= spare; stance.right--)
        spare -= columns[stance.right - 1];
    return stance;
}

static bool bears_the_weight(const rm_image *image, struct image_box box, scan_rule rule,
                             scan_lines lines, scan_stance stance)
{
    int64_t mass = 0, moment = 0;
    for (int y = lines.head; y < lines.feet; y += 1 + (lines.feet - lines.head) / SAMPLED_ROWS) {
        for (int x = box.left; x < box.right; x++) {
            bool solid = is_solid(image, x, y, rule);
            mass += solid;
            moment += solid ? x : 0;
        }
    }
    return moment >= stance.left * mass && moment < stance.right * mass;
}

/* The feet alone, which leaves out a weapon that is held low. If the body is not above them, a foot
 * is lifted, and the shins take it in. */
scan_stance scan_find_stance(rm_call *call, const rm_image *image, struct image_box box,
                             scan_rule rule, scan_lines lines)
{
    scan_stance feet = span_of(call, image, box, rule, lines, ANKLES_PER_HEIGHT);
    if (bears_the_weight(image, box, rule, lines, feet))
        return feet;
    return span_of(call, image, box, rule, lines, SHINS_PER_HEIGHT);
}
