/* The chunks that say what is drawn: layers, the cels on them, and tilesets. */
#include <limits.h>

#include "parser.h"

enum cel_type {
    CEL_RAW,
    CEL_LINKED,
    CEL_COMPRESSED,
    CEL_TILEMAP
};

enum layer_flag {
    LAYER_IS_VISIBLE = 1 << 0,
    LAYER_IS_BACKGROUND = 1 << 3,
    LAYER_IS_REFERENCE = 1 << 6
};

enum tileset_flag {
    TILESET_HAS_LINK = 1 << 0,
    TILESET_HAS_TILES = 1 << 1,
    TILESET_FIRST_IS_EMPTY = 1 << 2
};

enum {
    USER_DATA_HAS_TEXT = 1 << 0
};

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
        rm_fail(parser->call, DAMAGED("a layer is in a group that does not exist"));
    return parent;
}

void parse_layer(struct parser *parser, struct cursor *chunk)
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
        rm_fail(parser->call, DAMAGED("a layer uses a tileset that does not exist"));
    layer.parent = parent_at(parser, level);
    struct sprite *sprite = parser->sprite;
    layer.rank = layer.parent == NO_LAYER ? sprite->top_count++
                                          : sprite->layers[layer.parent].member_count++;
    sprite->layers[sprite->layer_count++] = layer;
}

static bool shows_in(const struct frame *frame, const struct cel *cel)
{
    for (size_t i = 0; i < frame->cel_count; i++)
        if (frame->cels[i].grid.bytes.data == cel->grid.bytes.data)
            return true;
    return false;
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
            if (original->note.type != RM_NIL && !shows_in(parser->frame - 1, cel))
                cel->note = original->note;
            return;
        }
    }
    rm_fail(parser->call, DAMAGED("a cel is linked to one that does not exist"));
}

static struct tile_masks read_tile_masks(struct cursor *chunk)
{
    if (read_word(chunk) != DWORD * CHAR_BIT)
        rm_fail(chunk->call, DAMAGED("a tilemap's tiles are not of 32 bits"));
    struct tile_masks masks;
    masks.id = cursor_little(chunk, DWORD);
    masks.flip_x = cursor_little(chunk, DWORD);
    masks.flip_y = cursor_little(chunk, DWORD);
    masks.transpose = cursor_little(chunk, DWORD);
    cursor_take(chunk, 10); /* reserved */
    return masks;
}

void parse_cel(struct parser *parser, struct cursor *chunk)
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
        rm_fail(parser->call, DAMAGED("a cel has no layer"));
    bool wants_tiles = sprite->layers[cel.layer].kind == LAYER_TILEMAP;
    if (type == CEL_LINKED) {
        follow_link(parser, &cel, read_word(chunk));
    } else if (type > CEL_TILEMAP || wants_tiles != (type == CEL_TILEMAP)) {
        rm_fail(parser->call, DAMAGED("a cel is of the wrong kind for its layer"));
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

void parse_cel_note(struct parser *parser, struct cursor *chunk)
{
    if (!(cursor_little(chunk, DWORD) & USER_DATA_HAS_TEXT))
        return;
    size_t length = cursor_little(chunk, WORD);
    const char *text = (const char *)cursor_take(chunk, length);
    struct cel *after_last = (struct cel *)(parser->cels->data + parser->cels->size);
    after_last[-1].note = rm_copy_string(parser->call, text, strnlen(text, length));
}

void parse_tileset(struct parser *parser, struct cursor *chunk)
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
