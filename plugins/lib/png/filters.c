/* Sub, Average and Paeth depend on the pixel to the left, so the channels of one pixel are all
 * that can be worked on at once. Sprites are mostly flat, though, and a flat stretch is stored as
 * zeros: those are crossed a block at a time. */
#include "lib/png/filters.h"

#include <stdbool.h>
#include <string.h>

typedef uint8_t block __attribute__((vector_size(16)));
typedef uint32_t quarters __attribute__((vector_size(16)));
typedef uint64_t halves __attribute__((vector_size(16)));

#define INLINE static inline __attribute__((always_inline))

enum {
    RGBA_STEP = 4
};

INLINE block load_block(const uint8_t *bytes)
{
    block loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

INLINE bool is_zero(block bytes)
{
    return (((halves)bytes)[0] | ((halves)bytes)[1]) == 0;
}

/* A pixel is the first bytes of a block. */
INLINE block load_pixel(const uint8_t *bytes, size_t step)
{
    uint32_t word = 0;
    memcpy(&word, bytes, step);
    return (block)(quarters){word};
}

INLINE void store_pixel(uint8_t *bytes, block pixel, size_t step)
{
    uint32_t word = ((quarters)pixel)[0];
    memcpy(bytes, &word, step);
}

/* Compilers make one instruction of each of these three loops. */

INLINE block least(block one, block other)
{
    block result;
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = one[i] < other[i] ? one[i] : other[i];
    return result;
}

INLINE block most(block one, block other)
{
    block result;
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = one[i] > other[i] ? one[i] : other[i];
    return result;
}

INLINE block mean_rounded_up(block one, block other)
{
    block result;
    for (size_t i = 0; i < sizeof result; i++)
        result[i] = (uint8_t)((one[i] + other[i] + 1) / 2);
    return result;
}

/* Paeth's choice, without leaving bytes: the corner, unless the highest or the lowest of the three
 * is at least twice as far from it as the other is. */
INLINE block paeth(block left, block above, block corner)
{
    block rise = most(left, most(above, corner)) - corner;
    block fall = corner - least(left, least(above, corner));
    block nearer = least(rise, fall);
    return corner + (rise & (block)(fall <= rise - nearer)) -
           (fall & (block)(rise <= fall - nearer));
}

INLINE block predict(enum png_filter filter, block left, block above, block corner)
{
    if (filter == PNG_FILTER_SUB)
        return left;
    if (filter == PNG_FILTER_AVERAGE)
        return ~mean_rounded_up(~left, ~above);
    return paeth(left, above, corner);
}

/* Whether the RGBA pixels from `at` on can be told from a block of zeros without arithmetic. */
INLINE bool fill_flat(struct png_row row, enum png_filter filter, size_t at)
{
    uint32_t left;
    memcpy(&left, row.bytes + at - RGBA_STEP, sizeof left);
    block repeated = (block)(quarters){left, left, left, left}, above = load_block(row.above + at);
    if (filter == PNG_FILTER_AVERAGE && !is_zero(above ^ repeated))
        return false;
    if (filter == PNG_FILTER_PAETH && memcmp(&left, row.above + at - RGBA_STEP, sizeof left) != 0)
        return false;
    block filled = filter == PNG_FILTER_PAETH ? above : repeated;
    memcpy(row.bytes + at, &filled, sizeof filled);
    return true;
}

INLINE void unfilter_pixels(struct png_row row, enum png_filter filter, const uint8_t *stored,
                            size_t step, size_t start, size_t end)
{
    block left = {0}, corner = {0};
    if (start > 0) {
        left = load_pixel(row.bytes + start - step, step);
        corner = load_pixel(row.above + start - step, step);
    }
#pragma GCC unroll 4
    for (size_t at = start; at < end; at += step) {
        block above = load_pixel(row.above + at, step);
        left = load_pixel(stored + at, step) + predict(filter, left, above, corner);
        store_pixel(row.bytes + at, left, step);
        corner = above;
    }
}

INLINE void unfilter_rgba(struct png_row row, enum png_filter filter, const uint8_t *stored)
{
    size_t at = RGBA_STEP;
    unfilter_pixels(row, filter, stored, RGBA_STEP, 0, at);
    for (; at + sizeof(block) <= row.size; at += sizeof(block))
        if (!is_zero(load_block(stored + at)) || !fill_flat(row, filter, at))
            unfilter_pixels(row, filter, stored, RGBA_STEP, at, at + sizeof(block));
    unfilter_pixels(row, filter, stored, RGBA_STEP, at, row.size);
}

/* Each case is compiled apart, with its step known. */
INLINE void unfilter_from_left(struct png_row row, enum png_filter filter, const uint8_t *stored)
{
    if (row.step == RGBA_STEP)
        unfilter_rgba(row, filter, stored);
    else if (row.step == 3)
        unfilter_pixels(row, filter, stored, 3, 0, row.size);
    else if (row.step == 2)
        unfilter_pixels(row, filter, stored, 2, 0, row.size);
    else
        unfilter_pixels(row, filter, stored, 1, 0, row.size);
}

static void unfilter_up(struct png_row row, const uint8_t *stored)
{
    size_t at = 0;
    for (; at + sizeof(block) <= row.size; at += sizeof(block)) {
        block sum = load_block(stored + at) + load_block(row.above + at);
        memcpy(row.bytes + at, &sum, sizeof sum);
    }
    for (; at < row.size; at++)
        row.bytes[at] = (uint8_t)(stored[at] + row.above[at]);
}

void png_unfilter(struct png_row row, enum png_filter filter, const uint8_t *stored)
{
    if (filter == PNG_FILTER_SUB)
        unfilter_from_left(row, PNG_FILTER_SUB, stored);
    else if (filter == PNG_FILTER_AVERAGE)
        unfilter_from_left(row, PNG_FILTER_AVERAGE, stored);
    else if (filter == PNG_FILTER_PAETH)
        unfilter_from_left(row, PNG_FILTER_PAETH, stored);
    else if (filter == PNG_FILTER_UP)
        unfilter_up(row, stored);
    else
        memmove(row.bytes, stored, row.size);
}

void png_filter_paeth(struct png_row row, uint8_t *stored)
{
    block left = {0}, corner = {0};
    for (size_t at = 0; at < row.size; at += RGBA_STEP) {
        block pixel = load_pixel(row.bytes + at, RGBA_STEP);
        block above = load_pixel(row.above + at, RGBA_STEP);
        store_pixel(stored + at, pixel - paeth(left, above, corner), RGBA_STEP);
        left = pixel;
        corner = above;
    }
}
