#include "runs.h"

static double area_of(const struct rectangle *rectangle)
{
    return (double)rectangle->width * rectangle->height;
}

/* More than these cannot fit, however they are laid out. */
static size_t most_by_area(const struct rectangle *rectangles, size_t count, int side)
{
    double room = (double)side * side;
    size_t most = 0;
    while (most < count && (room -= area_of(&rectangles[most])) >= 0)
        most++;
    return most;
}

static size_t most_that_fit(rm_call *call, const struct rectangle *rectangles, size_t count,
                            int side)
{
    size_t low = 1, high = most_by_area(rectangles, count, side);
    if (skyline_fits(call, rectangles, high, side))
        return high;
    for (high--; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (skyline_fits(call, rectangles, middle, side))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

size_t run_length(rm_call *call, const struct rectangle *rectangles, size_t count,
                  struct run_rule rule)
{
    size_t best = most_that_fit(call, rectangles, count, rule.side);
    if (best == count)
        return count;
    double spare = 0;
    for (size_t i = 0; i < best; i++)
        spare += rule.slack * area_of(&rectangles[i]);
    for (size_t end = best - 1; end > 0 && (spare -= area_of(&rectangles[end])) >= 0; end--) {
        /* Now and then fewer rectangles are laid out worse than more. */
        if (rectangles[end].rank > rectangles[best].rank &&
            skyline_fits(call, rectangles, end, rule.side))
            best = end;
    }
    return best;
}

size_t run_top_up(rm_call *call, struct rectangle *rectangles, size_t count, size_t length,
                  struct run_rule rule)
{
    size_t end = length + rule.reach < count ? length + rule.reach : count;
    for (size_t next = length; next < end; next++) {
        struct rectangle displaced = rectangles[length], taken = rectangles[next];
        rectangles[length] = taken;
        bool fits = most_by_area(rectangles, length + 1, rule.side) > length &&
                    skyline_fits(call, rectangles, length + 1, rule.side);
        rectangles[length] = displaced;
        if (fits) {
            memmove(&rectangles[length + 1], &rectangles[length], (next - length) * sizeof taken);
            rectangles[length++] = taken;
        }
    }
    return length;
}
