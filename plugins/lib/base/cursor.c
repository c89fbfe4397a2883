#include "lib/base/cursor.h"

#include <limits.h>

void cursor_require(const struct cursor *cursor, size_t size)
{
    if (size > cursor->rest.size)
        rm_fail(cursor->call, "it ends inside %s, so it is cut short or damaged; save it again",
                cursor->what);
}

const uint8_t *cursor_take(struct cursor *cursor, size_t size)
{
    cursor_require(cursor, size);
    const uint8_t *taken = cursor->rest.data;
    cursor->rest = (rm_bytes){size > 0 ? taken + size : taken, cursor->rest.size - size};
    return taken;
}

struct cursor cursor_part(struct cursor *cursor, size_t size, const char *what)
{
    struct cursor whole = {cursor->call, cursor->rest, what};
    struct cursor part = {cursor->call, {cursor_take(&whole, size), size}, what};
    cursor->rest = whole.rest;
    return part;
}

uint32_t cursor_little(struct cursor *cursor, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    uint32_t number = 0;
    while (size > 0)
        number = number << CHAR_BIT | bytes[--size];
    return number;
}

uint32_t cursor_big(struct cursor *cursor, size_t size)
{
    const uint8_t *bytes = cursor_take(cursor, size);
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << CHAR_BIT | bytes[i];
    return number;
}
