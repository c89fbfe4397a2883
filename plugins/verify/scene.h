/* A pose that can be asked what covers a point. It looks at the art itself, so its answers do not
 * depend on the size at which anything is drawn. The call owns everything. */
#pragma once

#include <math.h>

#include "lib/raster/film.h"

struct point {
    float x, y;
};

struct extent {
    struct point least, most;
};

#define EMPTY_EXTENT ((struct extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* A triangle of a piece. */
struct patch {
    struct extent extent;
    struct corner corners[TRIANGLE_CORNERS];
    int vertices[TRIANGLE_CORNERS]; /* of the mesh; past its last if clipping made them */
};

/* What a slot shows. Light that is added to the scene is not a piece. */
struct piece {
    int slot, bone, image, mesh; /* -1 for no mesh */
    struct source source;
    bool is_clipped;
    rig_matrix to_world, to_source; /* unless it bends: from and to pixels of the trimmed image */

    /* Of one that bends or is clipped: its triangles, and the box about them. */
    const struct patch *patches;
    int patch_count;
    struct extent extent;
};

struct scene {
    struct textures *textures;
    struct piece *pieces; /* back to front */
    int count;
    int *of_slot; /* the index of each slot's piece, or -1 */
    rig_matrix *bones;
    struct patch *patches;
    int patch_room;
};

struct scene scene_new(const struct film *film, struct textures *textures);

/* Takes the pose that the film is at. */
void scene_take(struct scene *scene, const struct film *film);

/* The rest pose in the film's skin, with these bones off; NULL for none. */
struct scene scene_at_rest(struct film *film, struct textures *textures, const uint8_t *off);

/* The piece that shows what one of another scene does, or NULL. */
const struct piece *scene_find(const struct scene *scene, const struct piece *other);

bool piece_is_opaque(const struct piece *piece, int x, int y);
bool piece_covers(const struct piece *piece, struct point point);

/* Where a point of its image is in the pose; NaN if a mesh does not show that point. */
struct point piece_place(const struct piece *piece, struct point at);

/* The bone that carries it; of a mesh, the one that pulls most near a point of the pose. */
int piece_bone_near(const rig_pack *pack, const struct piece *piece, struct point point);

/* The frontmost piece that covers a point, from `first` on; or NULL. */
const struct piece *scene_cover(const struct scene *scene, const struct piece *first,
                                struct point point);

/* A point that is NaN adds nothing. */
void extent_include(struct extent *extent, struct point point);

struct point matrix_apply(rig_matrix matrix, struct point point);
rig_matrix matrix_invert(rig_matrix matrix);
float matrix_determinant(rig_matrix matrix);
