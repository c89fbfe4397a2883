/* The names of layers, from UTF-16 to UTF-8. */
#include "psd.h"

enum {
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_PAIRED = 0x10000,
    REPLACEMENT = 0xFFFD,
    MOST_BYTES_PER_UNIT = 3
};

static char *put_utf8(char *text, uint32_t point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= FIRST_PAIRED);
    *text++ = (char)(leads[trailing] | point >> 6 * trailing);
    while (trailing-- > 0)
        *text++ = (char)(0x80 | (point >> 6 * trailing & 0x3F));
    return text;
}

static bool is_surrogate(uint32_t unit, uint32_t first)
{
    return unit >= first && unit < first + SURROGATE_COUNT;
}

/* Half of a pair, alone, becomes the replacement character. */
static uint32_t take_point(struct cursor *units)
{
    uint32_t unit = cursor_big(units, SHORT);
    struct cursor ahead = *units;
    uint32_t next = ahead.rest.size > 0 ? cursor_big(&ahead, SHORT) : 0;
    if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
        *units = ahead;
        return FIRST_PAIRED + (unit - HIGH_SURROGATE) * SURROGATE_COUNT + (next - LOW_SURROGATE);
    }
    bool is_half = is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE);
    return is_half ? REPLACEMENT : unit;
}

const char *psd_take_unicode(struct cursor *cursor)
{
    size_t count = cursor_big(cursor, LONG);
    struct cursor units = cursor_part(cursor, count * SHORT, "a layer's name");
    char *text = rm_alloc(cursor->call, count + 1, MOST_BYTES_PER_UNIT);
    for (char *end = text; units.rest.size > 0;)
        end = put_utf8(end, take_point(&units));
    return text;
}
