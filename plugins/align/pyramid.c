#include "pyramid.h"

#include <math.h>
#include <stdlib.h>

enum {
    UNLIKE = 128, /* colours this far apart, summed over the channels, do not agree at all */
    WHOLE_SHARE = 256,
    LONGEST_SIDE = 1024 /* what lies beyond, in a frame far larger than the reference, is dropped */
};

static rm_image new_level(rm_call *call, double width, double height)
{
    rm_image level = {(int)fmin(ceil(width), LONGEST_SIDE), (int)fmin(ceil(height), LONGEST_SIDE)};
    level.pixels =
        rm_alloc(call, (size_t)level.width * (size_t)level.height + LANES, RM_PIXEL_BYTES);
    return level;
}

static rm_image premultiply(rm_call *call, const rm_image *image, bool mirrored)
{
    const rm_image result = new_level(call, image->width, image->height);
    int count = result.width * result.height;
    const uint8_t *from = image->pixels;
    for (int i = 0; i < count; i += LANES) {
        pixel_lanes pixels = lanes_load_some(from + (size_t)i * RM_PIXEL_BYTES, count - i);
        lanes_store(result.pixels + (size_t)i * RM_PIXEL_BYTES, lanes_premultiply(pixels));
    }
    for (int y = 0; mirrored && y < result.height; y++) {
        for (int x = 0, other = result.width - 1; x < other; x++, other--) {
            uint32_t pixel = pyramid_pixel(&result, x, y);
            memcpy(images_at(&result, x, y), images_at(&result, other, y), sizeof pixel);
            memcpy(images_at(&result, other, y), &pixel, sizeof pixel);
        }
    }
    return result;
}

/* Pixels from x on, which is 0 or more; transparent outside the level. */
static inline pixel_lanes load_at(const rm_image *level, int x, int y)
{
    if (y < 0 || y >= level->height || x >= level->width)
        return (pixel_lanes){0};
    pixel_lanes is_inside = (pixel_lanes)((whole_channels){0, 1, 2, 3} < level->width - x);
    return lanes_load(images_at(level, x, y)) & is_inside;
}

static inline struct lanes sum_pairs(const rm_image *level, int x, int y)
{
    pixel_lanes first = load_at(level, x, y), second = load_at(level, x + LANES, y);
    return lanes_add(lanes_split(__builtin_shufflevector(first, second, 0, 2, 4, 6)),
                     lanes_split(__builtin_shufflevector(first, second, 1, 3, 5, 7)));
}

/* The last vector of a row spills transparent pixels into the next, which is written after it. */
static rm_image halve(rm_call *call, const rm_image *image)
{
    const rm_image whole = *image; /* a copy, which no write to the pixels can alias */
    const rm_image half = new_level(call, whole.width / 2.0, whole.height / 2.0);
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x += LANES) {
            struct lanes sums =
                lanes_add(sum_pairs(&whole, 2 * x, 2 * y), sum_pairs(&whole, 2 * x, 2 * y + 1));
            lanes_store(images_at(&half, x, y),
                        (struct lanes){(sums.even + 2) >> 2, (sums.odd + 2) >> 2});
        }
    }
    return half;
}

/* A place along one axis: the pixel before it, and how far it is towards the next, in 256ths. */
struct tap {
    int pixel;
    uint16_t share;
};

static struct tap tap_at(int index, double stride)
{
    double place = (index + 0.5) * stride - 0.5, before = floor(place);
    return (struct tap){(int)before, (uint16_t)lround((place - before) * WHOLE_SHARE)};
}

static inline struct lanes mix(pixel_lanes from, pixel_lanes to, short_lanes shares)
{
    struct lanes first = lanes_split(from), second = lanes_split(to);
    short_lanes rest = WHOLE_SHARE - shares;
    return (struct lanes){(first.even * rest + second.even * shares + WHOLE_SHARE / 2) >> 8,
                          (first.odd * rest + second.odd * shares + WHOLE_SHARE / 2) >> 8};
}

/* Mixes pixels of a row for the next few columns. */
static inline struct lanes mix_across(const uint32_t *row, const struct tap *taps)
{
    pixel_lanes from = {row[taps[0].pixel], row[taps[1].pixel], row[taps[2].pixel],
                        row[taps[3].pixel]};
    row++;
    pixel_lanes to = {row[taps[0].pixel], row[taps[1].pixel], row[taps[2].pixel],
                      row[taps[3].pixel]};
    pixel_lanes shares = {taps[0].share, taps[1].share, taps[2].share, taps[3].share};
    return mix(from, to, (short_lanes)(shares | shares << 16));
}

/* Bilinear: each new row is mixed from two old ones, and its pixels then from two of that row's. */
static rm_image resample(rm_call *call, const rm_image *image, double stride)
{
    const rm_image old = *image;
    const rm_image result = new_level(call, old.width / stride, old.height / stride);
    struct tap *columns = rm_alloc(call, (size_t)result.width + LANES, sizeof *columns);
    for (int x = 0; x < result.width; x++)
        columns[x] = tap_at(x, stride);
    uint32_t *padded = rm_alloc(call, LANES + (size_t)old.width + LANES, sizeof *padded);
    uint32_t *row = padded + LANES;
    for (int y = 0; y < result.height; y++) {
        struct tap tap = tap_at(y, stride);
        short_lanes shares = (short_lanes){0} + tap.share;
        for (int x = 0; x < old.width; x += LANES)
            lanes_store((uint8_t *)(row + x),
                        mix(load_at(&old, x, tap.pixel), load_at(&old, x, tap.pixel + 1), shares));
        for (int x = 0; x < result.width; x += LANES)
            lanes_store(images_at(&result, x, y), mix_across(row, columns + x));
    }
    return result;
}

struct pyramid pyramid_of(rm_call *call, struct figure figure, double step, bool mirrored)
{
    double right = figure.left + figure.image->width * figure.step, stride = step / figure.step;
    struct pyramid pyramid = {.left = mirrored ? -right : figure.left, figure.top, step};
    pyramid.sole = fmin((figure.sole - figure.top) / step, LONGEST_SIDE);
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

/* For each of a few pixels, the first one's alpha times how far the two are from being unlike. */
static inline pixel_lanes agreement_of(const uint8_t *first, const uint8_t *second)
{
    byte_lanes a = (byte_lanes)lanes_load(first), b = (byte_lanes)lanes_load(second);
    byte_lanes is_less = (byte_lanes)(a < b);
    struct lanes distances = lanes_split((pixel_lanes)(((a - b) ^ is_less) - is_less));
    pixel_lanes pairs = (pixel_lanes)(distances.even + distances.odd);
    whole_channels near = UNLIKE - (whole_channels)((pairs & UINT16_MAX) + (pairs >> 16));
    return (pixel_lanes)((short_lanes)(near & (near > 0)) * (short_lanes)((pixel_lanes)a >> 24));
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
