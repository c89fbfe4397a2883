/* Reads numbers and runs of bytes from a binary file. Reading past the end fails the step, so a
 * parser checks no bounds of its own. A cursor borrows its bytes. */
#pragma once

#include <rigmill_plugin.h>

/* The message for a file that contradicts itself. */
#define DAMAGED(cause) "it is damaged: " cause "; restore it or save it again"

/* Deflate cannot shrink anything further, so a larger claim is refused before memory is taken. */
#define DEFLATE_RATIO_LIMIT 1032

struct cursor {
    rm_call *call;
    rm_bytes rest;
    const char *what; /* for "it ends inside ...": "its header", "a layer" */
};

/* Fails unless `size` bytes are left. Takes nothing. */
void cursor_require(const struct cursor *cursor, size_t size);

const uint8_t *cursor_take(struct cursor *cursor, size_t size);

/* Takes `size` bytes as a cursor of their own. */
struct cursor cursor_part(struct cursor *cursor, size_t size, const char *what);

/* An unsigned number of one to four bytes, lowest or highest byte first. */
uint32_t cursor_little(struct cursor *cursor, size_t size);
uint32_t cursor_big(struct cursor *cursor, size_t size);
