#include "lib/raster/facets.h"

#include <math.h>
#include <sys/param.h>

/* In texels: how far past a triangle the centre of a pixel on its edge may sample. */
#define SPILL 1.5

/* A mesh has some three links at a vertex. Past this many, an edge is taken for a rim, which costs
 * time and changes nothing. */
#define MOST_LINKS_SOUGHT 16

/* An edge as its triangle has it, going clockwise, in a list of those at the lesser of its
 * vertices. Two that go opposite ways between the same vertices are inside the part. */
struct link {
    struct corner from, to;
    uint32_t start, end;
    int facet, earlier; /* `earlier` counts from 1 */
    bool is_inside;
};

void facets_begin(struct facets *facets, const rig_triangles *list)
{
    rm_call *call = facets->textures->call;
    facets->list = list;
    facets->count = facets->rim_count = 0;
    if (list->used.vertices >= facets->vertex_room) {
        facets->vertex_room = MAX(list->used.vertices + 1, 2 * facets->vertex_room);
        facets->last_links =
            rm_alloc(call, (size_t)facets->vertex_room, sizeof *facets->last_links);
    }
    memset(facets->last_links, 0, (size_t)list->used.vertices * sizeof *facets->last_links);
    if (list->used.indices > facets->room) {
        facets->room = MAX(list->used.indices, 2 * facets->room);
        facets->items =
            rm_alloc(call, (size_t)facets->room / TRIANGLE_CORNERS, sizeof *facets->items);
        facets->rims = rm_alloc(call, (size_t)facets->room, sizeof *facets->rims);
        facets->links = rm_alloc(call, (size_t)facets->room, sizeof *facets->links);
    }
}

static struct edge make_edge(struct corner one, struct corner other)
{
    struct corner top = other.y < one.y ? other : one, bottom = other.y < one.y ? one : other;
    double lean = bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
    return (struct edge){top.y, bottom.y, top.x, lean};
}

/* An image and its texture, along one axis. */
struct side {
    int pixels, texels; /* without the texture's border */
    double scale;
};

/* `places` are those of the corners in the image. Where a triangle ends
 * with its image the cover softens the edge, so the texture's transparent border is kept out. */
static struct held_axis make_axis(const struct corner *corners, const double *places,
                                  struct side side, double border)
{
    double area = triangles_area(corners), scale = side.scale;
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
    double last = side.texels + 1 - 1.0 / WEIGHT_ONE;
    double least = low > -0.5 ? 1 : 0;
    double most =
        high < side.pixels + 0.5 && border < 1 ? side.texels + 1.0 / (2 * WEIGHT_ONE) : last;
    double spill = SPILL * MAX(scale, 1);
    return (struct held_axis){
        axis, (int64_t)(facets_within(low * scale + border - spill, least, most) * WALK_ONE),
        (int64_t)(facets_within(high * scale + border + spill, least, most) * WALK_ONE)};
}

static void add_link(struct facets *facets, struct link *link)
{
    int *last = &facets->last_links[MIN(link->start, link->end)];
    for (int at = *last, sought = 0; at > 0 && sought < MOST_LINKS_SOUGHT; sought++) {
        struct link *other = &facets->links[at - 1];
        if (!other->is_inside && other->start == link->end && other->end == link->start) {
            other->is_inside = link->is_inside = true;
            return;
        }
        at = other->earlier;
    }
    link->earlier = *last;
    *last = (int)(link - facets->links) + 1;
}

static void add_links(struct facets *facets, const struct corner *corners, const uint32_t *vertices)
{
    int step = triangles_area(corners) > 0 ? 1 : TRIANGLE_CORNERS - 1;
    for (int i = 0; i < TRIANGLE_CORNERS; i++) {
        int next = (i + step) % TRIANGLE_CORNERS;
        struct link *link = &facets->links[TRIANGLE_CORNERS * facets->count + i];
        *link =
            (struct link){corners[i], corners[next], vertices[i], vertices[next], facets->count};
        add_link(facets, link);
    }
}

static void add_rims(struct facets *facets, struct shape *shape)
{
    shape->rims.from = facets->rim_count;
    for (int i = TRIANGLE_CORNERS * shape->facets.from; i < TRIANGLE_CORNERS * shape->facets.to;
         i++) {
        const struct link *link = &facets->links[i];
        if (link->is_inside)
            continue;
        bool rises = link->to.y < link->from.y;
        struct edge edge = make_edge(link->from, link->to);
        facets->rims[facets->rim_count++] = (struct rim){
            facets_pixels_over(edge.top, edge.bottom, facets->view->height), edge,
            rises ? link->from.x : link->to.x, rises ? 1 : -1, &facets->items[link->facet]};
    }
    shape->rims.to = facets->rim_count;
}

static void set_edges(struct facet *facet, const struct corner *corners, int height)
{
    int top = 0, bottom = 1;
    for (int i = 0; i < TRIANGLE_CORNERS; i++) {
        top = corners[i].y < corners[top].y ? i : top;
        bottom = corners[i].y > corners[bottom].y ? i : bottom;
    }
    int middle = TRIANGLE_CORNERS - top - bottom;
    facet->tall = make_edge(corners[top], corners[bottom]);
    facet->upper = make_edge(corners[top], corners[middle]);
    facet->lower = make_edge(corners[middle], corners[bottom]);
    facet->rows = (struct run){(int)facets_within(corners[top].y + 1 - CENTRE_Y, 0, height),
                               (int)facets_within(corners[bottom].y + 1 - CENTRE_Y, 0, height)};
}

static void add_facet(struct facets *facets, struct shape *shape, const struct corner *corners,
                      rig_image_info image)
{
    struct facet *facet = &facets->items[facets->count++];
    set_edges(facet, corners, facets->view->height);
    if (facets->view->content == CONTENT_NORMAL)
        facet->matrix =
            isnormal(triangles_image_area(corners)) ? triangles_matrix(corners) : (rig_matrix){0};
    const struct texture *texture = shape->texture;
    double border = shapes_border(facets->view);
    const double across[] = {corners[0].u, corners[1].u, corners[2].u};
    const double down[] = {corners[0].v, corners[1].v, corners[2].v};
    facet->u = make_axis(corners, across,
                         (struct side){image.width, texture->width - 2, texture->scale_x}, border);
    facet->v = make_axis(
        corners, down, (struct side){image.height, texture->height - 2, texture->scale_y}, border);
    struct run rows = facets_pixels_over(facet->tall.top, facet->tall.bottom, facets->view->height);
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
    bool is_soft = view->sampling == SAMPLING_BILINEAR;
    shape->top = view->height;
    shape->facets.from = facets->count;
    for (int i = 0; i < triangles.count; i++) {
        struct corner corners[TRIANGLE_CORNERS];
        triangles_get(&triangles, i, corners);
        for (struct corner *corner = corners; corner < corners + TRIANGLE_CORNERS; corner++) {
            corner->x = view->origin_x + view->scale * corner->x;
            corner->y = view->origin_y + view->scale * corner->y;
        }
        if (!isnormal(triangles_area(corners)))
            continue;
        if (is_soft)
            add_links(facets, corners, triangles.indices + (ptrdiff_t)i * TRIANGLE_CORNERS);
        add_facet(facets, shape, corners, triangles.image);
    }
    shape->facets.to = facets->count;
    if (is_soft)
        add_rims(facets, shape);
    return shape->top < shape->bottom;
}
