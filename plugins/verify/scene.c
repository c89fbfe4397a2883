#include "scene.h"

#include <math.h>
#include <sys/param.h>

#include "gauge.h"
#include "lib/base/pixel.h"
#include "weights.h"

struct point matrix_apply(rig_matrix matrix, struct point point)
{
    return (struct point){matrix.a * point.x + matrix.b * point.y + matrix.x,
                          matrix.c * point.x + matrix.d * point.y + matrix.y};
}

float matrix_determinant(rig_matrix matrix)
{
    return matrix.a * matrix.d - matrix.b * matrix.c;
}

rig_matrix matrix_invert(rig_matrix matrix)
{
    float area = matrix_determinant(matrix);
    rig_matrix inverse = {matrix.d / area, -matrix.b / area, -matrix.c / area, matrix.a / area};
    struct point origin = matrix_apply(inverse, (struct point){-matrix.x, -matrix.y});
    inverse.x = origin.x;
    inverse.y = origin.y;
    return inverse;
}

void extent_include(struct extent *extent, struct point point)
{
    extent->least = (struct point){MIN(point.x, extent->least.x), MIN(point.y, extent->least.y)};
    extent->most = (struct point){MAX(point.x, extent->most.x), MAX(point.y, extent->most.y)};
}

static bool extent_holds(const struct extent *extent, struct point point)
{
    return point.x >= extent->least.x && point.x <= extent->most.x && point.y >= extent->least.y &&
           point.y <= extent->most.y;
}

struct scene scene_new(const struct film *film, struct textures *textures)
{
    size_t slots = (size_t)rig_count(film->pack, RIG_SLOTS);
    size_t bones = (size_t)rig_count(film->pack, RIG_BONES);
    return (struct scene){.textures = textures,
                          .pieces = rm_alloc(film->call, slots, sizeof(struct piece)),
                          .of_slot = rm_alloc(film->call, slots, sizeof(int)),
                          .bones = rm_alloc(film->call, bones, sizeof(rig_matrix))};
}

static void take_patches(struct piece *piece, struct patch *patches, struct triangles triangles,
                         int first_vertex)
{
    piece->patches = patches;
    piece->patch_count = triangles.count;
    piece->extent = EMPTY_EXTENT;
    for (struct patch *patch = patches; patch < patches + triangles.count; patch++) {
        patch->extent = EMPTY_EXTENT;
        for (int i = 0; i < TRIANGLE_CORNERS; i++) {
            int vertex = (int)*triangles.indices++;
            struct corner corner = patch->corners[i] = triangles_corner(&triangles, vertex);
            patch->vertices[i] = vertex - first_vertex;
            extent_include(&patch->extent, (struct point){(float)corner.x, (float)corner.y});
        }
        extent_include(&piece->extent, patch->extent.least);
        extent_include(&piece->extent, patch->extent.most);
    }
}

static struct piece take_piece(struct scene *scene, const struct film *film, const rig_shape *part)
{
    const rig_quad *quad = &part->quad;
    struct piece piece = {.slot = quad->slot,
                          .bone = RIG_ROWS(film->pack, slot)[quad->slot].bone,
                          .image = quad->image,
                          .source = textures_source(scene->textures, quad->image),
                          .mesh = part->mesh,
                          .is_clipped = part->is_clipped,
                          .to_world = quad->matrix};
    piece.to_world.x = quad->corners[0];
    piece.to_world.y = quad->corners[1];
    piece.to_source = matrix_invert(piece.to_world);
    if (!triangles_is_quad(part))
        take_patches(&piece, scene->patches + part->first_index / TRIANGLE_CORNERS,
                     triangles_of(film->pack, &film->list, part), part->first_vertex);
    return piece;
}

void scene_take(struct scene *scene, const struct film *film)
{
    const rig_pack *pack = film->pack;
    memcpy(scene->bones, film->bones, (size_t)rig_count(pack, RIG_BONES) * sizeof *film->bones);
    for (int slot = 0; slot < rig_count(pack, RIG_SLOTS); slot++)
        scene->of_slot[slot] = -1;
    scene->count = 0;
    const rig_triangles *list = &film->list;
    if (list->used.indices / TRIANGLE_CORNERS > scene->patch_room) {
        scene->patch_room = 2 * (list->used.indices / TRIANGLE_CORNERS);
        scene->patches = rm_alloc(film->call, (size_t)scene->patch_room, sizeof *scene->patches);
    }
    for (const rig_shape *part = list->shapes; part < list->shapes + list->used.shapes; part++) {
        if (!shapes_shows(part) || part->quad.blend != RIG_BLEND_NORMAL)
            continue;
        scene->of_slot[part->quad.slot] = scene->count;
        scene->pieces[scene->count++] = take_piece(scene, film, part);
    }
}

struct scene scene_at_rest(struct film *film, struct textures *textures, const uint8_t *off)
{
    struct film rest = *film;
    rest.desc = (rig_pose_desc){.skin = film->desc.skin, .off = off};
    film_seek(&rest, 0);
    struct scene scene = scene_new(&rest, textures);
    scene_take(&scene, &rest);
    return scene;
}

const struct piece *scene_find(const struct scene *scene, const struct piece *other)
{
    int index = scene->of_slot[other->slot];
    return index >= 0 && scene->pieces[index].image == other->image ? &scene->pieces[index] : NULL;
}

bool piece_is_opaque(const struct piece *piece, int x, int y)
{
    const uint8_t *row = piece->source.pixels + (size_t)y * piece->source.stride;
    return row[(size_t)x * RM_PIXEL_BYTES + ALPHA] >= OPAQUE_ALPHA;
}

static bool is_opaque_at(const struct piece *piece, struct point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < (float)piece->source.width &&
           at.y < (float)piece->source.height && piece_is_opaque(piece, (int)at.x, (int)at.y);
}

/* Finds a point of the pose in the image. False if it is not in this triangle. */
static bool find_in(const struct corner *corners, struct point point, struct point *at)
{
    double area = triangles_area(corners), u = 0, v = 0;
    for (int i = 0; i < TRIANGLE_CORNERS; i++) {
        struct corner from = corners[(i + 1) % TRIANGLE_CORNERS];
        struct corner to = corners[(i + 2) % TRIANGLE_CORNERS];
        double share =
            (from.x - point.x) * (to.y - point.y) - (from.y - point.y) * (to.x - point.x);
        if (share * area < 0)
            return false;
        u += share * corners[i].u;
        v += share * corners[i].v;
    }
    *at = (struct point){(float)(u / area), (float)(v / area)};
    return true;
}

bool piece_covers(const struct piece *piece, struct point point)
{
    if (!piece->patches)
        return is_opaque_at(piece, matrix_apply(piece->to_source, point));
    if (!extent_holds(&piece->extent, point))
        return false;
    struct point at;
    for (const struct patch *patch = piece->patches; patch < piece->patches + piece->patch_count;
         patch++)
        if (extent_holds(&patch->extent, point) && find_in(patch->corners, point, &at) &&
            is_opaque_at(piece, at))
            return true;
    return false;
}

struct point piece_place(const struct piece *piece, struct point at)
{
    if (piece->mesh < 0)
        return matrix_apply(piece->to_world, at);
    for (int i = 0; i < piece->patch_count; i++) {
        struct corner reversed[TRIANGLE_CORNERS];
        for (int place = 0; place < TRIANGLE_CORNERS; place++) {
            struct corner corner = piece->patches[i].corners[place];
            reversed[place] = (struct corner){corner.u, corner.v, corner.x, corner.y};
        }
        struct point point;
        if (find_in(reversed, at, &point))
            return point;
    }
    return (struct point){NAN, NAN};
}

int piece_bone_near(const rig_pack *pack, const struct piece *piece, struct point point)
{
    if (piece->mesh < 0)
        return piece->bone;
    int count = RIG_ROWS(pack, mesh)[piece->mesh].vertices.count, nearest = -1;
    double least = INFINITY;
    for (const struct patch *patch = piece->patches; patch < piece->patches + piece->patch_count;
         patch++) {
        for (int i = 0; i < TRIANGLE_CORNERS; i++) {
            double across = patch->corners[i].x - point.x, down = patch->corners[i].y - point.y;
            if (patch->vertices[i] < count && across * across + down * down < least) {
                least = across * across + down * down;
                nearest = patch->vertices[i];
            }
        }
    }
    return nearest < 0 ? piece->bone
                       : weights_heaviest(weights_of(pack, piece->mesh, nearest), piece->bone);
}

const struct piece *scene_cover(const struct scene *scene, const struct piece *first,
                                struct point point)
{
    for (const struct piece *piece = scene->pieces + scene->count; piece > first;)
        if (piece_covers(--piece, point))
            return piece;
    return NULL;
}
