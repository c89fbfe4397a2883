/* Walks the chunks of an Aseprite file, after docs/ase-file-specs.md in Aseprite's repository. */
#include <limits.h>

#include "lib/base/signature.h"
#include "parser.h"

#define FILE_MAGIC "\xe0\xa5"
#define MILLISECONDS 1000.0

enum {
    HEADER_SIZE = 128,
    FRAME_MAGIC = 0xf1fa
};

enum file_flag {
    FILE_HAS_LAYER_OPACITY = 1 << 0,
    FILE_COMPOSES_GROUPS = 1 << 1
};

enum chunk_type {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

/* Frames and chunks begin with a size that counts its own bytes. */
static struct cursor take_sized(struct cursor *from, const char *what)
{
    struct cursor ahead = {from->call, from->rest, what};
    struct cursor part = cursor_part(from, cursor_little(&ahead, DWORD), what);
    cursor_take(&part, DWORD);
    return part;
}

static void read_chunk(struct parser *parser, struct cursor chunk)
{
    int type = read_word(&chunk);
    if (type == CHUNK_LAYER)
        parse_layer(parser, &chunk);
    else if (type == CHUNK_CEL)
        parse_cel(parser, &chunk);
    else if (type == CHUNK_TILESET)
        parse_tileset(parser, &chunk);
    else if (type == CHUNK_PALETTE)
        parse_palette(parser, &chunk);
    else if (type == CHUNK_OLD_PALETTE || type == CHUNK_SIX_BIT_PALETTE)
        parse_old_palette(parser, &chunk, type == CHUNK_SIX_BIT_PALETTE);
    else if (type == CHUNK_TAGS)
        parse_tags(parser, &chunk);
    else if (type == CHUNK_SLICE)
        parse_slice(parser, &chunk);
    else if (type == CHUNK_USER_DATA && parser->follows_cel)
        parse_cel_note(parser, &chunk);
    parser->follows_cel = type == CHUNK_CEL || (type == CHUNK_CEL_EXTRA && parser->follows_cel);
}

static void read_frame(struct parser *parser, struct cursor bytes)
{
    struct frame *frame = parser->frame;
    if (read_word(&bytes) != FRAME_MAGIC)
        rm_fail(parser->call, DAMAGED("a frame does not begin as one should"));
    uint32_t short_count = cursor_little(&bytes, WORD), milliseconds = cursor_little(&bytes, WORD);
    cursor_take(&bytes, WORD); /* reserved */
    uint32_t long_count = cursor_little(&bytes, DWORD);
    frame->duration = (milliseconds ? milliseconds : parser->default_milliseconds) / MILLISECONDS;

    parser->cels->size = 0;
    parser->has_new_palette = parser->follows_cel = false;
    for (uint32_t count = long_count ? long_count : short_count; count > 0; count--)
        read_chunk(parser, take_sized(&bytes, "a chunk"));
    frame->cel_count = parser->cels->size / sizeof *frame->cels;
    frame->cels = rm_alloc(parser->call, frame->cel_count + 1, sizeof *frame->cels);
    if (frame->cel_count > 0)
        memcpy(frame->cels, parser->cels->data, parser->cels->size);
}

/* Older files have 0 for both. */
static void read_pixel_shape(struct sprite *sprite, struct cursor *header)
{
    int width = *cursor_take(header, BYTE), height = *cursor_take(header, BYTE);
    if (width == 0 || height == 0)
        width = height = 1;
    int divisor = width;
    while (width % divisor != 0 || height % divisor != 0)
        divisor--;
    sprite->pixel_width = width / divisor;
    sprite->pixel_height = height / divisor;
}

static void read_header(struct parser *parser, struct cursor header)
{
    struct sprite *sprite = parser->sprite;
    cursor_take(&header, DWORD + WORD); /* the file's size, and its magic */
    sprite->frame_count = read_word(&header);
    sprite->width = read_word(&header);
    sprite->height = read_word(&header);
    sprite->depth = read_word(&header) / CHAR_BIT;
    uint32_t flags = cursor_little(&header, DWORD);
    parser->has_layer_opacity = flags & FILE_HAS_LAYER_OPACITY;
    sprite->composes_groups = flags & FILE_COMPOSES_GROUPS;
    parser->default_milliseconds = cursor_little(&header, WORD);
    cursor_take(&header, DWORD + DWORD); /* reserved */
    sprite->transparent_index = *cursor_take(&header, BYTE);
    cursor_take(&header, 3 + WORD); /* reserved, and the number of colours */
    read_pixel_shape(sprite, &header);

    if (sprite->depth != DEPTH_INDEXED && sprite->depth != DEPTH_GREY &&
        sprite->depth != DEPTH_RGBA)
        rm_fail(parser->call, DAMAGED("its colour depth is unknown"));
    if (sprite->frame_count < 1 || sprite->frame_count > REEL_FRAME_LIMIT)
        rm_fail(parser->call, "it has %d frames; save it with 1 to the limit of %d",
                sprite->frame_count, REEL_FRAME_LIMIT);
}

struct sprite *sprite_parse(rm_call *call, rm_bytes file)
{
    struct sprite *sprite = rm_alloc(call, 1, sizeof *sprite);
    sprite->tags = rm_new_table(call);
    sprite->slices = rm_new_table(call);
    struct parser parser = {call, sprite, .cels = bytes_new(call)};
    struct cursor cursor = {call, file};
    signature_expect(call, file, DWORD, FILE_MAGIC, "an Aseprite file");
    read_header(&parser, cursor_part(&cursor, HEADER_SIZE, "its header"));

    sprite->frames = rm_alloc(call, sprite->frame_count, sizeof *sprite->frames);
    for (int i = 0; i < sprite->frame_count; i++) {
        parser.frame = &sprite->frames[i];
        if (i > 0)
            memcpy(parser.frame->palette, parser.frame[-1].palette, sizeof parser.frame->palette);
        read_frame(&parser, take_sized(&cursor, "a frame"));
    }
    if (cursor_little(&(struct cursor){call, file}, DWORD) > file.size - cursor.rest.size)
        rm_fail(call, DAMAGED("its header gives a size that its frames do not fill"));
    return sprite;
}
