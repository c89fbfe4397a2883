#include "utf16.h"

enum {
    UNIT = 2,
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

static uint32_t take_point(struct cursor *units, utf16_order *take)
{
    uint32_t unit = take(units, UNIT);
    struct cursor ahead = *units;
    uint32_t next = ahead.rest.size > 0 ? take(&ahead, UNIT) : 0;
    if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
        *units = ahead;
        return FIRST_PAIRED + (unit - HIGH_SURROGATE) * SURROGATE_COUNT + (next - LOW_SURROGATE);
    }
    bool is_half = is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE);
    return is_half ? REPLACEMENT : unit;
}

const char *utf16_decode(struct cursor units, utf16_order *take)
{
    char *text = rm_alloc(units.call, units.rest.size / UNIT + 1, MOST_BYTES_PER_UNIT);
    for (char *end = text; units.rest.size > 0;)
        end = put_utf8(end, take_point(&units, take));
    return text;
}
