/* Turns UTF-16 into UTF-8. */
#pragma once

#include "cursor.h"

/* cursor_big or cursor_little */
typedef uint32_t utf16_order(struct cursor *units, size_t size);

/* All the units as a string, which the call owns. Half of a pair, alone, becomes the replacement
 * character. */
const char *utf16_decode(struct cursor units, utf16_order *take);
