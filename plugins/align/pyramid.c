#include "pyramid.h"

#include <math.h>
#include <stdlib.h>

enum {
    LANES = 4,    /* pixels that are compared at once; a level has as many spare at its end */
    UNLIKE = 128, /* colours this far apart, summed over the channels, do not agree at all */
    WHOLE_SHARE = 256,
    LONGEST_SIDE = 1024 /* what lies beyond, in a frame far larger than the reference, is dropped */
};

static const uint32_t EVEN_BYTES = 0x00FF00FF;

static rm_image new_level(rm_call *call, double width, double height)
{
    rm_image level = {(int)fmin(ceil(width), LONGEST_SIDE), (int)fmin(ceil(height), LONGEST_SIDE)};
    level.pixels =
        rm_alloc(call, (size_t)level.width * (size_t)level.height + LANES, RM_PIXEL_BYTES);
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
            if (from[3] == 0)
                continue;
            memcpy(to, from, RM_PIXEL_BYTES);
            for (int channel = 0; from[3] < UINT8_MAX && channel < 3; channel++)
                to[channel] = (uint8_t)(from[channel] * from[3] / UINT8_MAX);
        }
    }
    return result;
}

static inline uint32_t word_at(const rm_image *image, int x, int y)
{
    uint32_t word;
    memcpy(&word, pixel_or_clear(image, x, y), sizeof word);
    return word;
}

/* The rounded means of every other byte of four words. */
static inline uint32_t mean_of_even_bytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t halves = 0x00020002;
    uint32_t sums = (a & EVEN_BYTES) + (b & EVEN_BYTES) + (c & EVEN_BYTES) + (d & EVEN_BYTES);
    return (sums + halves) >> 2 & EVEN_BYTES;
}

static rm_image halve(rm_call *call, const rm_image *image)
{
    const rm_image whole = *image; /* a copy, which no write to the pixels can alias */
    const rm_image half = new_level(call, whole.width / 2.0, whole.height / 2.0);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            uint32_t a = word_at(&whole, 2 * x, 2 * y), b = word_at(&whole, 2 * x + 1, 2 * y);
            uint32_t c = word_at(&whole, 2 * x, 2 * y + 1);
            uint32_t d = word_at(&whole, 2 * x + 1, 2 * y + 1);
            uint32_t mean = mean_of_even_bytes(a, b, c, d) |
                            mean_of_even_bytes(a >> 8, b >> 8, c >> 8, d >> 8) << 8;
            memcpy(images_at(&half, x, y), &mean, sizeof mean);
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

/* A place along one axis: the pixel before it, and how far it is towards the next, in 256ths. */
struct tap {
    int pixel;
    uint32_t share;
};

static struct tap tap_at(int index, double stride)
{
    double place = (index + 0.5) * stride - 0.5, before = floor(place);
    return (struct tap){(int)before, (uint32_t)lround((place - before) * WHOLE_SHARE)};
}

static inline uint32_t mix_even_bytes(uint32_t from, uint32_t to, uint32_t share)
{
    const uint32_t halves = 0x00800080;
    uint32_t sums = (from & EVEN_BYTES) * (WHOLE_SHARE - share) + (to & EVEN_BYTES) * share;
    return (sums + halves) >> 8 & EVEN_BYTES;
}

static inline uint32_t mix(uint32_t from, uint32_t to, uint32_t share)
{
    return mix_even_bytes(from, to, share) | mix_even_bytes(from >> 8, to >> 8, share) << 8;
}

/* Bilinear: each new row is mixed from two old ones, and its pixels then from two of that row's. */
static rm_image resample(rm_call *call, const rm_image *image, double stride)
{
    const rm_image old = *image;
    const rm_image result = new_level(call, old.width / stride, old.height / stride);
    struct tap *columns = rm_alloc(call, (size_t)result.width, sizeof *columns);
    for (int x = 0; x < result.width; x++)
        columns[x] = tap_at(x, stride);
    uint32_t *padded = rm_alloc(call, LANES + (size_t)old.width + LANES, sizeof *padded);
    uint32_t *row = padded + LANES;
    for (int y = 0; y < result.height; y++) {
        struct tap tap = tap_at(y, stride);
        for (int x = 0; x < old.width; x++)
            row[x] = mix(word_at(&old, x, tap.pixel), word_at(&old, x, tap.pixel + 1), tap.share);
        for (int x = 0; x < result.width; x++) {
            uint32_t word = mix(row[columns[x].pixel], row[columns[x].pixel + 1], columns[x].share);
            memcpy(images_at(&result, x, y), &word, sizeof word);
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
    pixel_lanes pairs = ((pixel_lanes)bytes & EVEN_BYTES) + ((pixel_lanes)bytes >> 8 & EVEN_BYTES);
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
    box = images_intersect(box,
                           (struct image_box){-dx, -dy, moving->width - dx, moving->height - dy});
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
    return ((float)sums[0] + (float)sums[1] + (float)sums[2] + (float)sums[3]) /
           (UNLIKE * UINT8_MAX);
}

struct comparison comparison_of(rm_call *call, const rm_value *arguments)
{
    const double most_unlike_size = 16;
    rm_value options = arguments[2];
    double size =
        rm_number_in(call, rm_get(options, "size"), 1 / most_unlike_size, most_unlike_size, "size");
    struct figure figure = figure_read(call, arguments[0]);
    bool mirrored = rm_get(options, "mirrored").boolean;
    return (struct comparison){pyramid_of(call, figure, figure.step, mirrored), size,
                               figure.step * size};
}

struct pyramid comparison_other(rm_call *call, const struct comparison *comparison, rm_value other)
{
    return pyramid_of(call, figure_read(call, other), comparison->step, false);
}
