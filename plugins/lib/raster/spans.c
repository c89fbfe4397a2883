#include "lib/raster/spans.h"

#include "lib/base/pixel.h"

static rgba widen(struct texel texel)
{
    return (rgba){texel.channels[0], texel.channels[1], texel.channels[2], texel.channels[3]};
}

static rgba mix(rgba from, rgba to, int weight)
{
    return from + (to - from) * ((float)weight * (1.0F / WEIGHT_ONE));
}

static void bilinear(rgba *samples, int count, struct walk walk)
{
    for (int i = 0; i < count; i++, walk_on(&walk)) {
        const struct texel *upper = walk_texel(&walk), *lower = upper + walk.width;
        rgba left = mix(widen(upper[0]), widen(lower[0]), walk_weight(walk.v));
        rgba right = mix(widen(upper[1]), widen(lower[1]), walk_weight(walk.v));
        samples[i] = mix(left, right, walk_weight(walk.u));
    }
}

static float uncovered(rgba colour)
{
    return (TEXEL_FULL - colour[ALPHA]) * PER_FULL;
}

static void over(rgba *row, const rgba *samples, int count)
{
    for (int i = 0; i < count; i++)
        row[i] = samples[i] + row[i] * uncovered(samples[i]);
}

static void store(uint8_t *pixels, const rgba *row, int count)
{
    for (int i = 0; i < count; i++, pixels += RM_PIXEL_BYTES) {
        int alpha = (int)(row[i][ALPHA] * (1.0F / UINT8_MAX) + 0.5F);
        rgba straight = row[i] * (alpha > 0 ? UINT8_MAX / row[i][ALPHA] : 0) + 0.5F;
        for (int channel = 0; channel < COLOURS; channel++)
            pixels[channel] =
                straight[channel] < UINT8_MAX ? (uint8_t)straight[channel] : UINT8_MAX;
        pixels[ALPHA] = alpha < UINT8_MAX ? (uint8_t)alpha : UINT8_MAX;
    }
}

const struct spans spans_portable = {bilinear, over, store};

void spans_nearest(rgba *samples, int count, struct walk walk)
{
    for (int i = 0; i < count; i++, walk_on(&walk))
        samples[i] = widen(*walk_texel(&walk));
}

/* As in the W3C's "Compositing and Blending", where additive is "lighter". */
void spans_blend(rgba *row, const rgba *samples, int count, rig_blend blend)
{
    for (int i = 0; i < count; i++) {
        rgba above = samples[i], below = row[i], product = above * below * PER_FULL;
        if (blend == RIG_BLEND_MULTIPLY)
            row[i] = product + above * uncovered(below) + below * uncovered(above);
        else
            row[i] = blend == RIG_BLEND_SCREEN ? above + below - product : above + below;
        for (int channel = 0; channel <= ALPHA; channel++)
            row[i][channel] = row[i][channel] < TEXEL_FULL ? row[i][channel] : TEXEL_FULL;
    }
}
