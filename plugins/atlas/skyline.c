#include "skyline.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* The widths to try lie about that of a square of the same area. */
#define NARROWEST 0.6
#define WIDTH_STEP 0.05
#define WIDTH_COUNT 24

/* Weighs the square of the difference between the sides against the area. */
#define WORTH_OF_SQUARENESS 0.05

/* A level stretch of the outline, which reaches to the next one. */
struct ledge {
    int x, y;
};

struct skyline {
    struct ledge *ledges; /* the last is only there to mark the right edge */
    size_t count;
};

struct layout {
    struct extent extent;
    double area_placed;
};

static int compare(const void *first, const void *second)
{
    const struct rectangle *left = first, *right = second;
    if (left->height != right->height)
        return right->height - left->height;
    if (left->width != right->width)
        return right->width - left->width;
    return (left->index > right->index) - (left->index < right->index);
}

void skyline_sort(struct rectangle *rectangles, size_t count)
{
    qsort(rectangles, count, sizeof *rectangles, compare);
}

/* Sets the rectangle's place, and gives the ledge that it starts on. */
static size_t find_place(const struct skyline *line, struct rectangle *rectangle)
{
    const struct ledge *ledges = line->ledges;
    int edge = ledges[line->count - 1].x;
    size_t best = 0;
    rectangle->y = INT_MAX;
    for (size_t first = 0; ledges[first].x + rectangle->width <= edge; first++) {
        int y = 0, right = ledges[first].x + rectangle->width;
        for (size_t i = first; ledges[i].x < right && y < rectangle->y; i++)
            y = ledges[i].y > y ? ledges[i].y : y;
        if (y < rectangle->y) {
            rectangle->x = ledges[first].x;
            rectangle->y = y;
            best = first;
        }
    }
    return best;
}

static void add_ledge(struct skyline *line, size_t first, const struct rectangle *rectangle)
{
    struct ledge *ledges = line->ledges, added = {rectangle->x, rectangle->y + rectangle->height};
    int right = rectangle->x + rectangle->width;
    size_t cut = first; /* the ledge on which the rectangle ends */
    while (cut + 1 < line->count && ledges[cut + 1].x <= right)
        cut++;
    ledges[cut].x = right;

    bool joins = first > 0 && ledges[first - 1].y == added.y;
    size_t after = joins ? first : first + 1;
    memmove(ledges + after, ledges + cut, (line->count - cut) * sizeof *ledges);
    line->count = after + line->count - cut;
    if (!joins)
        ledges[first] = added;
}

static struct layout lay_out(struct ledge *ledges, struct rectangle *rectangles, size_t count,
                             struct extent room)
{
    ledges[0] = (struct ledge){0, 0};
    ledges[1] = (struct ledge){room.width, 0};
    struct skyline line = {ledges, 2};
    struct layout layout = {0};
    for (struct rectangle *next = rectangles; next < rectangles + count; next++) {
        size_t ledge = find_place(&line, next);
        next->placed = next->y <= room.height - next->height;
        if (!next->placed)
            continue;
        add_ledge(&line, ledge, next);
        layout.extent.width = (int)fmax(layout.extent.width, next->x + next->width);
        layout.extent.height = (int)fmax(layout.extent.height, next->y + next->height);
        layout.area_placed += (double)next->width * next->height;
    }
    return layout;
}

static double cost(struct extent extent)
{
    double oblong = extent.width - extent.height;
    return (double)extent.width * extent.height + WORTH_OF_SQUARENESS * oblong * oblong;
}

static bool is_better(struct layout layout, struct layout than)
{
    if (layout.area_placed != than.area_placed)
        return layout.area_placed > than.area_placed;
    return cost(layout.extent) < cost(than.extent);
}

struct extent skyline_pack(rm_call *call, struct rectangle *rectangles, size_t count, int side)
{
    struct ledge *ledges = rm_alloc(call, count + 2, sizeof *ledges);
    double area = 0, widest = 0;
    for (size_t i = 0; i < count; i++) {
        area += (double)rectangles[i].width * rectangles[i].height;
        widest = fmax(widest, rectangles[i].width);
    }
    struct extent best_room = {side, side};
    struct layout best = lay_out(ledges, rectangles, count, best_room);
    for (int i = 0; i < WIDTH_COUNT; i++) {
        struct extent room = {(int)fmax(widest, sqrt(area) * (NARROWEST + i * WIDTH_STEP)), side};
        if (room.width >= side)
            break;
        struct layout layout = lay_out(ledges, rectangles, count, room);
        if (is_better(layout, best)) {
            best = layout;
            best_room = room;
        }
    }
    return lay_out(ledges, rectangles, count, best_room).extent;
}

bool skyline_fits(rm_call *call, const struct rectangle *rectangles, size_t count, int side)
{
    struct rectangle *sorted = rm_alloc(call, count, sizeof *sorted);
    memcpy(sorted, rectangles, count * sizeof *sorted);
    skyline_sort(sorted, count);
    lay_out(rm_alloc(call, count + 2, sizeof(struct ledge)), sorted, count,
            (struct extent){side, side});
    size_t placed = 0;
    while (placed < count && sorted[placed].placed)
        placed++;
    return placed == count;
}
