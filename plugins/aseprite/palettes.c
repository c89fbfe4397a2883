/* Palettes. Files hold the old form beside the new one for old readers, so the new one wins. */
#include "lib/base/pixel.h"
#include "parser.h"

enum {
    COLOUR_HAS_NAME = 1 << 0
};

void parse_palette(struct parser *parser, struct cursor *chunk)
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

void parse_old_palette(struct parser *parser, struct cursor *chunk, bool has_six_bits)
{
    size_t index = 0;
    for (int packets = read_word(chunk); packets > 0 && !parser->has_new_palette; packets--) {
        index += cursor_little(chunk, BYTE);
        size_t count = cursor_little(chunk, BYTE);
        for (size_t end = index + (count > 0 ? count : PALETTE_SIZE); index < end; index++) {
            uint8_t colour[RM_PIXEL_BYTES] = {[ALPHA] = UINT8_MAX};
            for (size_t i = 0; i < COLOURS; i++) {
                uint8_t level = *cursor_take(chunk, BYTE);
                colour[i] = has_six_bits ? (uint8_t)(level << 2 | level >> 4) : level;
            }
            if (index < PALETTE_SIZE)
                memcpy(parser->frame->palette[index], colour, sizeof colour);
        }
    }
}
