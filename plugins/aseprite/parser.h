/* What the readers of each kind of chunk share. parse.c walks the file and calls them. */
#pragma once

#include "lib/base/cursor.h"
#include "lib/base/names.h"
#include "sprite.h"

/* The sizes of numbers, by the specification's names. */
enum {
    BYTE = 1,
    WORD = 2,
    DWORD = 4
};

struct parser {
    rm_call *call;
    struct sprite *sprite;
    struct frame *frame;
    struct bytes *cels; /* of this frame, so far */
    bool has_layer_opacity, has_new_palette;
    bool follows_cel; /* user data belongs to what came before it */
    uint32_t default_milliseconds;
};

static inline int read_word(struct cursor *chunk)
{
    return (int)cursor_little(chunk, WORD);
}

static inline int read_short(struct cursor *chunk)
{
    return (int16_t)cursor_little(chunk, WORD);
}

static inline rm_value read_long(struct cursor *chunk)
{
    return rm_number((int32_t)cursor_little(chunk, DWORD));
}

static inline rm_value read_string(struct cursor *chunk)
{
    size_t length = cursor_little(chunk, WORD);
    const char *text = (const char *)cursor_take(chunk, length);
    rm_value name = rm_copy_string(chunk->call, text, strnlen(text, length));
    name_checked(chunk->call, name.string);
    return name;
}

/* cels.c */
void parse_layer(struct parser *parser, struct cursor *chunk);
void parse_cel(struct parser *parser, struct cursor *chunk);
void parse_cel_note(struct parser *parser, struct cursor *chunk);
void parse_tileset(struct parser *parser, struct cursor *chunk);

/* palettes.c */
void parse_palette(struct parser *parser, struct cursor *chunk);
void parse_old_palette(struct parser *parser, struct cursor *chunk, bool has_six_bits);

/* tags.c */
void parse_tags(struct parser *parser, struct cursor *chunk);
void parse_slice(struct parser *parser, struct cursor *chunk);
