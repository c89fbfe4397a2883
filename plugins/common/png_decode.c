/* Ordinary files (8 bits, not interlaced, no colour key) are decoded here; stb_image does the rest.
 */
#include "common/png_decode.h"

#include <libdeflate.h>

#include "common/images.h"
#include "common/png_filters.h"
#include "common/stb.h"

#define DAMAGED(cause) "the PNG is damaged: " cause "; restore it or export it again"

enum {
    ALPHA = 3,
    BYTE_BITS = 8,
    SPAN_GRAIN = 64,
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

static uint8_t *inflate_rows(struct bytes *scratch, const struct png_parts *parts)
{
    rm_call *call = scratch->call;
    size_t size = inflated_size(parts->header), found = 0;
    if (size / BEST_DEFLATE_RATIO > parts->stream.size)
        rm_fail(call, DAMAGED("it holds too few pixels for its size"));
    size_t room = size + rows_size(parts->header, parts->header.width, 1) + SURPLUS_BYTES;
    uint8_t *rows = bytes_extend(scratch, room);

    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        rm_fail(call, "out of memory; raise --memory");
    enum libdeflate_result result = libdeflate_zlib_decompress(
        inflater, parts->stream.data, parts->stream.size, rows, room, &found);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        rm_fail(call, DAMAGED("it holds too many pixels for its size"));
    if (result != LIBDEFLATE_SUCCESS)
        rm_fail(call, DAMAGED("its pixels do not decompress"));
    if (found < size)
        rm_fail(call, DAMAGED("it holds too few pixels for its size"));
    return rows;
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

/* The bytes of a row outside which it is all zeros. */
struct span {
    size_t start, end;
};

static bool is_blank(const uint8_t *bytes)
{
    typedef uint64_t block __attribute__((vector_size(16)));
    block blocks[SPAN_GRAIN / sizeof(block)];
    memcpy(blocks, bytes, sizeof blocks);
    block any = blocks[0] | blocks[1] | blocks[2] | blocks[3];
    return (any[0] | any[1]) == 0;
}

/* Drops zeros from both ends, a grain at a time. */
static struct span narrow_span(const uint8_t *bytes, struct span span)
{
    while (span.start + SPAN_GRAIN <= span.end && is_blank(bytes + span.start))
        span.start += SPAN_GRAIN;
    while (span.start + SPAN_GRAIN <= span.end && is_blank(bytes + span.end - SPAN_GRAIN))
        span.end -= SPAN_GRAIN;
    bool is_short = span.end - span.start < SPAN_GRAIN;
    while (is_short && span.start < span.end &&
           memcmp(bytes + span.start, &(uint32_t){0}, RM_PIXEL_BYTES) == 0)
        span.start += RM_PIXEL_BYTES;
    return span;
}

static struct span join_spans(struct span first, struct span second)
{
    if (first.start == first.end || second.start == second.end)
        return first.start == first.end ? second : first;
    return (struct span){first.start < second.start ? first.start : second.start,
                         first.end > second.end ? first.end : second.end};
}

static void unfilter_span(struct png_row row, enum png_filter filter, const uint8_t *stored,
                          struct span span)
{
    png_unfilter((struct png_row){row.bytes + span.start, row.above + span.start,
                                  span.end - span.start, row.step},
                 filter, stored + span.start);
}

/* A sprite's margins are zeros, stored as zeros, and a new image has them already. So only the
 * span that this row or the one above uses is worked on, unless a colour runs on past its end. */
static struct span unfilter_sprite_row(struct png_row row, enum png_filter filter,
                                       const uint8_t *stored, struct span above)
{
    struct span span = join_spans(narrow_span(stored, (struct span){0, row.size}), above);
    if (span.start == span.end)
        return span;
    unfilter_span(row, filter, stored, span);
    bool runs_on = filter != PNG_FILTER_NONE && filter != PNG_FILTER_UP &&
                   memcmp(row.bytes + span.end - row.step, &(uint32_t){0}, row.step) != 0;
    if (runs_on) {
        span.end = row.size;
        unfilter_span(row, filter, stored, span);
    }
    return narrow_span(row.bytes, span);
}

static rm_value decode_ordinary(rm_call *call, const struct png_parts *parts, uint8_t *rows)
{
    struct png_header header = parts->header;
    uint8_t palette[PNG_PALETTE_COLOURS][RM_PIXEL_BYTES] = {0};
    fill_palette(parts, palette);

    rm_value image = rm_new_image(call, header.width, header.height);
    size_t step = channel_count(header.colour), size = step * (size_t)header.width;
    const uint8_t *above = rm_alloc(call, size, 1);
    struct span used = {0};
    for (int y = 0; y < header.height; y++, rows += 1 + size) {
        uint8_t filter = rows[0], *stored = rows + 1, *pixels = images_at(image.image, 0, y);
        if (filter >= PNG_FILTER_COUNT)
            rm_fail(call, DAMAGED("row %d has an unknown filter"), y);
        struct png_row row = {header.colour == PNG_RGBA ? pixels : stored, above, size, step};
        if (header.colour == PNG_RGBA) {
            used = unfilter_sprite_row(row, filter, stored, used);
        } else {
            png_unfilter(row, filter, stored);
            expand_row(row, header.colour, palette, pixels);
        }
        above = row.bytes;
    }
    return image;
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

    struct bytes *scratch = bytes_new(call);
    uint8_t *rows = inflate_rows(scratch, parts);
    bool ordinary = header.depth == BYTE_BITS && !header.interlaced && key.size == 0;
    rm_value image =
        ordinary ? decode_ordinary(call, parts, rows) : decode_general(scratch, parts, key);
    bytes_release(scratch);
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
