/* The container of a PNG file: its signature, chunks and header, read and written. Whatever is
 * wrong with a file fails the step. Chunks borrow the file's bytes. */
#pragma once

#include <rigmill_plugin.h>

#include "lib/base/bytes.h"

enum png_colour {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_INDEXED = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6
};

#define PNG_PALETTE_COLOURS 256
#define PNG_PALETTE_ENTRY_BYTES 3

struct png_header {
    int width, height, depth;
    enum png_colour colour;
    bool interlaced;
};

struct png_chunk {
    char tag[sizeof "IHDR"];
    rm_bytes content;
};

struct png_reader {
    rm_call *call;
    rm_bytes rest;
    struct png_header header; /* legal, and within the limits on images */
};

bool png_has_signature(rm_bytes file);

/* Reads up to the end of IHDR. */
struct png_reader png_open(rm_call *call, rm_bytes file);

/* Gives the next chunk, with its CRC checked if it bears on the pixels; false at IEND. */
bool png_next_chunk(struct png_reader *reader, struct png_chunk *chunk);

static inline bool png_chunk_is(const struct png_chunk *chunk, const char *tag)
{
    return strcmp(chunk->tag, tag) == 0;
}

uint32_t png_get_u32(const uint8_t *bytes);
void png_put_u32(uint8_t *bytes, uint32_t number);

/* Writes the signature and IHDR. */
void png_write_header(struct bytes *file, struct png_header header);
void png_write_chunk(struct bytes *file, const char *tag, const void *content, size_t size);
