/* Tells UTF-8 from other bytes, for the host and the stock plugins. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The length of the valid UTF-8 character at `bytes`, or 0 if there is none. */
static inline size_t utf8_length(const char *bytes, size_t size)
{
    static const uint32_t smallest_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *in = (const uint8_t *)bytes;
    if (in[0] < 0x80)
        return 1;
    size_t length = (size_t)__builtin_clz(~((uint32_t)in[0] << 24));
    if (length < 2 || length > 4 || length > size)
        return 0;

    uint32_t code = in[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((in[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (in[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= smallest_code[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

static inline bool utf8_is_valid(const char *text)
{
    size_t left = strlen(text);
    for (size_t length; left > 0 && (length = utf8_length(text, left)) > 0; left -= length)
        text += length;
    return left == 0;
}
