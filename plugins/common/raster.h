/* Draws the runtime's quads. It goes a row at a time: every part that crosses the row is sampled
 * and blended in floats, which stay in the first cache, and the row is rounded once. So an
 * unrotated, unscaled part on whole pixels comes out exactly, soft edges included. */
#pragma once

#include "common/images.h"
#include "common/spans.h"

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

struct canvas {
    uint8_t *pixels; /* transparent at first; only what is drawn on is written */
    size_t stride;   /* in bytes */
    /* Optional, zero at first, and as wide as the view. Gets 1 + the index of the frontmost quad
     * that is at least half opaque at each pixel; a blended one gets only what is free. */
    uint16_t *owners;
};

struct raster;

/* The call owns the result. */
struct raster *raster_new(struct textures *textures, struct view view, const struct spans *spans);

/* Gives a box outside which nothing was written. */
struct image_box raster_draw(struct raster *raster, const rig_quad *quads, int count,
                             struct canvas canvas);

/* False if a quad is blank, transparent or flat. */
bool raster_shows(const rig_quad *quad);

/* The specks that a quad's sampling could lose: none if it is filtered, square or shrunk. Nearest
 * sampling does lose some; SAMPLING_ROTSPRITE puts each back at its place. */
struct specks raster_specks(struct raster *raster, const rig_quad *quad);

struct place {
    int x, y;
};

/* Off the canvas it is only somewhere off it. */
struct place raster_place(const struct raster *raster, const rig_quad *quad,
                          const struct speck *speck);
