/* Ordinary files (8 bits, not interlaced, no colour key) are decoded here, others by stb_image. */
#include "lib/png/decode.h"

#include <libdeflate.h>

#include "lib/base/images.h"
#include "lib/base/pixel.h"
#include "lib/png/filters.h"
#include "lib/png/margins.h"
#include "lib/png/stb.h"

#define DAMAGED(cause) "the PNG is damaged: " cause "; restore it or export it again"
#define TOO_FEW_PIXELS DAMAGED("it holds too few pixels for its size")
#define NOT_DEFLATE DAMAGED("its pixels do not decompress")

enum {
    BYTE_BITS = 8,
    ZLIB_HEADER_BYTES = 2,
    ZLIB_CHECKSUM_BYTES = 4,
    BEST_DEFLATE_RATIO = 1032,
    SURPLUS_BYTES = 4096 /* some writers leave bytes after the last row */
};

static size_t channel_count(enum png_colour colour)
{
    static const size_t counts[] = {
        [PNG_GREY] = 1, [PNG_RGB] = 3, [PNG_INDEXED] = 1, [PNG_GREY_ALPHA] = 2, [PNG_RGBA] = 4};
    return counts[colour];
}

/* Each row is led by the byte that names its filter. */
static size_t rows_size(struct png_header header, int width, int height)
{
    size_t bits = (size_t)width * channel_count(header.colour) * (size_t)header.depth;
    return width > 0 ? (size_t)height * (1 + (bits + BYTE_BITS - 1) / BYTE_BITS) : 0;
}

static size_t inflated_size(struct png_header header)
{
    static const struct {
        int x, y, step_x, step_y;
    } passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    if (!header.interlaced)
        return rows_size(header, header.width, header.height);
    size_t size = 0;
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
        size += rows_size(header,
                          (header.width - passes[i].x + passes[i].step_x - 1) / passes[i].step_x,
                          (header.height - passes[i].y + passes[i].step_y - 1) / passes[i].step_y);
    return size;
}

/* The stream's Adler-32 is left for whoever next goes through the rows. */
struct inflated {
    struct bytes *rows; /* with any surplus */
    uint32_t checksum;  /* as stated */
};

/* RFC 1950: deflate, a window of at most 32 KiB, no dictionary, and a multiple of 31. */
static bool has_zlib_frame(rm_bytes stream)
{
    const unsigned fixed_bits = 0x8f20, deflate = 0x0800, divisor = 31;
    if (stream.size < ZLIB_HEADER_BYTES + ZLIB_CHECKSUM_BYTES)
        return false;
    unsigned header = (unsigned)stream.data[0] << BYTE_BITS | stream.data[1];
    return (header & fixed_bits) == deflate && header % divisor == 0;
}

static struct inflated inflate_rows(rm_call *call, const struct png_parts *parts)
{
    size_t size = inflated_size(parts->header), used = 0;
    if (size / BEST_DEFLATE_RATIO > parts->stream.size)
        rm_fail(call, TOO_FEW_PIXELS);
    if (!has_zlib_frame(parts->stream))
        rm_fail(call, NOT_DEFLATE);
    struct bytes *rows = bytes_new(call);
    bytes_extend(rows, size + rows_size(parts->header, parts->header.width, 1) + SURPLUS_BYTES);

    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        rm_fail(call, "out of memory; raise --memory");
    const uint8_t *blocks = parts->stream.data + ZLIB_HEADER_BYTES;
    enum libdeflate_result result = libdeflate_deflate_decompress_ex(
        inflater, blocks, parts->stream.size - ZLIB_HEADER_BYTES - ZLIB_CHECKSUM_BYTES, rows->data,
        rows->size, &used, &rows->size);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        rm_fail(call, DAMAGED("it holds too many pixels for its size"));
    if (result != LIBDEFLATE_SUCCESS)
        rm_fail(call, NOT_DEFLATE);
    if (rows->size < size)
        rm_fail(call, TOO_FEW_PIXELS);
    return (struct inflated){rows, png_get_u32(blocks + used)};
}

/* `checksum` is that of the first `summed` bytes. */
static void check_sum(struct inflated inflated, uint32_t checksum, size_t summed)
{
    const struct bytes *rows = inflated.rows;
    if (libdeflate_adler32(checksum, rows->data + summed, rows->size - summed) != inflated.checksum)
        rm_fail(rows->call, NOT_DEFLATE);
}

static void fill_palette(const struct png_parts *parts, uint8_t (*colours)[RM_PIXEL_BYTES])
{
    for (size_t i = 0; i < PNG_PALETTE_COLOURS; i++) {
        if ((i + 1) * PNG_PALETTE_ENTRY_BYTES <= parts->palette.size)
            memcpy(colours[i], parts->palette.data + i * PNG_PALETTE_ENTRY_BYTES,
                   PNG_PALETTE_ENTRY_BYTES);
        colours[i][ALPHA] = i < parts->transparency.size ? parts->transparency.data[i] : UINT8_MAX;
    }
}

static void expand_row(struct png_row row, enum png_colour colour,
                       uint8_t (*palette)[RM_PIXEL_BYTES], uint8_t *pixel)
{
    const uint8_t *from = row.bytes, *end = row.bytes + row.size;
    if (colour == PNG_INDEXED) {
        for (; from < end; from++, pixel += RM_PIXEL_BYTES)
            memcpy(pixel, palette[*from], RM_PIXEL_BYTES);
        return;
    }
    size_t apart = colour == PNG_RGB;
    for (; from < end; from += row.step, pixel += RM_PIXEL_BYTES) {
        pixel[0] = from[0];
        pixel[1] = from[apart];
        pixel[2] = from[2 * apart];
        pixel[ALPHA] = colour == PNG_GREY_ALPHA ? from[1] : UINT8_MAX;
    }
}

static void check_filters(rm_call *call, struct png_header header, const uint8_t *rows)
{
    size_t stride = rows_size(header, header.width, 1);
    for (int y = 0; y < header.height; y++, rows += stride) {
        if (*rows >= PNG_FILTER_COUNT)
            rm_fail(call, DAMAGED("row %d has an unknown filter"), y);
    }
}

static rm_value expand_rows(rm_call *call, const struct png_parts *parts, uint8_t *rows)
{
    struct png_header header = parts->header;
    uint8_t palette[PNG_PALETTE_COLOURS][RM_PIXEL_BYTES] = {0};
    fill_palette(parts, palette);

    rm_value image = rm_new_image(call, header.width, header.height);
    size_t step = channel_count(header.colour), size = step * (size_t)header.width;
    const uint8_t *above = rm_alloc(call, size, 1);
    for (int y = 0; y < header.height; y++, rows += 1 + size) {
        struct png_row row = {rows + 1, above, size, step};
        png_unfilter(row, rows[0], row.bytes);
        expand_row(row, header.colour, palette, images_at(image.image, 0, y));
        above = row.bytes;
    }
    return image;
}

static rm_value decode_rgba(struct inflated inflated, struct png_header header)
{
    struct bytes *rows = inflated.rows;
    uint32_t checksum = png_unfilter_in_place(rows->call, rows->data, header.width, header.height);
    check_sum(inflated, checksum, inflated_size(header));
    return rm_adopt_image(rows->call, bytes_take(rows), header.width, header.height);
}

/* stb_image gets a file made anew, with a full palette: it reads stale memory past a short one. */
static rm_value decode_general(struct bytes *file, const struct png_parts *parts, rm_bytes key)
{
    file->size = 0;
    png_write_header(file, parts->header);
    if (parts->header.colour == PNG_INDEXED) {
        uint8_t palette[PNG_PALETTE_COLOURS * PNG_PALETTE_ENTRY_BYTES] = {0};
        for (size_t i = 0; i < parts->palette.size; i++)
            palette[i] = parts->palette.data[i];
        png_write_chunk(file, "PLTE", palette, sizeof palette);
        key = parts->transparency;
    }
    if (key.size > 0)
        png_write_chunk(file, "tRNS", key.data, key.size);
    png_write_chunk(file, "IDAT", parts->stream.data, parts->stream.size);
    png_write_chunk(file, "IEND", NULL, 0);
    return stb_decode(file->call, (rm_bytes){file->data, file->size}, parts->header.width,
                      parts->header.height);
}

static void check_palette(rm_call *call, const struct png_parts *parts)
{
    size_t colours = parts->palette.size / PNG_PALETTE_ENTRY_BYTES;
    if (colours == 0 || colours > PNG_PALETTE_COLOURS ||
        parts->palette.size % PNG_PALETTE_ENTRY_BYTES != 0 ||
        parts->transparency.size > PNG_PALETTE_COLOURS)
        rm_fail(call, DAMAGED("its palette is missing or of the wrong size"));
}

rm_value png_decode_parts(rm_call *call, const struct png_parts *parts)
{
    struct png_header header = parts->header;
    images_check_size(call, header.width, header.height);
    if (header.colour == PNG_INDEXED)
        check_palette(call, parts);
    bool keyed = header.colour == PNG_GREY || header.colour == PNG_RGB;
    rm_bytes key = keyed ? parts->transparency : (rm_bytes){0};

    struct inflated inflated = inflate_rows(call, parts);
    struct bytes *rows = inflated.rows;
    bool ordinary = header.depth == BYTE_BITS && !header.interlaced && key.size == 0;
    if (ordinary)
        check_filters(call, header, rows->data);
    if (ordinary && header.colour == PNG_RGBA)
        return decode_rgba(inflated, header);
    check_sum(inflated, 1, 0);
    rm_value image =
        ordinary ? expand_rows(call, parts, rows->data) : decode_general(rows, parts, key);
    bytes_release(rows);
    return image;
}

rm_value png_decode(rm_call *call, rm_bytes file)
{
    struct png_reader reader = png_open(call, file);
    struct png_parts parts = {reader.header};
    struct bytes *stream = bytes_new(call);
    for (struct png_chunk chunk; png_next_chunk(&reader, &chunk);) {
        if (png_chunk_is(&chunk, "IDAT"))
            bytes_append(stream, chunk.content.data, chunk.content.size);
        else if (png_chunk_is(&chunk, "PLTE"))
            parts.palette = chunk.content;
        else if (png_chunk_is(&chunk, "tRNS"))
            parts.transparency = chunk.content;
        else if (chunk.tag[0] < 'a') /* a capital marks a chunk that may not be skipped */
            rm_fail(call, DAMAGED("it has an unexpected %s chunk"), chunk.tag);
    }
    if (stream->size == 0)
        rm_fail(call, DAMAGED("it has no pixels"));
    parts.stream = (rm_bytes){stream->data, stream->size};
    return png_decode_parts(call, &parts);
}
