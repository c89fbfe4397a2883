#include "lib/raster/raster.h"

#include <math.h>
#include <sys/param.h>

#include "lib/base/pixel.h"
#include "lib/raster/normals.h"
#include "lib/raster/weave.h"

struct raster {
    const struct spans *spans;
    struct textures *textures;
    struct view view;
    struct shape *shapes;
    struct facets facets;
    struct weave *weave;
    rgba *row, *samples; /* between rows, `row` holds the background */
    rgba background;
};

/* One shape in one row. */
struct stroke {
    struct raster *raster;
    const struct shape *shape;
    int y;
    uint16_t *owners; /* of the row, or NULL */
    struct run drawn; /* by all shapes so far */
};

static void fill(rgba *row, struct run run, rgba colour)
{
    for (int x = run.from; x < run.to; x++)
        row[x] = colour;
}

struct raster *raster_new(struct textures *textures, struct view view, const struct spans *spans)
{
    rm_call *call = textures->call;
    size_t slots = (size_t)rig_count(textures->pack, RIG_SLOTS);
    struct raster *raster = rm_alloc(call, 1, sizeof *raster);
    *raster = (struct raster){.spans = spans,
                              .textures = textures,
                              .view = view,
                              .shapes = rm_alloc(call, slots, sizeof(struct shape)),
                              .row = rm_alloc(call, (size_t)view.width, sizeof(rgba)),
                              .samples = rm_alloc(call, (size_t)view.width, sizeof(rgba)),
                              .background = spans_colour(view.background)};
    raster->facets = (struct facets){textures, &raster->view};
    raster->weave = weave_new(&raster->facets, spans);
    fill(raster->row, (struct run){0, view.width}, raster->background);
    return raster;
}

/* Narrows a run of steps to those at which 0 <= start + step * count < end. */
static struct run keep_inside(struct run run, int64_t start, int64_t step, int64_t end)
{
    if (step < 0)
        return keep_inside(run, end - 1 - start, -step, end);
    if (start >= end || (step == 0 && start < 0))
        return (struct run){0, 0};
    int64_t from = start < 0 ? (step - 1 - start) / step : 0;
    int64_t to = step > 0 ? (end - 1 - start) / step + 1 : run.to;
    if (from >= run.to)
        return (struct run){0, 0};
    return (struct run){(int)MAX(from, run.from), (int)MIN(to, run.to)};
}

/* The pixels of a row that lie on a shape's texture, and the walk from the first of them. */
static struct run cross(const struct shape *shape, int y, struct walk *walk)
{
    double u = shape->u.start + shape->u.per_x * shape->left + shape->u.per_y * y;
    double v = shape->v.start + shape->v.per_x * shape->left + shape->v.per_y * y;
    if (!(fabs(u) + fabs(v) < (double)SHAPE_LONGEST_STEP * RM_IMAGE_SIDE_LIMIT))
        return (struct run){0, 0};
    *walk = (struct walk){shape->texture->texels,
                          shape->texture->width,
                          (int64_t)(u * WALK_ONE) + WALK_NUDGE,
                          (int64_t)(v * WALK_ONE) + WALK_NUDGE,
                          (int64_t)(shape->u.per_x * WALK_ONE),
                          (int64_t)(shape->v.per_x * WALK_ONE)};
    struct run run = {0, shape->right - shape->left};
    run = keep_inside(run, walk->u, walk->step_u, (shape->texture->width - 1) * WALK_ONE);
    run = keep_inside(run, walk->v, walk->step_v, (shape->texture->height - 1) * WALK_ONE);
    walk->u += run.from * walk->step_u;
    walk->v += run.from * walk->step_v;
    return (struct run){shape->left + run.from, shape->left + run.to};
}

static void restore_specks(struct raster *raster, const struct shape *shape, int y, struct run run)
{
    for (int i = 0; i < shape->specks.count; i++) {
        const uint8_t *colour = shape->specks.items[i].colour;
        struct place place = shapes_place(&raster->view, shape->quad, &shape->specks.items[i]);
        if (place.y == y && place.x >= run.from && place.x < run.to)
            raster->samples[place.x - run.from] = spans_colour(colour);
    }
}

static void paint(void *painter, struct run run, rgba *samples)
{
    struct stroke *stroke = painter;
    struct raster *raster = stroke->raster;
    const struct shape *shape = stroke->shape;
    uint16_t *owners = stroke->owners;
    int count = run.to - run.from;
    for (int i = 0; shape->tinted && i < count; i++)
        samples[i] = samples[i] * shape->tint + (samples[i][ALPHA] - samples[i]) * shape->dark;
    bool hides = shape->blend == RIG_BLEND_NORMAL;
    if (hides)
        raster->spans->over(raster->row + run.from, samples, count);
    else
        spans_blend(raster->row + run.from, samples, count, shape->blend);
    for (int i = 0; owners && i < count; i++)
        if (samples[i][ALPHA] >= TEXEL_FULL / 2.0F && (hides || !owners[run.from + i]))
            owners[run.from + i] = shape->owner;
    stroke->drawn = shapes_span_both(stroke->drawn, run);
}

static void draw_stroke(struct stroke *stroke)
{
    struct raster *raster = stroke->raster;
    if (!triangles_is_quad(stroke->shape->part)) {
        weave_row(raster->weave, stroke->shape, stroke->y, paint, stroke);
        return;
    }
    struct walk walk;
    struct run run = cross(stroke->shape, stroke->y, &walk);
    if (run.from >= run.to)
        return;
    if (raster->view.sampling == SAMPLING_BILINEAR)
        raster->spans->bilinear(raster->samples, run.to - run.from, walk);
    else
        spans_nearest(raster->samples, run.to - run.from, walk);
    restore_specks(raster, stroke->shape, stroke->y, run);
    if (raster->view.content == CONTENT_NORMAL)
        normals_turn(raster->samples, run.to - run.from, stroke->shape->quad->matrix);
    paint(stroke, run, raster->samples);
}

static struct run draw_row(struct raster *raster, int shape_count, int y, struct canvas canvas)
{
    int width = raster->view.width;
    uint16_t *owners = canvas.owners ? canvas.owners + (size_t)y * (size_t)width : NULL;
    struct run drawn =
        raster->background[ALPHA] > 0 ? (struct run){0, width} : (struct run){width, 0};
    struct stroke stroke = {raster, raster->shapes, y, owners, drawn};
    for (; shape_count-- > 0; stroke.shape++)
        if (y >= stroke.shape->top && y < stroke.shape->bottom)
            draw_stroke(&stroke);
    drawn = stroke.drawn;
    if (drawn.from >= drawn.to)
        return drawn;
    uint8_t *pixels = canvas.pixels + (size_t)y * canvas.stride;
    raster->spans->store(pixels + (size_t)drawn.from * RM_PIXEL_BYTES, raster->row + drawn.from,
                         drawn.to - drawn.from);
    fill(raster->row, drawn, raster->background);
    return drawn;
}

static int make_shapes(struct raster *raster, const rig_triangles *list)
{
    textures_make_room(raster->textures);
    facets_begin(&raster->facets, list);
    struct shape *shape = raster->shapes;
    for (int i = 0; i < list->used.shapes; i++) {
        const rig_shape *part = &list->shapes[i];
        if (!shapes_shows(part) || !shapes_is_in(&raster->view, part))
            continue;
        *shape = shapes_begin(&raster->view, part);
        shape->owner = (uint16_t)(i + 1);
        if (triangles_is_quad(part) ? shapes_place_quad(raster->textures, &raster->view, shape)
                                    : facets_add(&raster->facets, shape))
            shape++;
    }
    return (int)(shape - raster->shapes);
}

struct image_box raster_draw(struct raster *raster, const rig_triangles *list, struct canvas canvas)
{
    int shape_count = make_shapes(raster, list);
    struct run columns = {raster->view.width, 0}, rows = {raster->view.height, 0};
    for (int y = 0; y < raster->view.height; y++) {
        struct run drawn = draw_row(raster, shape_count, y, canvas);
        if (drawn.from < drawn.to) {
            columns = shapes_span_both(columns, drawn);
            rows = shapes_span_both(rows, (struct run){y, y + 1});
        }
    }
    if (rows.from >= rows.to)
        return (struct image_box){0};
    return (struct image_box){columns.from, rows.from, columns.to, rows.to};
}
