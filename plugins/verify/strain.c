#include "strain.h"

#include <math.h>
#include <sys/param.h>

#include "lib/base/numbers.h"
#include "lib/base/pixel.h"
#include "weights.h"

enum {
    INK_STEPS = 6 /* a triangle's art is looked at in so many rows */
};

#define LEAST_INK 0.1F     /* a triangle with less shows nothing that could be seen to stretch */
#define LEAST_GROWTH 0.15F /* of the mesh's size: a short edge may well triple unseen */

/* A mesh at rest, as one slot shows it. */
struct form {
    int mesh, image, carrier;
    struct point *points;
    float *inks; /* of each triangle: the mean alpha of its art, from 0 to 1 */
    float size, area;
    struct form *next; /* of the same slot */
};

struct strain {
    const struct film *film;
    const rig_matrix *rest;
    struct form **of_slot;
};

/* The worst place so far. */
struct worst {
    float value;
    int vertex;
};

struct strain *strain_new(const struct film *film, const rig_matrix *rest)
{
    struct strain *strain = rm_alloc(film->call, 1, sizeof *strain);
    size_t slots = (size_t)rig_count(film->pack, RIG_SLOTS);
    *strain = (struct strain){film, rest, rm_alloc(film->call, slots, sizeof(void *))};
    return strain;
}

static const rig_triangle_row *triangles_in(const rig_pack *pack, int mesh, int *count)
{
    rig_span span = RIG_ROWS(pack, mesh)[mesh].triangles;
    *count = span.count;
    return RIG_ROWS(pack, triangle) + span.first;
}

static float area_of(const struct point *points, rig_triangle_row triangle)
{
    struct point first = points[triangle.first], second = points[triangle.second];
    struct point third = points[triangle.third];
    return (second.x - first.x) * (third.y - first.y) - (second.y - first.y) * (third.x - first.x);
}

static float distance(struct point from, struct point to)
{
    return sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static float ink_of(struct source source, const struct corner *corners)
{
    int sum = 0, count = 0;
    for (int row = 0; row < INK_STEPS; row++) {
        for (int column = 0; row + column < INK_STEPS; column++, count++) {
            double second = (row + 1.0 / 3) / INK_STEPS, third = (column + 1.0 / 3) / INK_STEPS;
            double first = 1 - second - third;
            double x = first * corners[0].u + second * corners[1].u + third * corners[2].u;
            double y = first * corners[0].v + second * corners[1].v + third * corners[2].v;
            if (x >= 0 && y >= 0 && x < source.width && y < source.height)
                sum +=
                    source.pixels[(size_t)y * source.stride + (size_t)x * RM_PIXEL_BYTES + ALPHA];
        }
    }
    return (float)sum / (float)(count * UINT8_MAX);
}

static struct point place_at_rest(const struct strain *strain, const struct form *form, int vertex)
{
    struct point sum = {0, 0};
    struct weights weights = weights_of(strain->film->pack, form->mesh, vertex);
    for (const rig_weight_row *row = weights.first; row < weights.end; row++) {
        rig_matrix bone = strain->rest[row->bone < 0 ? form->carrier : row->bone];
        struct point point = matrix_apply(bone, (struct point){row->x, row->y});
        sum = (struct point){sum.x + row->weight * point.x, sum.y + row->weight * point.y};
    }
    return sum;
}

/* By the mesh's own triangles, whatever clipping has left of them. */
static void find_inks(const struct film *film, const rig_shape *part, struct form *form)
{
    int count;
    const rig_triangle_row *rows = triangles_in(film->pack, part->mesh, &count);
    struct source source = textures_source(film->textures, form->image);
    struct triangles triangles = triangles_of(film->pack, &film->list, part);
    form->inks = rm_alloc(film->call, (size_t)count, sizeof *form->inks);
    for (int i = 0; i < count; i++) {
        const struct corner corners[] = {
            triangles_corner(&triangles, part->first_vertex + rows[i].first),
            triangles_corner(&triangles, part->first_vertex + rows[i].second),
            triangles_corner(&triangles, part->first_vertex + rows[i].third)};
        float area = fabsf(area_of(form->points, rows[i]));
        form->inks[i] = isnormal(area) ? ink_of(source, corners) : 0;
        form->area += isnormal(area) ? form->inks[i] * area : 0;
    }
}

static const struct form *form_of(struct strain *strain, const rig_shape *part)
{
    const struct film *film = strain->film;
    struct form **first = &strain->of_slot[part->quad.slot];
    for (const struct form *form = *first; form; form = form->next)
        if (form->mesh == part->mesh && form->image == part->quad.image)
            return form;
    struct form *form = rm_alloc(film->call, 1, sizeof *form);
    *form = (struct form){part->mesh, part->quad.image,
                          RIG_ROWS(film->pack, slot)[part->quad.slot].bone, .next = *first};
    form->points = rm_alloc(film->call, (size_t)part->vertex_count, sizeof *form->points);
    struct extent extent = EMPTY_EXTENT;
    for (int i = 0; i < part->vertex_count; i++) {
        form->points[i] = place_at_rest(strain, form, i);
        extent_include(&extent, form->points[i]);
    }
    form->size = MAX(extent.most.x - extent.least.x, extent.most.y - extent.least.y);
    find_inks(film, part, form);
    return *first = form;
}

static int farther_moved(const struct form *form, const struct point *points, int one, int other)
{
    return distance(form->points[one], points[one]) > distance(form->points[other], points[other])
               ? one
               : other;
}

static struct worst find_flip(const rig_pack *pack, const struct form *form,
                              const struct point *points)
{
    int count;
    const rig_triangle_row *rows = triangles_in(pack, form->mesh, &count);
    struct worst largest[2] = {{0}}; /* by whether it faces the other way than at rest */
    float areas[2] = {0};
    for (int i = 0; i < count; i++) {
        float area = area_of(points, rows[i]), shown = form->inks[i] * fabsf(area);
        if (!(shown > 0))
            continue;
        int side = area * area_of(form->points, rows[i]) < 0;
        areas[side] += shown;
        if (shown > largest[side].value)
            largest[side] = (struct worst){
                shown, farther_moved(form, points, rows[i].first,
                                     farther_moved(form, points, rows[i].second, rows[i].third))};
    }
    /* Of no less than its area at rest, since a mesh that is seen edge on has no side to speak of.
     */
    int lesser = areas[1] < areas[0];
    return (struct worst){areas[lesser] / MAX(areas[0] + areas[1], form->area),
                          largest[lesser].vertex};
}

/* The most by which a matrix lengthens a line. */
static float reach_of(rig_matrix matrix)
{
    struct point origin = {0, 0};
    return (distance(origin, (struct point){matrix.a + matrix.d, matrix.c - matrix.b}) +
            distance(origin, (struct point){matrix.a - matrix.d, matrix.c + matrix.b})) /
           2;
}

/* The most by which any bone that pulls a vertex is scaled from its rest. */
static float scale_at(const struct strain *strain, const struct form *form, int vertex)
{
    float most = 0;
    struct weights weights = weights_of(strain->film->pack, form->mesh, vertex);
    for (const rig_weight_row *row = weights.first; row < weights.end; row++) {
        int bone = row->bone < 0 ? form->carrier : row->bone;
        rig_matrix now = strain->film->bones[bone], undo = matrix_invert(strain->rest[bone]);
        rig_matrix change = {now.a * undo.a + now.b * undo.c, now.a * undo.b + now.b * undo.d,
                             now.c * undo.a + now.d * undo.c, now.c * undo.b + now.d * undo.d};
        most = MAX(reach_of(change), most);
    }
    return most;
}

static float stretch_of(const struct strain *strain, const struct form *form,
                        const struct point *points, int from, int to)
{
    float rested = distance(form->points[from], form->points[to]);
    float length = distance(points[from], points[to]), least = rested + LEAST_GROWTH * form->size;
    if (!(length > least))
        return 0;
    length /= MAX(1, MAX(scale_at(strain, form, from), scale_at(strain, form, to)));
    return length > least ? length / rested : 0;
}

static struct worst find_stretch(const struct strain *strain, const struct form *form,
                                 const struct point *points)
{
    int count;
    const rig_triangle_row *rows = triangles_in(strain->film->pack, form->mesh, &count);
    struct worst worst = {0};
    for (int i = 0; i < count; i++) {
        const int ends[] = {rows[i].first, rows[i].second, rows[i].third, rows[i].first};
        for (int edge = 0; edge < TRIANGLE_CORNERS && form->inks[i] >= LEAST_INK; edge++) {
            float stretch = stretch_of(strain, form, points, ends[edge], ends[edge + 1]);
            if (stretch > worst.value)
                worst = (struct worst){stretch,
                                       farther_moved(form, points, ends[edge], ends[edge + 1])};
        }
    }
    return worst;
}

static void push(const struct film *film, rm_value list, int frame, const rig_shape *part,
                 struct worst worst)
{
    rm_call *call = film->call;
    if (!(worst.value > 0))
        return;
    int carrier = RIG_ROWS(film->pack, slot)[part->quad.slot].bone;
    int bone = weights_heaviest(weights_of(film->pack, part->mesh, worst.vertex), carrier);
    rm_value entry = rm_new_table(call);
    rm_set(call, entry, "frame", rm_number(frame));
    rm_set(call, entry, "slot", rm_number(part->quad.slot + 1));
    rm_set(call, entry, "bone", rm_string(rig_name(film->pack, RIG_BONES, bone)));
    rm_set(call, entry, "value", numbers_from_float(worst.value));
    rm_push(call, list, entry);
}

void strain_measure(struct strain *strain, int frame, rm_value flips, rm_value stretches)
{
    const struct film *film = strain->film;
    const rig_triangles *list = &film->list;
    for (const rig_shape *part = list->shapes; part < list->shapes + list->used.shapes; part++) {
        if (part->mesh < 0 || !shapes_shows(part))
            continue;
        const struct form *form = form_of(strain, part);
        const struct point *points = (const struct point *)list->positions + part->first_vertex;
        push(film, flips, frame, part, find_flip(film->pack, form, points));
        push(film, stretches, frame, part, find_stretch(strain, form, points));
    }
}
