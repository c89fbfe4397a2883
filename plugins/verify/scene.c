#include "scene.h"

#include <math.h>
#include <pack.h>

#include "gauge.h"
#include "lib/base/pixel.h"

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

struct scene scene_new(const struct film *film, struct textures *textures)
{
    size_t slots = (size_t)rig_count(film->pack, RIG_SLOTS);
    size_t bones = (size_t)rig_count(film->pack, RIG_BONES);
    return (struct scene){.textures = textures,
                          .pieces = rm_alloc(film->call, slots, sizeof(struct piece)),
                          .of_slot = rm_alloc(film->call, slots, sizeof(int)),
                          .bones = rm_alloc(film->call, bones, sizeof(rig_matrix))};
}

void scene_take(struct scene *scene, const struct film *film)
{
    const rig_pack *pack = film->pack;
    memcpy(scene->bones, film->bones, (size_t)rig_count(pack, RIG_BONES) * sizeof *film->bones);
    for (int slot = 0; slot < rig_count(pack, RIG_SLOTS); slot++)
        scene->of_slot[slot] = -1;
    scene->count = 0;
    for (const rig_quad *quad = film->quads; quad < film->quads + film->quad_count; quad++) {
        if (!shapes_shows(quad) || quad->blend != RIG_BLEND_NORMAL)
            continue;
        rig_matrix to_world = quad->matrix;
        to_world.x = quad->corners[0];
        to_world.y = quad->corners[1];
        scene->of_slot[quad->slot] = scene->count;
        scene->pieces[scene->count++] =
            (struct piece){.slot = quad->slot,
                           .bone = RIG_ROWS(pack, slot)[quad->slot].bone,
                           .image = quad->image,
                           .source = textures_source(scene->textures, quad->image),
                           .to_world = to_world,
                           .to_source = matrix_invert(to_world)};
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

bool piece_covers(const struct piece *piece, struct point point)
{
    struct point at = matrix_apply(piece->to_source, point);
    return at.x >= 0 && at.y >= 0 && at.x < (float)piece->source.width &&
           at.y < (float)piece->source.height && piece_is_opaque(piece, (int)at.x, (int)at.y);
}

const struct piece *scene_cover(const struct scene *scene, const struct piece *first,
                                struct point point)
{
    for (const struct piece *piece = scene->pieces + scene->count; piece > first;)
        if (piece_covers(--piece, point))
            return piece;
    return NULL;
}
