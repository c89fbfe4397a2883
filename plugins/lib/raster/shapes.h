/* From the runtime's parts to what the rasteriser walks: which texture to sample, and where each
 * pixel of the canvas lies on it. Shapes borrow their parts and textures. */
#pragma once

#include "lib/raster/spans.h"
#include "lib/raster/triangles.h"

/* In texels for each pixel. A thinner part than this shows nothing, and would overflow a walk. */
#define SHAPE_LONGEST_STEP 4096

enum sampling {
    SAMPLING_BILINEAR,
    SAMPLING_NEAREST,
    SAMPLING_ROTSPRITE
};

/* What the pictures hold. No map is tinted. */
enum content {
    CONTENT_COLOUR,
    CONTENT_NORMAL, /* directions, which turn with their parts */
    CONTENT_EMISSION,
    CONTENT_MASK
};

/* The pack's point (u, v) lands on the canvas at (origin_x + scale * u, origin_y + scale * v). */
struct view {
    int width, height;
    double origin_x, origin_y, scale;
    enum sampling sampling;
    uint8_t background[4];
    enum content content;
};

/* One coordinate of a texture, as a function of the canvas's. */
struct axis {
    double per_x, per_y, start;
};

struct run {
    int from, to;
};

/* A part, ready to be drawn. */
struct shape {
    const struct texture *texture;
    const rig_shape *part;
    const rig_quad *quad; /* the part's */
    int top, bottom;
    rgba tint, dark;
    bool tinted;
    rig_blend blend;
    uint16_t owner;

    /* Of a whole rigid part. Any other has facets. */
    struct specks specks;
    struct axis u, v;
    int left, right;
    struct run facets, rims;
};

struct place {
    int x, y;
};

/* False if a part is blank, transparent, flat or clipped away. */
bool shapes_shows(const rig_shape *part);

/* A part that adds light or shade has no surface, so it is in no map; but light is emission. */
bool shapes_is_in(const struct view *view, const rig_shape *part);

/* A shape with its colours, which is yet to be placed. */
struct shape shapes_begin(const struct view *view, const rig_shape *part);

/* Places a whole rigid part. False if there is nothing to draw. */
bool shapes_place_quad(struct textures *textures, const struct view *view, struct shape *shape);

/* For an image of which a pixel is this long in the pose, across and down. */
struct detail shapes_detail(const struct view *view, double across, double down, bool is_square);

/* Whether it turns by a multiple of a right angle. */
bool shapes_is_square(rig_matrix matrix);

/* Where an image begins in a walk. A filtered walk is half a texel behind, so that its whole part
 * is the first of the texels to mix. */
static inline double shapes_border(const struct view *view)
{
    return view->sampling == SAMPLING_BILINEAR ? 0.5 : 1;
}

static inline struct run shapes_span_both(struct run one, struct run other)
{
    return (struct run){one.from < other.from ? one.from : other.from,
                        one.to > other.to ? one.to : other.to};
}

/* The specks that a part's sampling could lose: none if it is filtered, square, shrunk or bent.
 * Nearest sampling does lose some; SAMPLING_ROTSPRITE puts each back at its place. */
struct specks shapes_specks(struct textures *textures, const struct view *view,
                            const rig_shape *part);

/* Off the canvas it is only somewhere off it. */
struct place shapes_place(const struct view *view, const rig_quad *quad, const struct speck *speck);
