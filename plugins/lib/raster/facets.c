#include "lib/raster/facets.h"

#include <math.h>
#include <sys/param.h>

/* Centres are tested a little off the middle, along which art on whole pixels has its edges. */
#define CENTRE_X 0.50137
#define CENTRE_Y 0.50059

#define LEAST_COVER (0.5F / UINT8_MAX)
#define UPRIGHT 1e-6 /* in pixels: an edge that leans less within a row does not lean */

/* In texels: how far past a triangle the centre of a pixel on its edge may sample. */
#define SPILL 1.5

struct edge {
    double top, bottom, x, lean; /* `x` is at the top */
    double side;                 /* 1 if the triangle lies to its right, or else -1 */
};

/* A coordinate of the texture, which is held between two places. */
struct held_axis {
    struct axis axis;
    int64_t least, most;
};

struct facet {
    struct edge edges[TRIANGLE_CORNERS];
    struct held_axis u, v;
};

/* A facet, in the row at hand. */
struct crossing {
    const struct facet *facet;
    struct run touched, centres;
};

struct facets {
    struct textures *textures;
    const struct view *view;
    const rig_triangles *list;
    struct facet *items;
    struct run *rows; /* of each item */
    struct crossing *crossings;
    int count, room;

    /* For each pixel of a row. */
    double *rises; /* of the cover, from the pixel before; zero between rows */
    float *cover;
    bool *is_painted;
};

struct facets *facets_new(struct textures *textures, const struct view *view)
{
    rm_call *call = textures->call;
    size_t width = (size_t)view->width + 1;
    struct facets *facets = rm_alloc(call, 1, sizeof *facets);
    *facets = (struct facets){textures, view, .rises = rm_alloc(call, width, sizeof(double)),
                              .cover = rm_alloc(call, width, sizeof(float)),
                              .is_painted = rm_alloc(call, width, sizeof(bool))};
    return facets;
}

void facets_begin(struct facets *facets, const rig_triangles *list)
{
    rm_call *call = facets->textures->call;
    facets->list = list;
    facets->count = 0;
    if (list->used.indices / TRIANGLE_CORNERS <= facets->room)
        return;
    facets->room = MAX(list->used.indices / TRIANGLE_CORNERS, 2 * facets->room);
    facets->items = rm_alloc(call, (size_t)facets->room, sizeof *facets->items);
    facets->rows = rm_alloc(call, (size_t)facets->room, sizeof *facets->rows);
    facets->crossings = rm_alloc(call, (size_t)facets->room, sizeof *facets->crossings);
}

static double within(double number, double least, double most)
{
    return number > least ? MIN(number, most) : least;
}

/* The whole pixels, of so many, that reach into a stretch. */
static struct run pixels_over(double from, double to, int count)
{
    double end = within(to, 0, count);
    return (struct run){(int)within(from, 0, count), (int)end + ((int)end < end)};
}

/* Setting out -------------------------------------------------------------------------------- */

/* From its upper end, so that the two triangles that share it find the same places on it. */
static struct edge make_edge(struct corner from, struct corner to, double side)
{
    if (to.y < from.y)
        return make_edge(to, from, -side);
    double lean = to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
    return (struct edge){from.y, to.y, from.x, lean, side};
}

/* `places` are those of the corners in the image, and `size` is the image's. Where a triangle ends
 * with its image the cover softens the edge, so the texture's transparent border is kept out. */
static struct held_axis make_axis(const struct corner *corners, const double *places, int size,
                                  double scale, double border)
{
    double area = triangles_area(corners);
    double to_second = (places[1] - places[0]) * scale, to_third = (places[2] - places[0]) * scale;
    struct axis axis = {
        (to_second * (corners[2].y - corners[0].y) - to_third * (corners[1].y - corners[0].y)) /
            area,
        (to_third * (corners[1].x - corners[0].x) - to_second * (corners[2].x - corners[0].x)) /
            area};
    axis.start = places[0] * scale + border + axis.per_x * (0.5 - corners[0].x) +
                 axis.per_y * (0.5 - corners[0].y);

    double low = MIN(places[0], MIN(places[1], places[2]));
    double high = MAX(places[0], MAX(places[1], places[2]));
    double texels = ceil(size * scale), last = texels + 1 - 1.0 / WEIGHT_ONE;
    double least = low > -0.5 ? 1 : 0;
    double most = high < size + 0.5 && border < 1 ? texels + 1.0 / (2 * WEIGHT_ONE) : last;
    double spill = SPILL * MAX(scale, 1);
    return (struct held_axis){
        axis, (int64_t)(within(low * scale + border - spill, least, most) * WALK_ONE),
        (int64_t)(within(high * scale + border + spill, least, most) * WALK_ONE)};
}

static void add_facet(struct facets *facets, struct shape *shape, const struct corner *corners)
{
    double area = triangles_area(corners), top = INFINITY, bottom = -INFINITY;
    if (!isnormal(area))
        return;
    struct facet *facet = &facets->items[facets->count];
    for (int i = 0; i < TRIANGLE_CORNERS; i++) {
        struct corner next = corners[(i + 1) % TRIANGLE_CORNERS];
        facet->edges[i] = make_edge(corners[i], next, area > 0 ? -1 : 1);
        top = MIN(top, next.y);
        bottom = MAX(bottom, next.y);
    }
    const struct texture *texture = shape->texture;
    rig_image_info image = rig_image(facets->textures->pack, shape->quad->image);
    double border = shapes_border(facets->view);
    const double across[] = {corners[0].u, corners[1].u, corners[2].u};
    const double down[] = {corners[0].v, corners[1].v, corners[2].v};
    facet->u = make_axis(corners, across, image.width, texture->scale_x, border);
    facet->v = make_axis(corners, down, image.height, texture->scale_y, border);
    struct run rows = facets->rows[facets->count++] =
        pixels_over(top, bottom, facets->view->height);
    shape->top = MIN(shape->top, rows.from);
    shape->bottom = MAX(shape->bottom, rows.to);
}

/* One for the whole part, since a change of sharpness would show as a seam. Each triangle has a say
 * by its area in the image. */
static struct detail choose_detail(const struct view *view, const struct triangles *triangles)
{
    double across = 0, down = 0, total = 0;
    bool is_square = true;
    for (int i = 0; i < triangles->count; i++) {
        struct corner corners[TRIANGLE_CORNERS];
        triangles_get(triangles, i, corners);
        double area = fabs(triangles_image_area(corners));
        if (!isnormal(area))
            continue;
        rig_matrix matrix = triangles_matrix(corners);
        across += area * sqrtf(matrix.a * matrix.a + matrix.c * matrix.c);
        down += area * sqrtf(matrix.b * matrix.b + matrix.d * matrix.d);
        total += area;
        is_square &= area < 1 || shapes_is_square(matrix);
    }
    return total > 0 ? shapes_detail(view, across / total, down / total, is_square)
                     : (struct detail){1, 1};
}

bool facets_add(struct facets *facets, struct shape *shape)
{
    const struct view *view = facets->view;
    struct triangles triangles = triangles_of(facets->textures->pack, facets->list, shape->part);
    shape->texture =
        textures_get(facets->textures, shape->quad->image, choose_detail(view, &triangles));
    shape->top = view->height;
    shape->facets.from = facets->count;
    for (int i = 0; i < triangles.count; i++) {
        struct corner corners[TRIANGLE_CORNERS];
        triangles_get(&triangles, i, corners);
        for (struct corner *corner = corners; corner < corners + TRIANGLE_CORNERS; corner++) {
            corner->x = view->origin_x + view->scale * corner->x;
            corner->y = view->origin_y + view->scale * corner->y;
        }
        add_facet(facets, shape, corners);
    }
    shape->facets.to = facets->count;
    return shape->top < shape->bottom;
}

/* Crossing a row ----------------------------------------------------------------------------- */

static void add_rise(double *rises, double x, double height)
{
    int column = (int)x;
    rises[column] += height * (column + 1 - x);
    rises[column + 1] += height * (x - column);
}

/* Adds what lies to the right of an edge, which has this height within the row. */
static void add_edge(struct facets *facets, double left, double right, double height)
{
    int width = facets->view->width;
    if (left >= width)
        return;
    if (right <= 0 || right - left < UPRIGHT) {
        add_rise(facets->rises, MAX(left, 0), height);
        return;
    }
    double slope = height / (right - left), x = MAX(left, 0), end = MIN(right, width);
    facets->rises[0] += slope * (x - left);
    for (int column = (int)x; x < end; column++) {
        double next = MIN(column + 1, end);
        facets->rises[column] += slope * (next - x) * (column + 1 - (x + next) / 2);
        facets->rises[column + 1] += slope * (next - x) * ((x + next) / 2 - column);
        x = next;
    }
}

static double place_on(const struct edge *edge, double y)
{
    return edge->x + edge->lean * (y - edge->top);
}

static struct crossing cross_facet(struct facets *facets, const struct facet *facet, int y)
{
    int width = facets->view->width;
    double left = INFINITY, right = -INFINITY, middle = y + CENTRE_Y;
    struct run centres = {0, 0};
    for (const struct edge *edge = facet->edges; edge < facet->edges + TRIANGLE_CORNERS; edge++) {
        double top = MAX(edge->top, y), bottom = MIN(edge->bottom, y + 1);
        if (top >= bottom)
            continue;
        double upper = place_on(edge, top), lower = place_on(edge, bottom);
        add_edge(facets, MIN(upper, lower), MAX(upper, lower), edge->side * (bottom - top));
        left = MIN(left, MIN(upper, lower));
        right = MAX(right, MAX(upper, lower));
        if (top <= middle && middle < bottom) {
            int column = (int)within(place_on(edge, middle) + 1 - CENTRE_X, 0, width);
            *(edge->side > 0 ? &centres.from : &centres.to) = column;
        }
    }
    return (struct crossing){facet, pixels_over(left, right, width), centres};
}

static double place_in(const struct held_axis *held, int x, int y)
{
    const struct axis *axis = &held->axis;
    return (axis->start + axis->per_x * x + axis->per_y * y) * WALK_ONE + WALK_NUDGE;
}

static int64_t hold(const struct held_axis *held, double place)
{
    return (int64_t)within(place, (double)held->least, (double)held->most);
}

/* The walk along a facet from a pixel, and for how many pixels it holds: up to `count`, or just one
 * if it would leave what the facet may sample. */
static int walk_from(const struct facet *facet, int x, int y, int count, struct walk *walk)
{
    double u = place_in(&facet->u, x, y), v = place_in(&facet->v, x, y);
    *walk = (struct walk){walk->texels, walk->width, hold(&facet->u, u), hold(&facet->v, v)};
    double per_u = facet->u.axis.per_x, per_v = facet->v.axis.per_x;
    bool is_held = fabs((double)walk->u - u) > 1 || fabs((double)walk->v - v) > 1;
    if (count == 1 || is_held || !(fabs(per_u) + fabs(per_v) < SHAPE_LONGEST_STEP))
        return 1;
    walk->step_u = (int64_t)(per_u * WALK_ONE);
    walk->step_v = (int64_t)(per_v * WALK_ONE);
    struct run run = {0, count};
    run = shapes_keep_inside(run, walk->u - facet->u.least, walk->step_u,
                             facet->u.most - facet->u.least + 1);
    run = shapes_keep_inside(run, walk->v - facet->v.least, walk->step_v,
                             facet->v.most - facet->v.least + 1);
    return MAX(run.to, 1);
}

struct brush {
    struct facets *facets;
    const struct texture *texture;
    int y;
    bool is_soft;
    facets_painter *paint;
    void *painter;
};

static void paint_run(const struct brush *brush, const struct facet *facet, struct run run)
{
    struct walk walk = {brush->texture->texels, brush->texture->width};
    while (run.from < run.to) {
        int count = walk_from(facet, run.from, brush->y, run.to - run.from, &walk);
        const float *cover = brush->is_soft ? brush->facets->cover + run.from : NULL;
        brush->paint(brush->painter, (struct run){run.from, run.from + count}, walk, cover);
        memset(brush->facets->is_painted + run.from, true, (size_t)count);
        run.from += count;
    }
}

/* Pixels on the outline whose centres no facet holds. The frontmost that touches one paints it. */
static void paint_rim(const struct brush *brush, const struct crossing *crossing)
{
    const struct facets *facets = brush->facets;
    for (int x = crossing->touched.from; x < crossing->touched.to; x++) {
        if (x == crossing->centres.from && x < crossing->centres.to)
            x = crossing->centres.to - 1;
        else if (!facets->is_painted[x] && facets->cover[x] > LEAST_COVER)
            paint_run(brush, crossing->facet, (struct run){x, x + 1});
    }
}

static void sum_cover(struct facets *facets, struct run run)
{
    double sum = 0;
    for (int x = run.from; x < run.to; x++) {
        sum += facets->rises[x];
        facets->rises[x] = 0;
        facets->cover[x] = sum > 1 - LEAST_COVER ? 1 : (float)MAX(sum, 0);
        facets->is_painted[x] = false;
    }
    facets->rises[run.to] = 0;
}

void facets_cross(struct facets *facets, const struct shape *shape, int y, facets_painter *paint,
                  void *painter)
{
    struct run touched = {facets->view->width, 0};
    struct crossing *end = facets->crossings;
    for (int i = shape->facets.from; i < shape->facets.to; i++) {
        if (y < facets->rows[i].from || y >= facets->rows[i].to)
            continue;
        *end = cross_facet(facets, &facets->items[i], y);
        touched = shapes_span_both(touched, end++->touched);
    }
    /* An upright edge between two pixels also adds, though nothing, to the one after the next. */
    sum_cover(facets, (struct run){touched.from, MIN(touched.to + 1, facets->view->width)});
    bool is_soft = facets->view->sampling == SAMPLING_BILINEAR;
    struct brush brush = {facets, shape->texture, y, is_soft, paint, painter};
    for (const struct crossing *crossing = facets->crossings; crossing < end; crossing++)
        paint_run(&brush, crossing->facet, crossing->centres);
    while (is_soft && end > facets->crossings)
        paint_rim(&brush, --end);
}
