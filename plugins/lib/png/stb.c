#include "lib/png/stb.h"

#include <stdlib.h>

/* An honest file needs no block larger than this many bytes for each pixel (16-bit RGBA, in a
 * buffer that grows by doubling), with room at its sides for padding and filters. */
enum {
    MOST_PIXEL_BYTES = 20,
    SPARE_SIDE = 32,
    SPARE_BYTES = 1 << 20
};

static size_t block_limit;

static void *resize(void *memory, size_t size)
{
    return size > block_limit ? NULL : realloc(memory, size ? size : 1);
}

/* Zeroed, so that a file with rows missing gives the same pixels every time. */
static void *allocate(size_t size)
{
    return size > block_limit ? NULL : calloc(size ? size : 1, 1);
}

#define STBI_MALLOC allocate
#define STBI_REALLOC resize
#define STBI_FREE free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_image.h>

enum {
    WIDE_LEVELS_PER_LEVEL = UINT16_MAX / UINT8_MAX
};

rm_value stb_decode(rm_call *call, rm_bytes file, int width, int height)
{
    block_limit = (size_t)(width + SPARE_SIDE) * (size_t)(height + SPARE_SIDE);
    block_limit = block_limit * MOST_PIXEL_BYTES + 2 * file.size + SPARE_BYTES;

    int size = (int)file.size, found_width, found_height, channels;
    bool wide = stbi_is_16_bit_from_memory(file.data, size);
    void *pixels;
    if (wide)
        pixels = stbi_load_16_from_memory(file.data, size, &found_width, &found_height, &channels,
                                          RM_PIXEL_BYTES);
    else
        pixels = stbi_load_from_memory(file.data, size, &found_width, &found_height, &channels,
                                       RM_PIXEL_BYTES);
    if (!pixels)
        rm_fail(call, "the image cannot be decoded (%s); export it again", stbi_failure_reason());
    rm_defer(call, free, pixels);
    if (found_width != width || found_height != height)
        rm_fail(call, "the image is damaged: it states two sizes; export it again");

    rm_value image = rm_new_image(call, width, height);
    size_t count = (size_t)width * (size_t)height * RM_PIXEL_BYTES;
    if (!wide)
        memcpy(image.image->pixels, pixels, count);
    for (size_t i = 0; wide && i < count; i++) {
        int level = ((const uint16_t *)pixels)[i] + WIDE_LEVELS_PER_LEVEL / 2;
        image.image->pixels[i] = (uint8_t)(level / WIDE_LEVELS_PER_LEVEL);
    }
    return image;
}
