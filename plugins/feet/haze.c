#include "haze.h"

static bool is_clear(const rm_image *image, struct image_box line)
{
    line = images_intersect(line, (struct image_box){0, 0, image->width, image->height});
    for (int y = line.top; y < line.bottom; y++) {
        for (int x = line.left; x < line.right; x++) {
            if (images_alpha(image, x, y) > 0)
                return false;
        }
    }
    return true;
}

/* How many lines hold any alpha, from this one outwards. A soft edge ends within `reach`; what goes
 * on beyond that is a wash over the canvas, and none of it counts. */
static int fade_from(const rm_image *image, struct image_box line, int dx, int dy, int reach)
{
    for (int lines = 0; lines <= reach; lines++) {
        if (is_clear(image, line))
            return lines;
        line = (struct image_box){line.left + dx, line.top + dy, line.right + dx, line.bottom + dy};
    }
    return 0;
}

struct image_box haze_free_box(const rm_image *image)
{
    struct image_box seen = images_box(image, IMAGE_VISIBLE_ALPHA), box = seen;
    if (images_box_is_empty(seen))
        return seen;
    int width = seen.right - seen.left, height = seen.bottom - seen.top;
    int reach = 1 + (width > height ? width : height) / 2;
    struct image_box left = {seen.left - 1, seen.top, seen.left, seen.bottom};
    struct image_box right = {seen.right, seen.top, seen.right + 1, seen.bottom};
    struct image_box above = {seen.left, seen.top - 1, seen.right, seen.top};
    struct image_box below = {seen.left, seen.bottom, seen.right, seen.bottom + 1};
    box.left -= fade_from(image, left, -1, 0, reach);
    box.right += fade_from(image, right, 1, 0, reach);
    box.top -= fade_from(image, above, 0, -1, reach);
    box.bottom += fade_from(image, below, 0, 1, reach);
    return box;
}
