/* A pose that can be asked what covers a point. It looks at the art itself, so its answers do not
 * depend on the size at which anything is drawn. The call owns everything. */
#pragma once

#include "lib/raster/film.h"

struct point {
    float x, y;
};

struct patch {
    struct corner corners[TRIANGLE_CORNERS];
};

/* What a slot shows. Light that is added to the scene is not a piece. */
struct piece {
    int slot, bone, image;
    struct source source;
    bool bends;
    rig_matrix to_world, to_source; /* unless it bends: from and to pixels of the trimmed image */

    /* Of one that bends or is clipped: its triangles, and the box about them. */
    const struct patch *patches;
    int patch_count;
    struct point least, most;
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

/* The frontmost piece that covers a point, from `first` on; or NULL. */
const struct piece *scene_cover(const struct scene *scene, const struct piece *first,
                                struct point point);

struct point matrix_apply(rig_matrix matrix, struct point point);
rig_matrix matrix_invert(rig_matrix matrix);
float matrix_determinant(rig_matrix matrix);
