/* From the runtime's quads to what the rasteriser walks: which texture to sample, and where each
 * pixel of the canvas lies on it. Shapes borrow their quads and textures. */
#pragma once

#include "lib/raster/spans.h"

/* In texels for each pixel. A thinner part than this shows nothing, and would overflow a walk. */
#define SHAPE_LONGEST_STEP 4096

enum sampling {
    SAMPLING_BILINEAR,
    SAMPLING_NEAREST,
    SAMPLING_ROTSPRITE
};

/* The pack's point (u, v) lands on the canvas at (origin_x + scale * u, origin_y + scale * v). */
struct view {
    int width, height;
    double origin_x, origin_y, scale;
    enum sampling sampling;
    uint8_t background[4];
};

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

struct place {
    int x, y;
};

/* False if a quad is blank, transparent or flat. */
bool shapes_shows(const rig_quad *quad);

/* False if there is nothing to draw. */
bool shapes_make(struct textures *textures, const struct view *view, const rig_quad *quad,
                 struct shape *shape);

/* The specks that a quad's sampling could lose: none if it is filtered, square or shrunk. Nearest
 * sampling does lose some; SAMPLING_ROTSPRITE puts each back at its place. */
struct specks shapes_specks(struct textures *textures, const struct view *view,
                            const rig_quad *quad);

/* Off the canvas it is only somewhere off it. */
struct place shapes_place(const struct view *view, const rig_quad *quad, const struct speck *speck);
