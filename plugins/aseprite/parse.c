/* Walks the chunks of an Aseprite file, after docs/ase-file-specs.md in Aseprite's repository. */
#include "aseprite/sprite.h"

#include <limits.h>

#include "common/cursor.h"

#define FILE_MAGIC "\xe0\xa5"
#define MILLISECONDS 1000.0

enum {
    BYTE = 1,
    WORD = 2,
    DWORD = 4,
    HEADER_SIZE = 128,
    FRAME_MAGIC = 0xf1fa
};

enum chunk_type {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
};

enum cel_type {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP
};

enum flag {
    FILE_HAS_LAYER_OPACITY = 1,
    FILE_COMPOSES_GROUPS = 2,
    LAYER_IS_VISIBLE = 1,
    LAYER_IS_BACKGROUND = 8,
    LAYER_IS_REFERENCE = 64,
    COLOUR_HAS_NAME = 1,
    SLICE_HAS_CENTRE = 1,
    SLICE_HAS_PIVOT = 2,
    TILESET_HAS_LINK = 1,
    TILESET_HAS_TILES = 2,
    TILESET_FIRST_IS_EMPTY = 4
};

struct parser {
    rm_call *call;
    struct sprite *sprite;
    struct frame *frame;
    struct bytes *cels; /* of this frame, so far */
    bool has_layer_opacity, has_new_palette;
    uint32_t default_milliseconds;
};

static int read_word(struct cursor *chunk)
{
    return (int)cursor_little(chunk, WORD);
}

static int read_short(struct cursor *chunk)
{
    return (int16_t)cursor_little(chunk, WORD);
}

static rm_value read_long(struct cursor *chunk)
{
    return rm_number((int32_t)cursor_little(chunk, DWORD));
}

static rm_value read_string(struct cursor *chunk)
{
    size_t length = cursor_little(chunk, WORD);
    const char *text = (const char *)cursor_take(chunk, length);
    return rm_copy_string(chunk->call, text, strnlen(text, length));
}

/* Layers and cels ----------------------------------------------------------------------------- */

static int parent_at(const struct parser *parser, int level)
{
    const struct layer *layers = parser->sprite->layers;
    int parent = parser->sprite->layer_count - 1;
    while (parent != NO_LAYER && layers[parent].level >= level)
        parent = layers[parent].parent;
    bool fits = parent == NO_LAYER
                    ? level == 0
                    : layers[parent].kind == LAYER_GROUP && layers[parent].level == level - 1;
    if (!fits)
        sprite_refuse(parser->call, "a layer is in a group that does not exist");
    return parent;
}

static void read_layer(struct parser *parser, struct cursor *chunk)
{
    int flags = read_word(chunk), kind = read_word(chunk), level = read_word(chunk);
    cursor_take(chunk, WORD + WORD); /* a size that nothing uses */
    int mode = read_word(chunk);
    uint8_t opacity = cursor_take(chunk, DWORD)[0];
    struct layer layer = {.name = read_string(chunk),
                          .kind = kind,
                          .level = level,
                          .visible = flags & LAYER_IS_VISIBLE,
                          .is_background = flags & LAYER_IS_BACKGROUND,
                          .is_reference = flags & LAYER_IS_REFERENCE,
                          .blend = {mode, parser->has_layer_opacity ? opacity : UINT8_MAX, true}};
    layer.tileset = kind == LAYER_TILEMAP ? cursor_little(chunk, DWORD) : 0;

    if (parser->sprite->layer_count == LAYER_LIMIT || level >= NESTING_LIMIT)
        rm_fail(parser->call, "it is past the limit of %d layers, or of %d groups deep; merge some",
                LAYER_LIMIT, NESTING_LIMIT);
    if (kind > LAYER_TILEMAP || mode > BLEND_DIVIDE)
        rm_fail(parser->call, "layer \"%s\" has an unknown kind or blend mode; flatten it",
                layer.name.string);
    if (layer.tileset >= TILESET_LIMIT)
        sprite_refuse(parser->call, "a layer uses a tileset that does not exist");
    layer.parent = parent_at(parser, level);
    parser->sprite->layers[parser->sprite->layer_count++] = layer;
}

static void follow_link(const struct parser *parser, struct cel *cel, int frame_index)
{
    const struct frame *frames = parser->sprite->frames;
    bool is_earlier = frame_index < parser->frame - frames;
    for (size_t i = 0; is_earlier && i < frames[frame_index].cel_count; i++) {
        const struct cel *original = &frames[frame_index].cels[i];
        if (original->layer == cel->layer) {
            cel->grid = original->grid;
            cel->masks = original->masks;
            return;
        }
    }
    sprite_refuse(parser->call, "a cel is linked to one that does not exist");
}

static struct tile_masks read_tile_masks(struct cursor *chunk)
{
    if (read_word(chunk) != DWORD * CHAR_BIT)
        sprite_refuse(chunk->call, "a tilemap's tiles are not of 32 bits");
    struct tile_masks masks;
    masks.id = cursor_little(chunk, DWORD);
    masks.flip_x = cursor_little(chunk, DWORD);
    masks.flip_y = cursor_little(chunk, DWORD);
    masks.transpose = cursor_little(chunk, DWORD);
    cursor_take(chunk, 10); /* reserved */
    return masks;
}

static void read_cel(struct parser *parser, struct cursor *chunk)
{
    struct cel cel = {.layer = read_word(chunk)};
    cel.x = read_short(chunk);
    cel.y = read_short(chunk);
    cel.opacity = *cursor_take(chunk, BYTE);
    int type = read_word(chunk);
    cel.z = read_short(chunk);
    cursor_take(chunk, 5); /* reserved */

    const struct sprite *sprite = parser->sprite;
    if (cel.layer >= sprite->layer_count || sprite->layers[cel.layer].kind == LAYER_GROUP ||
        parser->cels->size / sizeof cel == (size_t)sprite->layer_count)
        sprite_refuse(parser->call, "a cel has no layer");
    bool wants_tiles = sprite->layers[cel.layer].kind == LAYER_TILEMAP;
    if (type == CEL_LINKED) {
        follow_link(parser, &cel, read_word(chunk));
    } else if (type > CEL_TILEMAP || wants_tiles != (type == CEL_TILEMAP)) {
        sprite_refuse(parser->call, "a cel is of the wrong kind for its layer");
    } else {
        cel.grid.width = read_word(chunk);
        cel.grid.height = read_word(chunk);
        if (wants_tiles)
            cel.masks = read_tile_masks(chunk);
        cel.grid.compressed = type != CEL_RAW;
        cel.grid.bytes = chunk->rest;
    }
    bytes_append(parser->cels, &cel, sizeof cel);
}

static void read_tileset(struct parser *parser, struct cursor *chunk)
{
    uint32_t id = cursor_little(chunk, DWORD), flags = cursor_little(chunk, DWORD);
    if (id >= TILESET_LIMIT)
        rm_fail(parser->call, "it is past the limit of %d tilesets; remove some", TILESET_LIMIT);
    struct tileset tileset = {cursor_little(chunk, DWORD),
                              {.compressed = true},
                              .first_is_empty = flags & TILESET_FIRST_IS_EMPTY};
    tileset.tile.width = read_word(chunk);
    tileset.tile.height = read_word(chunk);
    cursor_take(chunk, WORD + 14); /* the number that the editor shows first; reserved */
    read_string(chunk);
    if (flags & TILESET_HAS_LINK)
        cursor_take(chunk, DWORD + DWORD);
    if (flags & TILESET_HAS_TILES)
        tileset.tile.bytes = cursor_part(chunk, cursor_little(chunk, DWORD), "a tileset").rest;
    parser->sprite->tilesets[id] = tileset;
}

/* Palettes ------------------------------------------------------------------------------------ */

static void read_palette(struct parser *parser, struct cursor *chunk)
{
    cursor_take(chunk, DWORD); /* the size of the whole palette */
    uint64_t first = cursor_little(chunk, DWORD), last = cursor_little(chunk, DWORD);
    cursor_take(chunk, 8); /* reserved */
    for (uint64_t index = first; index <= last; index++) {
        int flags = read_word(chunk);
        const uint8_t *colour = cursor_take(chunk, RM_PIXEL_BYTES);
        if (index < PALETTE_SIZE)
            memcpy(parser->frame->palette[index], colour, RM_PIXEL_BYTES);
        if (flags & COLOUR_HAS_NAME)
            cursor_take(chunk, cursor_little(chunk, WORD));
    }
    parser->has_new_palette = true;
}

static void read_old_palette(struct parser *parser, struct cursor *chunk, bool has_six_bits)
{
    size_t index = 0;
    for (int packets = read_word(chunk); packets > 0 && !parser->has_new_palette; packets--) {
        index += cursor_little(chunk, BYTE);
        size_t count = cursor_little(chunk, BYTE);
        for (size_t end = index + (count > 0 ? count : PALETTE_SIZE); index < end; index++) {
            uint8_t colour[RM_PIXEL_BYTES] = {0, 0, 0, UINT8_MAX};
            for (size_t i = 0; i < RM_PIXEL_BYTES - 1; i++) {
                uint8_t level = *cursor_take(chunk, BYTE);
                colour[i] = has_six_bits ? (uint8_t)(level << 2 | level >> 4) : level;
            }
            if (index < PALETTE_SIZE)
                memcpy(parser->frame->palette[index], colour, sizeof colour);
        }
    }
}

/* Tags and slices ----------------------------------------------------------------------------- */

static void read_tags(struct parser *parser, struct cursor *chunk)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    rm_call *call = parser->call;
    int count = read_word(chunk);
    cursor_take(chunk, 8); /* reserved */
    for (; count > 0; count--) {
        rm_value tag = rm_new_table(call);
        rm_set(call, tag, "from", rm_number(read_word(chunk)));
        rm_set(call, tag, "to", rm_number(read_word(chunk)));
        size_t direction = cursor_little(chunk, BYTE);
        if (direction >= sizeof directions / sizeof *directions)
            sprite_refuse(call, "a tag has an unknown direction");
        rm_set(call, tag, "direction", rm_string(directions[direction]));
        rm_set(call, tag, "passes", rm_number(read_word(chunk)));
        cursor_take(chunk, 10); /* reserved, and a colour */
        rm_set(call, tag, "name", read_string(chunk));
        rm_push(call, parser->sprite->tags, tag);
    }
}

static rm_value read_slice_key(struct cursor *chunk, uint32_t flags)
{
    static const char *const fields[] = {"frame", "x", "y", "width", "height"};
    rm_call *call = chunk->call;
    rm_value key = rm_new_table(call);
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        rm_set(call, key, fields[i], read_long(chunk));
    if (flags & SLICE_HAS_CENTRE)
        cursor_take(chunk, 4 * (size_t)DWORD);
    if (flags & SLICE_HAS_PIVOT) {
        rm_value pivot = rm_new_table(call);
        rm_push(call, pivot, read_long(chunk));
        rm_push(call, pivot, read_long(chunk));
        rm_set(call, key, "pivot", pivot);
    }
    return key;
}

static void read_slice(struct parser *parser, struct cursor *chunk)
{
    rm_call *call = parser->call;
    uint32_t count = cursor_little(chunk, DWORD), flags = cursor_little(chunk, DWORD);
    cursor_take(chunk, DWORD); /* reserved */
    rm_value slice = rm_new_table(call), keys = rm_new_table(call);
    rm_set(call, slice, "name", read_string(chunk));
    rm_set(call, slice, "keys", keys);
    for (; count > 0; count--)
        rm_push(call, keys, read_slice_key(chunk, flags));
    rm_push(call, parser->sprite->slices, slice);
}

/* The file ------------------------------------------------------------------------------------ */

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
        read_layer(parser, &chunk);
    else if (type == CHUNK_CEL)
        read_cel(parser, &chunk);
    else if (type == CHUNK_TILESET)
        read_tileset(parser, &chunk);
    else if (type == CHUNK_PALETTE)
        read_palette(parser, &chunk);
    else if (type == CHUNK_OLD_PALETTE || type == CHUNK_SIX_BIT_PALETTE)
        read_old_palette(parser, &chunk, type == CHUNK_SIX_BIT_PALETTE);
    else if (type == CHUNK_TAGS)
        read_tags(parser, &chunk);
    else if (type == CHUNK_SLICE)
        read_slice(parser, &chunk);
}

static void read_frame(struct parser *parser, struct cursor bytes)
{
    struct frame *frame = parser->frame;
    if (read_word(&bytes) != FRAME_MAGIC)
        sprite_refuse(parser->call, "a frame does not begin as one should");
    uint32_t short_count = cursor_little(&bytes, WORD), milliseconds = cursor_little(&bytes, WORD);
    cursor_take(&bytes, WORD); /* reserved */
    uint32_t long_count = cursor_little(&bytes, DWORD);
    frame->duration = (milliseconds ? milliseconds : parser->default_milliseconds) / MILLISECONDS;

    parser->cels->size = 0;
    parser->has_new_palette = false;
    for (uint32_t count = long_count ? long_count : short_count; count > 0; count--)
        read_chunk(parser, take_sized(&bytes, "a chunk"));
    frame->cel_count = parser->cels->size / sizeof *frame->cels;
    frame->cels = rm_alloc(parser->call, frame->cel_count + 1, sizeof *frame->cels);
    if (frame->cel_count > 0)
        memcpy(frame->cels, parser->cels->data, parser->cels->size);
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

    if (sprite->depth != DEPTH_INDEXED && sprite->depth != DEPTH_GREY &&
        sprite->depth != DEPTH_RGBA)
        sprite_refuse(parser->call, "its colour depth is unknown");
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
    cursor_expect_magic(&cursor, DWORD, FILE_MAGIC, "an Aseprite file");
    read_header(&parser, cursor_part(&cursor, HEADER_SIZE, "its header"));

    sprite->frames = rm_alloc(call, sprite->frame_count, sizeof *sprite->frames);
    for (int i = 0; i < sprite->frame_count; i++) {
        parser.frame = &sprite->frames[i];
        if (i > 0)
            memcpy(parser.frame->palette, parser.frame[-1].palette, sizeof parser.frame->palette);
        read_frame(&parser, take_sized(&cursor, "a frame"));
    }
    if (cursor_little(&(struct cursor){call, file}, DWORD) > file.size - cursor.rest.size)
        sprite_refuse(call, "its header gives a size that its frames do not fill");
    return sprite;
}
