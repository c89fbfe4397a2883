#include "lib/raster/weave.h"

#include <math.h>
#include <sys/param.h>

#include "lib/raster/normals.h"

#define LEAST_COVER (0.5F / UINT8_MAX)
#define UPRIGHT 1e-6 /* in pixels: an edge that leans less within a row does not lean */

enum mark {
    MARK_BARE,
    MARK_WAITING, /* sampled, for the layer that is yet to be painted */
    MARK_PAINTED
};

struct weave {
    const struct facets *facets;
    const struct spans *spans;
    int width;
    bool is_soft;

    /* For each pixel. Between rows, all but `cover` are zero. */
    double *rises; /* of the cover, from the pixel before */
    float *cover;
    rgba *samples;
    uint8_t *marks;

    /* The row at hand. */
    const struct shape *shape;
    int y;
    struct run waiting, sampled;
    weave_painter *paint;
    void *painter;
};

struct weave *weave_new(const struct facets *facets, const struct spans *spans)
{
    rm_call *call = facets->textures->call;
    size_t width = (size_t)facets->view->width;
    struct weave *weave = rm_alloc(call, 1, sizeof *weave);
    *weave = (struct weave){facets,
                            spans,
                            facets->view->width,
                            facets->view->sampling == SAMPLING_BILINEAR,
                            rm_alloc(call, width + 1, sizeof *weave->rises),
                            rm_alloc(call, width, sizeof *weave->cover),
                            rm_alloc(call, width, sizeof *weave->samples),
                            rm_alloc(call, width, sizeof *weave->marks)};
    return weave;
}

/* The outline -------------------------------------------------------------------------------- */

static double place_on(const struct edge *edge, double y)
{
    return edge->x + edge->lean * (y - edge->top);
}

/* What an edge has of the row at hand. */
struct slice {
    double left, right, height;
};

static struct slice slice_of(const struct rim *rim, int y)
{
    const struct edge *edge = &rim->edge;
    double top = MAX(edge->top, y), bottom = MIN(edge->bottom, y + 1);
    double upper = place_on(edge, top);
    double lower = bottom < edge->bottom ? place_on(edge, bottom) : rim->end_x;
    return (struct slice){MIN(upper, lower), MAX(upper, lower), rim->side * (bottom - top)};
}

static void add_rise(double *rises, int column, double x, double height)
{
    rises[column] += height * (column + 1 - x);
    rises[column + 1] += height * (x - column);
}

/* Adds the area that lies to its right. */
static void add_slice(struct weave *weave, struct slice slice)
{
    double x = MAX(slice.left, 0), end = MIN(slice.right, weave->width);
    if (x >= weave->width)
        return;
    if (end - x < UPRIGHT && (slice.right <= 0 || slice.right - slice.left < 2 * UPRIGHT)) {
        add_rise(weave->rises, (int)x, x, slice.height);
        return;
    }
    double slope = slice.height / (slice.right - slice.left);
    weave->rises[0] += slope * (x - slice.left);
    for (int column = (int)x; x < end; column++) {
        double next = MIN(column + 1, end);
        add_rise(weave->rises, column, (x + next) / 2, slope * (next - x));
        x = next;
    }
}

static void find_cover(struct weave *weave)
{
    const struct rim *rims = weave->facets->rims;
    double left = INFINITY, right = -INFINITY, sum = 0;
    for (int i = weave->shape->rims.from; i < weave->shape->rims.to; i++) {
        if (weave->y < rims[i].rows.from || weave->y >= rims[i].rows.to)
            continue;
        struct slice slice = slice_of(&rims[i], weave->y);
        add_slice(weave, slice);
        left = MIN(left, slice.left);
        right = MAX(right, slice.right);
    }
    struct run run = facets_pixels_over(left, right + 1, weave->width);
    for (int x = run.from; x < run.to; x++) {
        sum += weave->rises[x];
        weave->rises[x] = 0;
        weave->cover[x] = sum > 1 - LEAST_COVER ? 1 : (float)MAX(sum, 0);
    }
    weave->rises[run.to] = weave->rises[0] = 0;
}

/* Sampling ----------------------------------------------------------------------------------- */

static void paint_layer(struct weave *weave)
{
    struct run run = weave->waiting;
    if (run.from >= run.to)
        return;
    for (int x = run.from; weave->is_soft && x < run.to; x++)
        weave->samples[x] *= weave->cover[x];
    weave->paint(weave->painter, run, weave->samples + run.from);
    memset(weave->samples + run.from, 0, (size_t)(run.to - run.from) * sizeof *weave->samples);
    weave->sampled = shapes_span_both(weave->sampled, run);
    weave->waiting = (struct run){weave->width, 0};
}

static double place_in(const struct held_axis *held, int x, int y)
{
    const struct axis *axis = &held->axis;
    return (axis->start + axis->per_x * x + axis->per_y * y) * WALK_ONE + WALK_NUDGE;
}

/* Starts one axis of a walk, and gives for how many of `count` pixels it stays where it is held. */
static inline int start_axis(const struct held_axis *held, double place, int count, int64_t *start,
                             int64_t *step)
{
    double kept = facets_within(place, (double)held->least, (double)held->most);
    *start = (int64_t)kept;
    if (kept != place || !(fabs(held->axis.per_x) < SHAPE_LONGEST_STEP))
        return 1;
    *step = (int64_t)(held->axis.per_x * WALK_ONE);
    int64_t last = *start + *step * (count - 1);
    if (last >= held->least && last <= held->most)
        return count;
    return (int)(((*step > 0 ? held->most : held->least) - *start) / *step) + 1;
}

static void sample_run(struct weave *weave, const struct facet *facet, struct run run)
{
    const struct texture *texture = weave->shape->texture;
    weave->waiting = shapes_span_both(weave->waiting, run);
    for (int x = run.from; x < run.to;) {
        struct walk walk = {texture->texels, texture->width};
        int count = run.to - x;
        count =
            start_axis(&facet->u, place_in(&facet->u, x, weave->y), count, &walk.u, &walk.step_u);
        count =
            start_axis(&facet->v, place_in(&facet->v, x, weave->y), count, &walk.v, &walk.step_v);
        (weave->is_soft ? weave->spans->bilinear : spans_nearest)(weave->samples + x, count, walk);
        x += count;
    }
    if (weave->facets->view->content == CONTENT_NORMAL)
        normals_turn(weave->samples + run.from, run.to - run.from, facet->matrix);
}

/* Where it would fall on what is waiting, that is painted first. */
static void sample_facet(struct weave *weave, const struct facet *facet)
{
    double y = weave->y + CENTRE_Y;
    double one = place_on(&facet->tall, y) + 1 - CENTRE_X;
    double other = place_on(y < facet->lower.top ? &facet->upper : &facet->lower, y) + 1 - CENTRE_X;
    struct run run = {(int)facets_within(MIN(one, other), 0, weave->width),
                      (int)facets_within(MAX(one, other), 0, weave->width)};
    if (run.from >= run.to)
        return;
    size_t count = (size_t)(run.to - run.from);
    if (memchr(weave->marks + run.from, MARK_WAITING, count)) {
        for (int x = weave->waiting.from; x < weave->waiting.to; x++)
            weave->marks[x] = weave->marks[x] == MARK_BARE ? MARK_BARE : MARK_PAINTED;
        paint_layer(weave);
    }
    memset(weave->marks + run.from, MARK_WAITING, count);
    sample_run(weave, facet, run);
}

/* The pixels on a rim whose centres no facet holds. */
static void sample_rim(struct weave *weave, const struct rim *rim)
{
    struct slice slice = slice_of(rim, weave->y);
    struct run run = facets_pixels_over(slice.left, slice.right, weave->width);
    for (int x = run.from; x < run.to; x++) {
        if (weave->marks[x] != MARK_BARE || weave->cover[x] <= LEAST_COVER)
            continue;
        weave->marks[x] = MARK_WAITING;
        sample_run(weave, rim->facet, (struct run){x, x + 1});
    }
}

void weave_row(struct weave *weave, const struct shape *shape, int y, weave_painter *paint,
               void *painter)
{
    const struct facets *facets = weave->facets;
    weave->shape = shape;
    weave->y = y;
    weave->paint = paint;
    weave->painter = painter;
    weave->waiting = weave->sampled = (struct run){weave->width, 0};
    if (weave->is_soft)
        find_cover(weave);
    for (int i = shape->facets.from; i < shape->facets.to; i++)
        if (y >= facets->items[i].rows.from && y < facets->items[i].rows.to)
            sample_facet(weave, &facets->items[i]);
    for (int i = shape->rims.to - 1; i >= shape->rims.from; i--)
        if (y >= facets->rims[i].rows.from && y < facets->rims[i].rows.to)
            sample_rim(weave, &facets->rims[i]);
    paint_layer(weave);
    struct run run = weave->sampled;
    if (run.from < run.to)
        memset(weave->marks + run.from, MARK_BARE, (size_t)(run.to - run.from));
}
