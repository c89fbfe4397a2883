#include "scan.h"

enum {
    TOES_PER_HEIGHT = 32 /* what reaches further below the feet line is no toe */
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
