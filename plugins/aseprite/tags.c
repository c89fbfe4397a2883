/* Tags and slices, which go to Lua as they are. */
#include "parser.h"

enum slice_flag {
    SLICE_HAS_CENTRE = 1 << 0,
    SLICE_HAS_PIVOT = 1 << 1
};

void parse_tags(struct parser *parser, struct cursor *chunk)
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
            rm_fail(call, DAMAGED("a tag has an unknown direction"));
        rm_set(call, tag, "direction", rm_string(directions[direction]));
        rm_set(call, tag, "passes", rm_number(read_word(chunk)));
        cursor_take(chunk, 10); /* reserved, and a colour */
        rm_set(call, tag, "name", read_string(chunk));
        rm_push(call, parser->sprite->tags, tag);
    }
}

static rm_value read_length(struct cursor *chunk, int pixel_side)
{
    return rm_number(read_long(chunk).number * pixel_side);
}

static rm_value read_slice_key(const struct sprite *sprite, struct cursor *chunk, uint32_t flags)
{
    static const char *const fields[] = {"x", "y", "width", "height"};
    rm_call *call = chunk->call;
    rm_value key = rm_new_table(call);
    const int sides[] = {sprite->pixel_width, sprite->pixel_height};
    rm_set(call, key, "frame", read_long(chunk));
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        rm_set(call, key, fields[i], read_length(chunk, sides[i % 2]));
    if (flags & SLICE_HAS_CENTRE)
        cursor_take(chunk, 4 * (size_t)DWORD);
    if (flags & SLICE_HAS_PIVOT) {
        rm_value pivot = rm_new_table(call);
        rm_push(call, pivot, read_length(chunk, sides[0]));
        rm_push(call, pivot, read_length(chunk, sides[1]));
        rm_set(call, key, "pivot", pivot);
    }
    return key;
}

void parse_slice(struct parser *parser, struct cursor *chunk)
{
    rm_call *call = parser->call;
    uint32_t count = cursor_little(chunk, DWORD), flags = cursor_little(chunk, DWORD);
    cursor_take(chunk, DWORD); /* reserved */
    rm_value slice = rm_new_table(call), keys = rm_new_table(call);
    rm_set(call, slice, "name", read_string(chunk));
    rm_set(call, slice, "keys", keys);
    for (; count > 0; count--)
        rm_push(call, keys, read_slice_key(parser->sprite, chunk, flags));
    rm_push(call, parser->sprite->slices, slice);
}
