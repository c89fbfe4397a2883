#include "pyramid.h"

#include <math.h>
#include <stdlib.h>

enum {
    LANES = 4, /* pixels that are compared at once; a level has as many spare at its end */
    UNLIKE = 128,       /* colours this far apart, summed over the channels, do not agree at all */
    LONGEST_SIDE = 1024 /* what lies beyond, in a frame far larger than the reference, is dropped */
};

static rm_image new_level(rm_call *call, double width, double height)
{
    rm_image level = {(int)fmin(ceil(width), LONGEST_SIDE), (int)fmin(ceil(height), LONGEST_SIDE)};
    level.pixels = rm_alloc(call, (size_t)level.width * (size_t)level.height + LANES, RM_PIXEL_BYTES);
    return level;
}

static const uint8_t *pixel_or_clear(const rm_image *image, int x, int y)
{
    static const uint8_t clear[RM_PIXEL_BYTES] = {0};
    bool inside = x >= 0 && y >= 0 && x < image->width && y < image->height;
    return inside ? images_at(image, x, y) : clear;
}

static rm_image premultiply(rm_call *call, const rm_image *image, bool mirrored)
{
    rm_image result = new_level(call, image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *from = images_at(image, mirrored ? image->width - 1 - x : x, y);
            uint8_t *to = images_at(&result, x, y);
            for (int channel = 0; channel < 3; channel++)
                to[channel] = (uint8_t)(from[channel] * from[3] / UINT8_MAX);
            to[3] = from[3];
        }
    }
    return result;
}

static rm_image halve(rm_call *call, const rm_image *image)
{
    rm_image half = new_level(call, image->width / 2.0, image->height / 2.0);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            const uint8_t *a = images_at(image, 2 * x, 2 * y);
            const uint8_t *b = pixel_or_clear(image, 2 * x + 1, 2 * y);
            const uint8_t *c = pixel_or_clear(image, 2 * x, 2 * y + 1);
            const uint8_t *d = pixel_or_clear(image, 2 * x + 1, 2 * y + 1);
            uint8_t mean[RM_PIXEL_BYTES];
            for (int i = 0; i < RM_PIXEL_BYTES; i++)
                mean[i] = (uint8_t)((a[i] + b[i] + c[i] + d[i] + 2) / 4);
            memcpy(images_at(&half, x, y), mean, sizeof mean);
        }
    }
    return half;
}

void pyramid_sample(const rm_image *level, float x, float y, float colour[RM_PIXEL_BYTES])
{
    /* From one pixel outside, so that truncation rounds down. */
    if (!(x > -1 && y > -1 && x < (float)level->width && y < (float)level->height)) {
        memset(colour, 0, RM_PIXEL_BYTES * sizeof *colour);
        return;
    }
    int left = (int)(x + 1) - 1, top = (int)(y + 1) - 1;
    float across = x - (float)left, down = y - (float)top;
    const uint8_t *a = pixel_or_clear(level, left, top), *b = pixel_or_clear(level, left + 1, top);
    const uint8_t *c = pixel_or_clear(level, left, top + 1);
    const uint8_t *d = pixel_or_clear(level, left + 1, top + 1);
    for (int i = 0; i < RM_PIXEL_BYTES; i++) {
        float upper = (float)a[i] + (float)(b[i] - a[i]) * across;
        float lower = (float)c[i] + (float)(d[i] - c[i]) * across;
        colour[i] = upper + (lower - upper) * down;
    }
}

static rm_image resample(rm_call *call, const rm_image *image, double stride)
{
    rm_image result = new_level(call, image->width / stride, image->height / stride);
    for (int y = 0; y < result.height; y++) {
        for (int x = 0; x < result.width; x++) {
            float colour[RM_PIXEL_BYTES];
            pyramid_sample(image, (float)((x + 0.5) * stride - 0.5),
                           (float)((y + 0.5) * stride - 0.5), colour);
            for (int i = 0; i < RM_PIXEL_BYTES; i++)
                images_at(&result, x, y)[i] = (uint8_t)colour[i];
        }
    }
    return result;
}

struct pyramid pyramid_of(rm_call *call, struct figure figure, double step, bool mirrored)
{
    double right = figure.left + figure.image->width * figure.step, stride = step / figure.step;
    struct pyramid pyramid = {.left = mirrored ? -right : figure.left, figure.top, step};
    rm_image base = premultiply(call, figure.image, mirrored);
    while (stride >= 2) {
        base = halve(call, &base);
        stride /= 2;
    }
    pyramid.levels[0] = stride == 1 ? base : resample(call, &base, stride);
    for (int level = 1; level < PYRAMID_LEVELS; level++)
        pyramid.levels[level] = halve(call, &pyramid.levels[level - 1]);
    return pyramid;
}

int pyramid_level_for(const struct pyramid *pyramid, int side)
{
    int level = PYRAMID_LEVELS - 1;
    while (level > 0 && pyramid->levels[level].width * pyramid->levels[level].height < side * side)
        level--;
    return level;
}

typedef uint8_t byte_lanes __attribute__((vector_size(LANES * RM_PIXEL_BYTES)));
typedef int16_t short_lanes __attribute__((vector_size(LANES * RM_PIXEL_BYTES)));
typedef uint32_t pixel_lanes __attribute__((vector_size(LANES * RM_PIXEL_BYTES)));

static inline pixel_lanes sum_of_channels(byte_lanes bytes)
{
    const uint32_t even_bytes = 0x00FF00FF;
    pixel_lanes pairs = ((pixel_lanes)bytes & even_bytes) + ((pixel_lanes)bytes >> 8 & even_bytes);
    return (pairs & UINT16_MAX) + (pairs >> 16);
}

/* For each of a few pixels, the first one's alpha times how far the two are from being unlike. */
static inline pixel_lanes agreement_of(const uint8_t *first, const uint8_t *second)
{
    const byte_lanes alphas = {0, 0, 0, 0xFF, 0, 0, 0, 0xFF, 0, 0, 0, 0xFF, 0, 0, 0, 0xFF};
    byte_lanes a, b;
    memcpy(&a, first, sizeof a);
    memcpy(&b, second, sizeof b);
    byte_lanes is_less = (byte_lanes)(a < b);
    pixel_lanes apart = sum_of_channels(((a - b) ^ is_less) - is_less);
    pixel_lanes near = (UNLIKE - apart) & (pixel_lanes)(apart < UNLIKE);
    return (pixel_lanes)((short_lanes)near * (short_lanes)sum_of_channels(a & alphas));
}

float pyramid_agreement(const rm_image *fixed, struct image_box box, const rm_image *moving, int dx,
                        int dy)
{
    box = images_intersect(box, (struct image_box){-dx, -dy, moving->width - dx, moving->height - dy});
    if (images_box_is_empty(box))
        return 0;
    int last = box.left + (box.right - box.left - 1) / LANES * LANES;
    pixel_lanes is_inside = (pixel_lanes)((pixel_lanes){0, 1, 2, 3} < (uint32_t)(box.right - last));
    pixel_lanes sums = {0}; /* the fixed figure is too small to overflow them */
    for (int y = box.top; y < box.bottom; y++) {
        const uint8_t *a = images_at(fixed, box.left, y);
        const uint8_t *b = images_at(moving, box.left + dx, y + dy);
        for (int x = box.left; x < last; x += LANES, a += sizeof sums, b += sizeof sums)
            sums += agreement_of(a, b);
        sums += agreement_of(a, b) & is_inside;
    }
    return ((float)sums[0] + (float)sums[1] + (float)sums[2] + (float)sums[3]) / (UNLIKE * UINT8_MAX);
}
