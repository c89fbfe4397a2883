#include "common/raster.h"

#include <math.h>

#define WALK_ONE ((int64_t)1 << WALK_BITS)

/* Added to every place, so that a whole pixel with a float's error on it is still whole. */
#define WALK_NUDGE (WALK_ONE / WEIGHT_ONE / 2)

/* In texels for each pixel. A thinner part than this shows nothing, and would overflow a walk. */
#define LONGEST_STEP 4096

/* Below this share of a step, a turn is no turn. */
#define SQUARE_ENOUGH 1e-4

/* With more, filtering would skip some; shrinking further than this only blurs. */
#define MOST_TEXELS_PER_PIXEL 1.7

/* One coordinate of a texture, as a function of the canvas's. */
struct axis {
    double per_x, per_y, start;
};

/* A quad, ready to be drawn. */
struct shape {
    const struct texture *texture;
    const rig_quad *quad;
    struct specks specks;
    struct axis u, v;
    int left, top, right, bottom;
    rgba tint;
    bool tinted;
    rig_blend blend;
    uint16_t owner;
};

struct run {
    int from, to;
};

struct raster {
    const rig_pack *pack;
    const struct spans *spans;
    struct textures *textures;
    struct view view;
    struct shape *shapes;
    rgba *row, *samples; /* between rows, `row` holds the background */
    rgba background;
};

static struct run span_both(struct run one, struct run other)
{
    return (struct run){one.from < other.from ? one.from : other.from,
                        one.to > other.to ? one.to : other.to};
}

static void fill(rgba *row, struct run run, rgba colour)
{
    for (int x = run.from; x < run.to; x++)
        row[x] = colour;
}

struct raster *raster_new(struct textures *textures, struct view view, const struct spans *spans)
{
    rm_call *call = textures->call;
    const rig_pack *pack = textures->pack;
    struct raster *raster = rm_alloc(call, 1, sizeof *raster);
    *raster = (struct raster){
        .pack = pack,
        .spans = spans,
        .textures = textures,
        .view = view,
        .shapes = rm_alloc(call, (size_t)rig_count(pack, RIG_SLOTS), sizeof(struct shape)),
        .row = rm_alloc(call, (size_t)view.width, sizeof(rgba)),
        .samples = rm_alloc(call, (size_t)view.width, sizeof(rgba)),
        .background = spans_colour(view.background)};
    fill(raster->row, (struct run){0, view.width}, raster->background);
    return raster;
}

/* From quads to shapes ------------------------------------------------------------------------ */

/* One of 1, 2, 4, 6, 8, 12, 16, 24... An even size flattens hatching and dither entirely. */
static int shrink_for(double pixels_per_texel)
{
    int shrink = 1;
    while (shrink * pixels_per_texel * MOST_TEXELS_PER_PIXEL < 1 && shrink < RM_IMAGE_SIDE_LIMIT) {
        bool power_of_two = (shrink & (shrink - 1)) == 0;
        shrink += shrink < 4 ? shrink : shrink / (power_of_two ? 2 : 3);
    }
    return shrink;
}

static double area_of(rig_matrix matrix)
{
    return (double)matrix.a * matrix.d - (double)matrix.b * matrix.c;
}

/* Whether it turns by a multiple of a right angle. */
static bool is_square(rig_matrix matrix)
{
    return fabsf(matrix.a * matrix.c) + fabsf(matrix.b * matrix.d) <
           SQUARE_ENOUGH * fabs(area_of(matrix));
}

static struct detail choose_detail(const struct view *view, rig_matrix matrix)
{
    if (view->sampling != SAMPLING_BILINEAR)
        return (struct detail){1, 1, view->sampling == SAMPLING_ROTSPRITE && !is_square(matrix)};
    return (struct detail){shrink_for(hypotf(matrix.a, matrix.c) * view->scale),
                           shrink_for(hypotf(matrix.b, matrix.d) * view->scale)};
}

static int clamp(double number, int most)
{
    return (int)fmin(fmax(number, 0), most);
}

/* Filtering reaches half a texel past the quad. */
static void find_box(struct shape *shape, const struct view *view, const rig_quad *quad)
{
    rig_matrix matrix = quad->matrix;
    double half_u = 0.5 / shape->texture->scale_x, half_v = 0.5 / shape->texture->scale_y;
    double reach = 3 * (half_u * hypotf(matrix.a, matrix.c) + half_v * hypotf(matrix.b, matrix.d));
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (const float *corner = quad->corners; corner < quad->corners + 8; corner += 2) {
        left = fmin(left, corner[0] - reach);
        right = fmax(right, corner[0] + reach);
        top = fmin(top, corner[1] - reach);
        bottom = fmax(bottom, corner[1] + reach);
    }
    shape->left = clamp(view->origin_x + view->scale * left, view->width);
    shape->right = clamp(view->origin_x + view->scale * right + 1, view->width);
    shape->top = clamp(view->origin_y + view->scale * top, view->height);
    shape->bottom = clamp(view->origin_y + view->scale * bottom + 1, view->height);
}

/* `per_x` and `per_y` are a row of the quad's inverse matrix. A filtered walk is half a texel
 * behind, so that its whole part is the first of the texels to mix. */
static struct axis make_axis(const struct view *view, const rig_quad *quad, double per_x,
                             double per_y, int trimmed, double texels)
{
    double x = (0.5 - view->origin_x) / view->scale - quad->matrix.x;
    double y = (0.5 - view->origin_y) / view->scale - quad->matrix.y;
    double border = view->sampling == SAMPLING_BILINEAR ? 0.5 : 1;
    return (struct axis){per_x * texels / view->scale, per_y * texels / view->scale,
                         (per_x * x + per_y * y - trimmed) * texels + border};
}

static float unit(float number)
{
    return fminf(fmaxf(number, 0), 1);
}

bool raster_shows(const rig_quad *quad)
{
    return quad->page >= 0 && isnormal(area_of(quad->matrix)) && quad->colour[3] > 0;
}

static bool is_tinted(const rig_quad *quad)
{
    const float *colour = quad->colour;
    return colour[0] != 1 || colour[1] != 1 || colour[2] != 1 || colour[3] != 1;
}

struct specks raster_specks(struct raster *raster, const rig_quad *quad)
{
    double area = fabs(area_of(quad->matrix)) * raster->view.scale * raster->view.scale;
    if (raster->view.sampling == SAMPLING_BILINEAR || !raster_shows(quad) || is_tinted(quad) ||
        quad->blend != RIG_BLEND_NORMAL || is_square(quad->matrix) || area < 1 - SQUARE_ENOUGH)
        return (struct specks){0};
    return textures_specks(raster->textures, quad->image);
}

struct place raster_place(const struct raster *raster, const rig_quad *quad,
                          const struct speck *speck)
{
    const struct view *view = &raster->view;
    double u = speck->x + 0.5, v = speck->y + 0.5;
    double x = quad->corners[0] + quad->matrix.a * u + quad->matrix.b * v;
    double y = quad->corners[1] + quad->matrix.c * u + quad->matrix.d * v;
    return (struct place){clamp(view->origin_x + view->scale * x + 1, view->width + 1) - 1,
                          clamp(view->origin_y + view->scale * y + 1, view->height + 1) - 1};
}

/* False if there is nothing to draw. */
static bool make_shape(struct raster *raster, const rig_quad *quad, struct shape *shape)
{
    const struct view *view = &raster->view;
    rig_image_info image = rig_image(raster->pack, quad->image);
    rig_matrix m = quad->matrix;
    double area = area_of(m);
    if (!raster_shows(quad))
        return false;
    const float *colour = quad->colour;
    const struct texture *texture =
        textures_get(raster->textures, quad->image, choose_detail(view, m));
    *shape = (struct shape){
        .texture = texture,
        .u = make_axis(view, quad, m.d / area, -m.b / area, image.left, texture->scale_x),
        .v = make_axis(view, quad, -m.c / area, m.a / area, image.top, texture->scale_y),
        .tint = (rgba){unit(colour[0]), unit(colour[1]), unit(colour[2]), 1} * unit(colour[3]),
        .tinted = is_tinted(quad),
        .quad = quad,
        .blend = (rig_blend)quad->blend};
    if (view->sampling == SAMPLING_ROTSPRITE)
        shape->specks = raster_specks(raster, quad);
    find_box(shape, view, quad);
    return fabs(shape->u.per_x) < LONGEST_STEP && fabs(shape->v.per_x) < LONGEST_STEP;
}

/* From shapes to rows ------------------------------------------------------------------------- */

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
    return (struct run){from > run.from ? (int)from : run.from, to < run.to ? (int)to : run.to};
}

/* The pixels of a row that lie on a shape's texture, and the walk from the first of them. */
static struct run cross(const struct shape *shape, int y, struct walk *walk)
{
    double u = shape->u.start + shape->u.per_x * shape->left + shape->u.per_y * y;
    double v = shape->v.start + shape->v.per_x * shape->left + shape->v.per_y * y;
    if (!(fabs(u) + fabs(v) < (double)LONGEST_STEP * RM_IMAGE_SIDE_LIMIT))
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
        struct place place = raster_place(raster, shape->quad, &shape->specks.items[i]);
        if (place.y == y && place.x >= run.from && place.x < run.to)
            raster->samples[place.x - run.from] = spans_colour(colour);
    }
}

static void paint(struct raster *raster, const struct shape *shape, int y, struct run run,
                  struct walk walk, uint16_t *owners)
{
    int count = run.to - run.from;
    rgba *samples = raster->samples;
    if (raster->view.sampling == SAMPLING_BILINEAR)
        raster->spans->bilinear(samples, count, walk);
    else
        spans_nearest(samples, count, walk);
    restore_specks(raster, shape, y, run);
    for (int i = 0; shape->tinted && i < count; i++)
        samples[i] *= shape->tint;
    bool hides = shape->blend == RIG_BLEND_NORMAL;
    if (hides)
        raster->spans->over(raster->row + run.from, samples, count);
    else
        spans_blend(raster->row + run.from, samples, count, shape->blend);
    for (int i = 0; owners && i < count; i++)
        if (samples[i][3] >= TEXEL_FULL / 2.0F && (hides || !owners[run.from + i]))
            owners[run.from + i] = shape->owner;
}

static struct run draw_row(struct raster *raster, int shape_count, int y, struct canvas canvas)
{
    int width = raster->view.width;
    uint16_t *owners = canvas.owners ? canvas.owners + (size_t)y * (size_t)width : NULL;
    struct run drawn = raster->background[3] > 0 ? (struct run){0, width} : (struct run){width, 0};
    for (const struct shape *shape = raster->shapes; shape_count-- > 0; shape++) {
        if (y < shape->top || y >= shape->bottom)
            continue;
        struct walk walk;
        struct run run = cross(shape, y, &walk);
        if (run.from >= run.to)
            continue;
        paint(raster, shape, y, run, walk, owners);
        drawn = span_both(drawn, run);
    }
    if (drawn.from >= drawn.to)
        return drawn;
    uint8_t *pixels = canvas.pixels + (size_t)y * canvas.stride;
    raster->spans->store(pixels + (size_t)drawn.from * RM_PIXEL_BYTES, raster->row + drawn.from,
                         drawn.to - drawn.from);
    fill(raster->row, drawn, raster->background);
    return drawn;
}

struct image_box raster_draw(struct raster *raster, const rig_quad *quads, int count,
                             struct canvas canvas)
{
    textures_make_room(raster->textures);
    int shape_count = 0;
    for (int i = 0; i < count; i++)
        if (make_shape(raster, &quads[i], &raster->shapes[shape_count]))
            raster->shapes[shape_count++].owner = (uint16_t)(i + 1);
    struct run columns = {raster->view.width, 0}, rows = {raster->view.height, 0};
    for (int y = 0; y < raster->view.height; y++) {
        struct run drawn = draw_row(raster, shape_count, y, canvas);
        if (drawn.from < drawn.to) {
            columns = span_both(columns, drawn);
            rows = span_both(rows, (struct run){y, y + 1});
        }
    }
    if (rows.from >= rows.to)
        return (struct image_box){0};
    return (struct image_box){columns.from, rows.from, columns.to, rows.to};
}
