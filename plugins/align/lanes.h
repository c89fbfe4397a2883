/* Four pixels at a time. Their channels are taken apart into two vectors of 16-bit lanes, red and
 * blue in one and green and alpha in the other, which leaves room for sums and products. */
#pragma once

#include <rigmill_plugin.h>

#define LANES 4

typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef uint16_t short_lanes __attribute__((vector_size(16)));
typedef uint32_t pixel_lanes __attribute__((vector_size(16)));

/* One pixel, a channel to a lane. */
typedef int32_t whole_channels __attribute__((vector_size(16)));
typedef float channels __attribute__((vector_size(16)));

struct lanes {
    short_lanes even, odd;
};

static inline struct lanes lanes_split(pixel_lanes pixels)
{
    return (struct lanes){(short_lanes)pixels & UINT8_MAX, (short_lanes)pixels >> 8};
}

static inline pixel_lanes lanes_load(const uint8_t *pixels)
{
    pixel_lanes loaded;
    memcpy(&loaded, pixels, sizeof loaded);
    return loaded;
}

/* The same, with transparent pixels after the first `count`, which alone are read. */
static inline pixel_lanes lanes_load_some(const uint8_t *pixels, int count)
{
    if (count >= LANES)
        return lanes_load(pixels);
    uint8_t padded[sizeof(pixel_lanes)] = {0};
    memcpy(padded, pixels, (size_t)count * RM_PIXEL_BYTES);
    return lanes_load(padded);
}

/* No lane may be above 255. */
static inline void lanes_store(uint8_t *pixels, struct lanes lanes)
{
    short_lanes joined = lanes.even | lanes.odd << 8;
    memcpy(pixels, &joined, sizeof joined);
}

static inline struct lanes lanes_add(struct lanes first, struct lanes second)
{
    return (struct lanes){first.even + second.even, first.odd + second.odd};
}

/* Exact for clear and for opaque pixels, and within a level between them. */
static inline struct lanes lanes_premultiply(pixel_lanes pixels)
{
    const uint32_t opaque = 0xFF000000;
    pixel_lanes cover = (pixels >> 24) + 1;
    short_lanes covers = (short_lanes)(cover | cover << 16);
    struct lanes colours = lanes_split(pixels | opaque);
    return (struct lanes){colours.even * covers >> 8, colours.odd * covers >> 8};
}

static inline whole_channels lanes_widen(short_lanes first_four)
{
    return (whole_channels)__builtin_shufflevector(first_four, (short_lanes){0}, 0, 8, 1, 9, 2, 10,
                                                   3, 11);
}

static inline channels lanes_channels_of(uint32_t pixel)
{
    byte_lanes bytes = (byte_lanes)(pixel_lanes){pixel};
    byte_lanes spread = __builtin_shufflevector(bytes, (byte_lanes){0}, 0, 16, 1, 17, 2, 18, 3, 19,
                                                4, 20, 5, 21, 6, 22, 7, 23);
    return __builtin_convertvector(lanes_widen((short_lanes)spread), channels);
}

static inline float lanes_sum(channels values)
{
    return values[0] + values[1] + (values[2] + values[3]);
}
