#include "lib/png/chunks.h"

#include <libdeflate.h>

#include "lib/base/images.h"

#define SIGNATURE "\x89PNG\r\n\x1a\n"
#define CUT_MEND "it may be half-written, so save or copy it again"

enum {
    SIGNATURE_BYTES = sizeof SIGNATURE - 1,
    WORD = 4, /* a chunk's length, tag and CRC are each this long */
    CHUNK_FRAME = 3 * WORD
};

/* Where things are in IHDR. */
enum {
    AT_WIDTH = 0,
    AT_HEIGHT = 4,
    AT_DEPTH = 8,
    AT_COLOUR,
    AT_COMPRESSION,
    AT_FILTER,
    AT_INTERLACE,
    HEADER_BYTES
};

uint32_t png_get_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

void png_put_u32(uint8_t *bytes, uint32_t number)
{
    for (int i = 0; i < WORD; i++)
        bytes[i] = (uint8_t)(number >> (24 - 8 * i));
}

bool png_has_signature(rm_bytes file)
{
    return file.size >= SIGNATURE_BYTES && memcmp(file.data, SIGNATURE, SIGNATURE_BYTES) == 0;
}

/* A colour profile or a comment changes no pixel. But the damage may be to the tag of a chunk that
 * does, and then the checksum fits that tag. */
static bool is_harmless(const struct png_chunk *chunk, uint32_t checksum)
{
    static const char *const needed[] = {"IDAT", "PLTE", "tRNS", "acTL", "fcTL", "fdAT"};
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        uint32_t start = libdeflate_crc32(0, needed[i], WORD);
        if (png_chunk_is(chunk, needed[i]) ||
            libdeflate_crc32(start, chunk->content.data, chunk->content.size) == checksum)
            return false;
    }
    return chunk->tag[0] >= 'a' && !strchr(chunk->tag, '?');
}

bool png_next_chunk(struct png_reader *reader, struct png_chunk *chunk)
{
    rm_bytes rest = reader->rest;
    if (rest.size < CHUNK_FRAME)
        rm_fail(reader->call, "the PNG ends before its IEND chunk; " CUT_MEND);
    size_t size = png_get_u32(rest.data);
    const uint8_t *tag = rest.data + WORD, *content = tag + WORD;
    *chunk = (struct png_chunk){.content = {content, size}};
    for (int i = 0; i < WORD; i++)
        chunk->tag[i] = (char)(tag[i] >= 'A' && tag[i] <= 'z' ? tag[i] : '?');

    if (size > rest.size - CHUNK_FRAME)
        rm_fail(reader->call, "the PNG ends inside its %s chunk; " CUT_MEND, chunk->tag);
    uint32_t checksum = png_get_u32(content + size);
    if (libdeflate_crc32(0, tag, WORD + size) != checksum && !is_harmless(chunk, checksum))
        rm_fail(
            reader->call,
            "the PNG is damaged: its %s chunk fails its checksum; restore it or export it again",
            chunk->tag);
    reader->rest = (rm_bytes){content + size + WORD, rest.size - size - CHUNK_FRAME};
    return !png_chunk_is(chunk, "IEND");
}

static bool is_legal(const uint8_t *header)
{
    /* Each depth is a power of two, so a set of them is their sum. */
    static const int depths[] = {[PNG_GREY] = 1 | 2 | 4 | 8 | 16,
                                 [PNG_RGB] = 8 | 16,
                                 [PNG_INDEXED] = 1 | 2 | 4 | 8,
                                 [PNG_GREY_ALPHA] = 8 | 16,
                                 [PNG_RGBA] = 8 | 16};
    int depth = header[AT_DEPTH], colour = header[AT_COLOUR];
    return colour <= PNG_RGBA && (depths[colour] & depth) && (depth & (depth - 1)) == 0 &&
           header[AT_COMPRESSION] == 0 && header[AT_FILTER] == 0 && header[AT_INTERLACE] <= 1;
}

struct png_reader png_open(rm_call *call, rm_bytes file)
{
    if (!png_has_signature(file))
        rm_fail(call, "it is not a PNG; export it again");
    struct png_reader reader = {call, {file.data + SIGNATURE_BYTES, file.size - SIGNATURE_BYTES}};
    struct png_chunk chunk = {0};
    png_next_chunk(&reader, &chunk);
    if (png_chunk_is(&chunk, "CgBI"))
        rm_fail(call,
                "it is a PNG in Xcode's private form; use the file from before Xcode packed it");
    const uint8_t *header = chunk.content.data;
    if (!png_chunk_is(&chunk, "IHDR") || chunk.content.size != HEADER_BYTES || !is_legal(header))
        rm_fail(call, "the PNG is damaged: its header is not valid; export it again");

    uint32_t width = png_get_u32(header + AT_WIDTH), height = png_get_u32(header + AT_HEIGHT);
    images_check_size(call, width, height);
    reader.header = (struct png_header){(int)width, (int)height, header[AT_DEPTH],
                                        header[AT_COLOUR], header[AT_INTERLACE]};
    return reader;
}

void png_write_chunk(struct bytes *file, const char *tag, const void *content, size_t size)
{
    png_put_u32(bytes_extend(file, WORD), (uint32_t)size);
    size_t start = file->size;
    bytes_append(file, tag, WORD);
    bytes_append(file, content, size);
    uint32_t crc = libdeflate_crc32(0, file->data + start, WORD + size);
    png_put_u32(bytes_extend(file, WORD), crc);
}

void png_write_header(struct bytes *file, struct png_header header)
{
    uint8_t content[HEADER_BYTES] = {[AT_DEPTH] = (uint8_t)header.depth,
                                     [AT_COLOUR] = (uint8_t)header.colour,
                                     [AT_INTERLACE] = header.interlaced};
    png_put_u32(content + AT_WIDTH, (uint32_t)header.width);
    png_put_u32(content + AT_HEIGHT, (uint32_t)header.height);
    bytes_append(file, SIGNATURE, SIGNATURE_BYTES);
    png_write_chunk(file, "IHDR", content, sizeof content);
}
