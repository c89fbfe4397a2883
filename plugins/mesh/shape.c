#include "shape.h"

#include <math.h>

#include "lib/base/images.h"

#define CELL_BUDGET 600000.0 /* beyond so many pixels, cells grow */
#define SLACK_SHARE 0.012    /* of the root of the painted area */

enum {
    FAINT_DIVISOR = 8, /* what has under an eighth of the highest alpha is faint */
    LEAST_SLACK = 2
};

static void read_paints(struct shape *shape, const rm_image *image, int highest_alpha)
{
    for (int y = 0; y < image->height; y++) {
        int first = (y / shape->cell_size + shape->margin) * shape->width + shape->margin;
        for (int x = 0; x < image->width; x++) {
            int alpha = images_alpha(image, x, y);
            uint8_t *paint = &shape->paints[first + x / shape->cell_size];
            if (alpha > highest_alpha / FAINT_DIVISOR)
                *paint = SOLID;
            else if (alpha > 0 && *paint == BLANK)
                *paint = FAINT;
        }
    }
}

struct shape shape_of(rm_call *call, const rm_image *image)
{
    int highest_alpha = 0, painted = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int alpha = images_alpha(image, x, y);
            highest_alpha = alpha > highest_alpha ? alpha : highest_alpha;
            painted += alpha > 0;
        }
    }
    if (painted == 0)
        rm_fail(call, "the image is blank, so it has no outline");

    struct shape shape = {.call = call};
    shape.cell_size = (int)ceil(sqrt((double)image->width * image->height / CELL_BUDGET));
    shape.slack = LEAST_SLACK + (int)(SLACK_SHARE * sqrt(painted) / shape.cell_size);
    shape.margin = 3 * shape.slack;
    shape.width = (image->width - 1) / shape.cell_size + 1 + 2 * shape.margin;
    shape.height = (image->height - 1) / shape.cell_size + 1 + 2 * shape.margin;
    shape.count = shape.width * shape.height;
    shape.paints = rm_alloc(call, (size_t)shape.count, 1);
    int row = shape.width;
    const int steps[NEIGHBOURS] = {-1, 1, -row, row, -row - 1, -row + 1, row - 1, row + 1};
    memcpy(shape.steps, steps, sizeof steps);
    read_paints(&shape, image, highest_alpha);
    shape.nearest_solid = shape_nearest(&shape, shape.paints, SOLID);
    return shape;
}

/* Each cell of a row takes its neighbours' nearest, if that is nearer than its own. They are the
 * one before it on the way, and three of the row `rise` away. */
static void sweep_row(const struct shape *shape, struct spot *nearest, int y, int way, int rise)
{
    const struct spot offsets[] = {{-way, 0}, {-1, rise}, {0, rise}, {1, rise}};
    size_t count = rise == 0 || y + rise < 0 || y + rise >= shape->height ? 1 : 4;
    for (int x = way > 0 ? 0 : shape->width - 1; x >= 0 && x < shape->width; x += way) {
        struct spot here = {x, y}, *own = &nearest[y * shape->width + x];
        int64_t best = shape_squared_distance(here, *own);
        for (size_t i = 0; i < count && best > 0; i++) {
            int beside = x + offsets[i].x;
            if (beside < 0 || beside >= shape->width)
                continue;
            struct spot offered = nearest[(y + offsets[i].y) * shape->width + beside];
            int64_t distance = shape_squared_distance(here, offered);
            if (distance < best) {
                best = distance;
                *own = offered;
            }
        }
    }
}

int *shape_nearest(const struct shape *shape, const uint8_t *levels, int least)
{
    const struct spot far_away = {-IMAGE_PLACE_LIMIT, -IMAGE_PLACE_LIMIT};
    struct spot *spots = rm_alloc(shape->call, (size_t)shape->count, sizeof *spots);
    for (int cell = 0; cell < shape->count; cell++)
        spots[cell] = levels[cell] >= least ? shape_spot(shape, cell) : far_away;
    for (int rise = -1; rise <= 1; rise += 2) {
        for (int y = rise < 0 ? 0 : shape->height - 1; y >= 0 && y < shape->height; y -= rise) {
            sweep_row(shape, spots, y, 1, rise);
            sweep_row(shape, spots, y, -1, 0);
        }
    }
    int *nearest = rm_alloc(shape->call, (size_t)shape->count, sizeof *nearest);
    for (int cell = 0; cell < shape->count; cell++)
        nearest[cell] = spots[cell].y * shape->width + spots[cell].x;
    return nearest;
}

int shape_take_island(const struct shape *shape, uint8_t *marks, int start, int *cells)
{
    int count = 0;
    cells[count++] = start;
    marks[start] = 0;
    for (int taken = 0; taken < count; taken++) {
        for (int i = 0; i < NEIGHBOURS; i++) {
            int next = cells[taken] + shape->steps[i];
            if (marks[next]) {
                marks[next] = 0;
                cells[count++] = next;
            }
        }
    }
    return count;
}
