/* Makes a weighted mesh of an image's shape. pull.h says how it is weighted, and refine.h where its
 * vertices go. */
#include "refine.h"
#include "weld.h"

#include <math.h>

#define FURTHEST 1e9
#define HALF_CELL 0.5

static struct point read_point(const struct shape *shape, rm_value given, const char *what)
{
    double x = rm_number_in(shape->call, rm_item(given, 0), -FURTHEST, FURTHEST, what);
    double y = rm_number_in(shape->call, rm_item(given, 1), -FURTHEST, FURTHEST, what);
    return (struct point){x / shape->cell_size + shape->margin - HALF_CELL,
                          y / shape->cell_size + shape->margin - HALF_CELL};
}

static double read_radius(const struct shape *shape, rm_value given)
{
    if (given.type == RM_NIL)
        return INFINITY;
    return rm_number_in(shape->call, given, 0, FURTHEST, "a bone's radius") / shape->cell_size;
}

static rm_value in_pixels(const struct shape *shape, int cells)
{
    return rm_number((cells - shape->margin + HALF_CELL) * shape->cell_size);
}

static void read_skeleton(const struct shape *shape, rm_value list, struct skeleton *skeleton)
{
    rm_value count = rm_number((double)rm_count(list));
    skeleton->count = rm_integer_in(shape->call, count, 1, BONE_LIMIT, "the count of bones");
    for (int i = 0; i < skeleton->count; i++) {
        struct bone *bone = &skeleton->bones[i];
        rm_value given = rm_item(list, (size_t)i);
        rm_value parent = rm_get(given, "parent"), tip = rm_get(given, "tip");
        bone->parent = NO_BONE;
        if (parent.type != RM_NIL)
            bone->parent = rm_integer_in(shape->call, parent, 1, i, "a bone's parent") - 1;
        bone->joint = read_point(shape, rm_get(given, "at"), "a bone's place");
        bone->is_rigid = rm_get(given, "rigid").boolean;
        bone->radius = read_radius(shape, rm_get(given, "radius"));
        bone->has_tip = tip.type != RM_NIL;
        if (bone->has_tip)
            bone->tip = read_point(shape, tip, "a bone's tip");
    }
}

static rm_value describe_vertex(const struct pulls *pulls, const struct vertex *vertex)
{
    rm_call *call = pulls->shape->call;
    rm_value described = rm_new_table(call), list = rm_new_table(call);
    double weights[BONE_LIMIT];
    pulls_weights(pulls, *vertex, weights);
    for (int bone = 0; bone < pulls->skeleton->count; bone++)
        rm_push(call, list, rm_number(weights[bone]));
    rm_set(call, described, "x", in_pixels(pulls->shape, vertex->spot.x));
    rm_set(call, described, "y", in_pixels(pulls->shape, vertex->spot.y));
    rm_set(call, described, "weights", list);
    return described;
}

static rm_value list_areas(const struct shape *shape, const struct skeleton *skeleton)
{
    rm_value list = rm_new_table(shape->call);
    for (int i = 0; i < skeleton->count; i++)
        rm_push(shape->call, list,
                rm_number((double)skeleton->bones[i].area * shape->cell_size * shape->cell_size));
    return list;
}

static rm_value make(rm_call *call, const rm_value *arguments)
{
    struct shape shape = shape_of(call, arguments[0].image);
    struct skeleton skeleton = {0};
    read_skeleton(&shape, arguments[1], &skeleton);
    struct pulls pulls = pulls_find(&shape, &skeleton);
    struct net net = refine_net(&pulls);
    struct mesh mesh = weld_mesh(&shape, &net);

    rm_value result = rm_new_table(call), vertices = rm_new_table(call);
    rm_value triangles = rm_new_table(call);
    for (int i = 0; i < mesh.vertex_count; i++)
        rm_push(call, vertices, describe_vertex(&pulls, &mesh.vertices[i]));
    for (int i = 0; i < mesh.corner_count; i++)
        rm_push(call, triangles, rm_number(mesh.corners[i] + 1));
    rm_set(call, result, "vertices", vertices);
    rm_set(call, result, "triangles", triangles);
    rm_set(call, result, "areas", list_areas(&shape, &skeleton));
    return result;
}

static rm_value areas(rm_call *call, const rm_value *arguments)
{
    struct shape shape = shape_of(call, arguments[0].image);
    struct skeleton skeleton = {0};
    read_skeleton(&shape, arguments[1], &skeleton);
    struct march march = march_new(&shape);
    bones_share_out(&skeleton, &march);
    return list_areas(&shape, &skeleton);
}

RM_PLUGIN(
    "Makes meshes that bend.",
    {"make", "Covers all that an image shows with triangles, and weights them to bones.",
     "{ vertices = { x, y, weights by bone }, triangles, areas by bone }. Vertices may lie a "
     "little outside the image.",
     make,
     RM_PARAMETERS({"image", RM_IMAGE, "It is not blank."},
                   {"bones", RM_TABLE,
                    "A list of { at, tip?, parent?, rigid?, radius? }, in pixels. A parent is the "
                    "number of an earlier one."})},
    {"areas", "Measures how much of an image is nearest to each bone, and makes no mesh.",
     "areas by bone, in pixels", areas,
     RM_PARAMETERS({"image", RM_IMAGE, "It is not blank."}, {"bones", RM_TABLE, "As for make."})});
