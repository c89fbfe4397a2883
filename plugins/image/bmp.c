/* Windows bitmaps. stb_image 2.27 trusts a cut file, misreads two of the headers and any gap before
 * the pixels, and reads stale memory past a short palette. So it gets a file made anew, in the one
 * form that it reads well. It has no run-length coding either, which is undone here. */
#include <stdlib.h>
#include <sys/param.h>

#include "codecs.h"
#include "lib/base/bytes.h"
#include "lib/base/cursor.h"
#include "lib/base/images.h"
#include "lib/base/signature.h"
#include "lib/png/stb.h"

enum {
    WORD = 2,
    DWORD = 4,
    FILE_HEADER = 14,
    CORE_HEADER = 12, /* the sizes of the header after that, by which its versions are told */
    INFO_HEADER = 40,
    ALPHA_HEADER = 56,
    V4_HEADER = 108,
    V5_HEADER = 124,
    PALETTE_COLOURS = 256,
    COLOUR_BYTES = 3,
    BYTE_BITS = 8,
    NIBBLE_BITS = 4,
    MASK_COUNT = 4
};

enum compression {
    PLAIN,
    RUNS_OF_BYTES,
    RUNS_OF_NIBBLES,
    BIT_FIELDS
};

/* What follows a run of no length. Anything higher counts pixels that are given one by one. */
enum escape {
    END_OF_ROW,
    END_OF_PICTURE,
    MOVE
};

struct bitmap {
    int width, height, bits;
    bool is_top_down;
    enum compression compression;
    uint32_t masks[MASK_COUNT];
    uint8_t palette[PALETTE_COLOURS][DWORD];
    rm_bytes pixels;
};

static size_t row_bytes(const struct bitmap *bitmap)
{
    const size_t unit = (size_t)DWORD * BYTE_BITS;
    return ((size_t)bitmap->width * (size_t)bitmap->bits + unit - 1) / unit * DWORD;
}

static bool has_runs(const struct bitmap *bitmap)
{
    return bitmap->compression == RUNS_OF_BYTES || bitmap->compression == RUNS_OF_NIBBLES;
}

static bool is_known_form(uint32_t compression, int bits)
{
    if (compression == BIT_FIELDS)
        return bits == 16 || bits == 32;
    if (compression == RUNS_OF_BYTES || compression == RUNS_OF_NIBBLES)
        return bits == (compression == RUNS_OF_BYTES ? BYTE_BITS : NIBBLE_BITS);
    return compression == PLAIN &&
           (bits == 1 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32);
}

static void read_size(struct bitmap *bitmap, struct cursor *header, size_t field)
{
    int64_t width = (int32_t)cursor_little(header, field);
    int64_t height = (int32_t)cursor_little(header, field);
    images_check_size(header->call, width, llabs(height));
    bitmap->width = (int)width;
    bitmap->height = (int)llabs(height);
    bitmap->is_top_down = height < 0;
}

/* Leaves `cursor` at the palette, and gives the size of one entry. */
static size_t read_header(struct bitmap *bitmap, struct cursor *cursor)
{
    size_t size = cursor_little(cursor, DWORD);
    if (size != CORE_HEADER && (size < INFO_HEADER || size > V5_HEADER))
        rm_fail(cursor->call, DAMAGED("its BMP header is of no known size"));
    struct cursor header = cursor_part(cursor, size - DWORD, cursor->what);
    bool is_core = size == CORE_HEADER;
    read_size(bitmap, &header, is_core ? WORD : DWORD);
    cursor_take(&header, WORD); /* planes */
    bitmap->bits = (int)cursor_little(&header, WORD);
    uint32_t compression = is_core ? PLAIN : cursor_little(&header, DWORD);
    if (!is_known_form(compression, bitmap->bits))
        rm_fail(cursor->call, "the BMP has a depth or compression that rigmill does not read; "
                              "export it as PNG");
    bitmap->compression = compression;
    if (compression == BIT_FIELDS) {
        cursor_take(&header, 5 * (size_t)DWORD); /* sizes, resolutions and counts of colours */
        for (int i = 0; i < (size >= ALPHA_HEADER ? MASK_COUNT : COLOUR_BYTES); i++)
            bitmap->masks[i] = cursor_little(size == INFO_HEADER ? cursor : &header, DWORD);
    }
    return is_core ? COLOUR_BYTES : DWORD;
}

static struct bitmap read_bitmap(rm_call *call, rm_bytes file)
{
    struct bitmap bitmap = {0};
    struct cursor pixels = {call, file, "its pixels"}, header = {call, file, "its header"};
    cursor_take(&header, FILE_HEADER - DWORD);
    size_t start = cursor_little(&header, DWORD), entry = read_header(&bitmap, &header);
    size_t header_end = file.size - header.rest.size;
    if (start < header_end)
        rm_fail(call, DAMAGED("its pixels begin inside its header"));
    cursor_take(&pixels, start);
    for (size_t i = 0; i < MIN((start - header_end) / entry, PALETTE_COLOURS); i++)
        memcpy(bitmap.palette[i], cursor_take(&header, entry), COLOUR_BYTES);
    size_t size = has_runs(&bitmap) ? pixels.rest.size : row_bytes(&bitmap) * (size_t)bitmap.height;
    bitmap.pixels = cursor_part(&pixels, size, pixels.what).rest;
    return bitmap;
}

struct runs {
    struct cursor cursor;
    const struct bitmap *bitmap; /* as it will be, with a byte for each pixel */
    uint8_t *indices;
    bool has_nibbles;
    size_t x, y;
};

/* `stride` is 0 where one byte is repeated. Writers run past the edge, into a row's padding. */
static void put_run(struct runs *runs, const uint8_t *bytes, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++, runs->x++) {
        uint8_t index = bytes[(runs->has_nibbles ? i / 2 : i) * stride];
        if (runs->has_nibbles)
            index = i % 2 ? index % (1 << NIBBLE_BITS) : index >> NIBBLE_BITS;
        if (runs->x < (size_t)runs->bitmap->width && runs->y < (size_t)runs->bitmap->height)
            runs->indices[runs->y * row_bytes(runs->bitmap) + runs->x] = index;
    }
}

static void expand_runs(rm_call *call, struct bitmap *bitmap)
{
    struct runs runs = {{call, bitmap->pixels, "its pixels"},
                        bitmap,
                        .has_nibbles = bitmap->compression == RUNS_OF_NIBBLES};
    bitmap->bits = BYTE_BITS;
    bitmap->compression = PLAIN;
    runs.indices = rm_alloc(call, row_bytes(bitmap), (size_t)bitmap->height);
    bitmap->pixels = (rm_bytes){runs.indices, row_bytes(bitmap) * (size_t)bitmap->height};
    for (;;) {
        const uint8_t *pair = cursor_take(&runs.cursor, 2);
        if (pair[0] > 0) {
            put_run(&runs, &pair[1], pair[0], 0);
        } else if (pair[1] == END_OF_PICTURE) {
            return;
        } else if (pair[1] == END_OF_ROW) {
            runs.x = 0;
            runs.y++;
        } else if (pair[1] == MOVE) {
            runs.x += cursor_little(&runs.cursor, 1);
            runs.y += cursor_little(&runs.cursor, 1);
        } else {
            size_t size = runs.has_nibbles ? (pair[1] + 1U) / 2 : pair[1];
            put_run(&runs, cursor_take(&runs.cursor, size + size % 2), pair[1], 1);
        }
    }
}

static void put_number(struct bytes *file, uint32_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *bytes_extend(file, 1) = (uint8_t)(i < DWORD ? number >> (BYTE_BITS * i) : 0);
}

static void write_bitmap(struct bytes *file, const struct bitmap *bitmap)
{
    size_t palette_size = bitmap->bits <= BYTE_BITS ? sizeof bitmap->palette : 0;
    bytes_append(file, "BM", WORD);
    put_number(file, 0, DWORD + DWORD);
    put_number(file, (uint32_t)(FILE_HEADER + V4_HEADER + palette_size), DWORD);
    put_number(file, V4_HEADER, DWORD);
    put_number(file, (uint32_t)bitmap->width, DWORD);
    put_number(file, (uint32_t)(bitmap->is_top_down ? -bitmap->height : bitmap->height), DWORD);
    put_number(file, 1, WORD);
    put_number(file, (uint32_t)bitmap->bits, WORD);
    put_number(file, bitmap->compression, FILE_HEADER + INFO_HEADER - file->size);
    for (int i = 0; i < MASK_COUNT; i++)
        put_number(file, bitmap->masks[i], DWORD);
    put_number(file, 0, FILE_HEADER + V4_HEADER - file->size);
    bytes_append(file, bitmap->palette, palette_size);
    bytes_append(file, bitmap->pixels.data, bitmap->pixels.size);
}

static bool recognises(rm_bytes file)
{
    return signature_is(file, 0, "BM");
}

static struct picture_size measure(rm_call *call, rm_bytes file)
{
    struct bitmap bitmap = read_bitmap(call, file);
    return (struct picture_size){bitmap.width, bitmap.height};
}

static rm_value decode(rm_call *call, rm_bytes file)
{
    struct bitmap bitmap = read_bitmap(call, file);
    if (has_runs(&bitmap))
        expand_runs(call, &bitmap);
    struct bytes *plain = bytes_new(call);
    write_bitmap(plain, &bitmap);
    rm_value image =
        stb_decode(call, (rm_bytes){plain->data, plain->size}, bitmap.width, bitmap.height);
    bytes_release(plain);
    return image;
}

const struct codec BMP_CODEC = {recognises, measure, decode};
