#include "lib/png/encode.h"

#include <libdeflate.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "lib/png/chunks.h"
#include "lib/png/filters.h"
#include "lib/png/sparse.h"

enum {
    DEPTH = 8,
    SLOT_BITS = 10,     /* the palette's hash table stays a quarter full */
    FILTERING_LEVEL = 6 /* from here on, the rows are tried with a filter as well */
};

#define HASH_MULTIPLIER 0x9E3779B1U

struct palette {
    size_t count;
    uint32_t colours[PNG_PALETTE_COLOURS];
    uint16_t slots[1 << SLOT_BITS]; /* an index plus one */
};

/* Keeps the time for any image that is not large to a few milliseconds. */
static int affordable_level(size_t size)
{
    static const struct {
        size_t size;
        int level;
    } ladder[] = {{64 << 10, 10}, {256 << 10, 9}, {1 << 20, 5}};
    for (size_t i = 0; i < sizeof ladder / sizeof *ladder; i++)
        if (size <= ladder[i].size)
            return ladder[i].level;
    return PNG_LEVEL_QUICK;
}

static struct bytes *compress(const struct bytes *rows, int level)
{
    struct bytes *stream = bytes_new(rows->call);
    size_t room = libdeflate_zlib_compress_bound(NULL, rows->size);
    bytes_extend(stream, room);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(level > 0 ? level : 1);
    if (!deflater)
        rm_fail(rows->call, "out of memory; raise --memory");
    stream->size = libdeflate_zlib_compress(deflater, rows->data, rows->size, stream->data, room);
    libdeflate_free_compressor(deflater);
    return stream;
}

static struct bytes *compress_rgba(rm_call *call, const rm_image *image, enum png_filter filter,
                                   int level)
{
    size_t size = (size_t)image->width * RM_PIXEL_BYTES;
    struct bytes *rows = bytes_new(call);
    uint8_t *stored = bytes_extend(rows, (1 + size) * (size_t)image->height);
    struct png_row row = {NULL, rm_alloc(call, size, 1), size, RM_PIXEL_BYTES};
    for (int y = 0; y < image->height; y++, stored += size) {
        row.bytes = images_at(image, 0, y);
        *stored++ = (uint8_t)filter;
        if (filter == PNG_FILTER_PAETH)
            png_filter_paeth(row, stored);
        else
            memcpy(stored, row.bytes, size);
        row.above = row.bytes;
    }
    struct bytes *stream = compress(rows, level);
    bytes_release(rows);
    return stream;
}

/* Flat art is smaller with no filter, and painted art with one. */
rm_bytes png_encode_stream(rm_call *call, const rm_image *image, int level)
{
    if (level == 0)
        level = affordable_level((size_t)image->width * (size_t)image->height * RM_PIXEL_BYTES);
    if (level == PNG_LEVEL_QUICK) {
        struct bytes *stream = bytes_new(call);
        png_sparse_write(stream, image);
        return (rm_bytes){stream->data, stream->size};
    }
    const struct bytes *best = compress_rgba(call, image, PNG_FILTER_NONE, level);
    if (level >= FILTERING_LEVEL) {
        const struct bytes *filtered = compress_rgba(call, image, PNG_FILTER_PAETH, level);
        best = filtered->size < best->size ? filtered : best;
    }
    return (rm_bytes){best->data, best->size};
}

/* Adds the colour if it is new. Gives -1 if there is no room for it. */
static int palette_index(struct palette *palette, uint32_t colour)
{
    uint32_t slot = colour * HASH_MULTIPLIER >> (32 - SLOT_BITS);
    for (; palette->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS))
        if (palette->colours[palette->slots[slot] - 1] == colour)
            return palette->slots[slot] - 1;
    if (palette->count == PNG_PALETTE_COLOURS)
        return -1;
    palette->colours[palette->count++] = colour;
    palette->slots[slot] = (uint16_t)palette->count;
    return (int)palette->count - 1;
}

/* False as soon as there prove to be too many colours. */
static bool index_rows(const rm_image *image, struct palette *palette, struct bytes *rows)
{
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = bytes_extend(rows, 1 + (size_t)image->width);
        *row++ = PNG_FILTER_NONE;
        for (int x = 0; x < image->width; x++) {
            uint32_t colour;
            memcpy(&colour, images_at(image, x, y), sizeof colour);
            int index = palette_index(palette, colour);
            if (index < 0)
                return false;
            row[x] = (uint8_t)index;
        }
    }
    return true;
}

static void write_palette(struct bytes *file, const struct palette *palette)
{
    uint8_t colours[PNG_PALETTE_COLOURS][PNG_PALETTE_ENTRY_BYTES], alphas[PNG_PALETTE_COLOURS];
    size_t alpha_count = 0; /* those after the last that is written are opaque */
    for (size_t i = 0; i < palette->count; i++) {
        const uint8_t *pixel = (const uint8_t *)&palette->colours[i];
        memcpy(colours[i], pixel, PNG_PALETTE_ENTRY_BYTES);
        alphas[i] = pixel[ALPHA];
        alpha_count = alphas[i] < UINT8_MAX ? i + 1 : alpha_count;
    }
    png_write_chunk(file, "PLTE", colours, palette->count * PNG_PALETTE_ENTRY_BYTES);
    if (alpha_count > 0)
        png_write_chunk(file, "tRNS", alphas, alpha_count);
}

rm_value png_encode(rm_call *call, const rm_image *image, struct png_encoding encoding)
{
    struct palette palette = {0};
    struct bytes *file = bytes_new(call), *rows = bytes_new(call);
    bool indexed = encoding.palette && index_rows(image, &palette, rows);
    png_write_header(file, (struct png_header){image->width, image->height, DEPTH,
                                               indexed ? PNG_INDEXED : PNG_RGBA});
    if (indexed) {
        const struct bytes *stream =
            compress(rows, encoding.level ? encoding.level : affordable_level(rows->size));
        write_palette(file, &palette);
        png_write_chunk(file, "IDAT", stream->data, stream->size);
    } else {
        rm_bytes stream = png_encode_stream(call, image, encoding.level);
        png_write_chunk(file, "IDAT", stream.data, stream.size);
    }
    png_write_chunk(file, "IEND", NULL, 0);
    return bytes_to_blob(file);
}
