/* The rasteriser's inner loops, each over a run of pixels in one row. Every set of them does the
 * same operations in the same order, so all give the same pixels. */
#pragma once

#include "lib/raster/textures.h"

/* Premultiplied, from 0 to TEXEL_FULL. */
typedef float rgba __attribute__((vector_size(16)));
#define PER_FULL (1.0F / TEXEL_FULL)

static inline rgba spans_colour(const uint8_t *pixel)
{
    return (rgba){pixel[0], pixel[1], pixel[2], UINT8_MAX} * (float)pixel[3];
}

/* Places in a texture are fixed-point, and filtering heeds the fraction's first 8 bits. */
enum {
    WALK_BITS = 32,
    WEIGHT_BITS = 8,
    WEIGHT_ONE = 1 << WEIGHT_BITS
};

#define WALK_ONE ((int64_t)1 << WALK_BITS)

/* Added to every place, so that a whole pixel with a float's error on it is still whole. */
#define WALK_NUDGE (WALK_ONE >> (WEIGHT_BITS + 1))

/* A straight line through a texture, one step for each pixel. It must stay inside. */
struct walk {
    const struct texel *texels;
    int64_t width, u, v, step_u, step_v;
};

static inline const struct texel *walk_texel(const struct walk *walk)
{
    return &walk->texels[(walk->v >> WALK_BITS) * walk->width + (walk->u >> WALK_BITS)];
}

static inline int walk_weight(int64_t place)
{
    return (int)(place >> (WALK_BITS - WEIGHT_BITS)) & (WEIGHT_ONE - 1);
}

static inline void walk_on(struct walk *walk)
{
    walk->u += walk->step_u;
    walk->v += walk->step_v;
}

struct spans {
    void (*bilinear)(rgba *samples, int count, struct walk walk);
    /* Lays samples over a row. */
    void (*over)(rgba *row, const rgba *samples, int count);
    /* Writes a row as 8-bit pixels with straight alpha. */
    void (*store)(uint8_t *pixels, const rgba *row, int count);
};

extern const struct spans spans_portable;

/* The fastest set that this processor runs. */
const struct spans *spans_fastest(void);

void spans_nearest(rgba *samples, int count, struct walk walk);

/* The modes other than RIG_BLEND_NORMAL. */
void spans_blend(rgba *row, const rgba *samples, int count, rig_blend blend);
