/* Pixels are taken in runs along each row, and runs that touch are joined. */
#include "islands.h"

#include <sys/param.h>

#include "lib/base/numbers.h"
#include "lib/base/pixel.h"

enum {
    FAINT_ALPHA = 16, /* a thin line that is drawn small still holds its two ends together */
    RIM_STEPS = 16,
    BRIGHTEST = 3 * 255,
    MOST_ISLANDS = 64
};

struct strip {
    int from, to; /* `to` is past its end */
    int parent;   /* an earlier run of the same island, or itself */
    int pixels;
    int owner, votes; /* the shape that shows most, by Boyer and Moore's majority vote */
};

struct islands {
    const struct film *film;
    struct strip *runs;
    int count;
};

struct islands *islands_new(const struct film *film, int width, int height)
{
    struct islands *islands = rm_alloc(film->call, 1, sizeof *islands);
    islands->film = film;
    islands->runs =
        rm_alloc(film->call, (size_t)(width / 2 + 1) * (size_t)height, sizeof(struct strip));
    return islands;
}

static int root_of(struct strip *runs, int index)
{
    while (runs[index].parent != index)
        index = runs[index].parent = runs[runs[index].parent].parent;
    return index;
}

static void join(struct strip *runs, int one, int other)
{
    int first = root_of(runs, one), second = root_of(runs, other);
    if (first == second)
        return;
    struct strip *kept = &runs[MIN(first, second)], *gone = &runs[MAX(first, second)];
    gone->parent = kept->parent;
    kept->pixels += gone->pixels;
    kept->votes += kept->owner == gone->owner ? gone->votes : -gone->votes;
    if (kept->votes < 0) {
        kept->owner = gone->owner;
        kept->votes = -kept->votes;
    }
}

/* `above` is the first run of the row before. */
static void add_row(struct islands *islands, struct frame frame, int y, const uint16_t *owners,
                    int above)
{
    int first = islands->count;
    for (int x = frame.box.left; x < frame.box.right; x++) {
        int from = x;
        while (x < frame.box.right && gauge_pixel(frame, x, y)[ALPHA] >= FAINT_ALPHA)
            x++;
        if (x == from)
            continue;
        int index = islands->count++, owner = owners[(from + x) / 2];
        islands->runs[index] =
            (struct strip){from, x, index, x - from, owner, owner ? x - from : 0};
        while (above < first && islands->runs[above].to < from)
            above++;
        for (int other = above; other < first && islands->runs[other].from <= x; other++)
            join(islands->runs, other, index);
    }
}

static bool is_solid(struct frame frame, int x, int y)
{
    return x >= 0 && y >= 0 && x < frame.width && y < frame.height &&
           gauge_pixel(frame, x, y)[ALPHA] >= OPAQUE_ALPHA;
}

/* Of what shows beside a pixel, since an outline that is drawn small may lie to either side. */
static int darkest_around(struct frame frame, int x, int y)
{
    int darkest = BRIGHTEST;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, frame.height - 1); row++) {
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, frame.width - 1); column++) {
            const uint8_t *pixel = gauge_pixel(frame, column, row);
            if (pixel[ALPHA] >= FAINT_ALPHA)
                darkest = MIN(darkest, pixel[RED] + pixel[GREEN] + pixel[BLUE]);
        }
    }
    return darkest;
}

static void count_rim(struct frame frame, const struct strip *run, int y, int rim[RIM_STEPS])
{
    for (int x = run->from; x < run->to; x++) {
        bool is_inner = is_solid(frame, x, y - 1) && is_solid(frame, x, y + 1) &&
                        is_solid(frame, x - 1, y) && is_solid(frame, x + 1, y);
        if (!is_inner && is_solid(frame, x, y))
            rim[darkest_around(frame, x, y) * RIM_STEPS / (BRIGHTEST + 1)]++;
    }
}

static rm_value list_islands(const struct islands *islands)
{
    rm_call *call = islands->film->call;
    rm_value list = rm_new_table(call);
    for (int i = 0; i < islands->count && rm_count(list) < MOST_ISLANDS; i++) {
        const struct strip *run = &islands->runs[i];
        if (run->parent != i || run->owner == 0)
            continue;
        rm_value island = rm_new_table(call);
        int slot = islands->film->list.shapes[run->owner - 1].quad.slot;
        rm_set(call, island, "pixels", rm_number(run->pixels));
        rm_set(call, island, "slot", rm_number(slot + 1));
        rm_push(call, list, island);
    }
    return list;
}

void islands_measure(struct islands *islands, struct frame frame, const uint16_t *owners,
                     rm_value measures)
{
    int rim[RIM_STEPS] = {0}, inside[RIM_STEPS] = {0};
    islands->count = 0;
    for (int y = frame.box.top, above = 0; y < frame.box.bottom; y++) {
        int first = islands->count;
        add_row(islands, frame, y, owners + (size_t)y * (size_t)frame.width, above);
        for (int i = first; i < islands->count; i++) {
            const struct strip *run = &islands->runs[i];
            count_rim(frame, run, y, rim);
            inside[darkest_around(frame, (run->from + run->to) / 2, y) * RIM_STEPS /
                   (BRIGHTEST + 1)] += run->to - run->from;
        }
        above = first;
    }
    rm_call *call = islands->film->call;
    rm_set(call, measures, "islands", list_islands(islands));
    rm_set(call, measures, "rim", numbers_list_of_ints(call, rim, RIM_STEPS));
    rm_set(call, measures, "inside", numbers_list_of_ints(call, inside, RIM_STEPS));
}
