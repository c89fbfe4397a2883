/* Reads numbers and runs of bytes from a binary file. Reading past the end fails the step, so a
 * parser checks no bounds of its own. A cursor borrows its bytes. */
#pragma once

#include <rigmill_plugin.h>

struct cursor {
    rm_call *call;
    rm_bytes rest;
    const char *what; /* for "it ends inside ...": "its header", "a layer" */
};

const uint8_t *cursor_take(struct cursor *cursor, size_t size);

/* Takes `size` bytes as a cursor of their own. */
struct cursor cursor_part(struct cursor *cursor, size_t size, const char *what);

/* An unsigned number of one to four bytes, lowest or highest byte first. */
uint32_t cursor_little(struct cursor *cursor, size_t size);
uint32_t cursor_big(struct cursor *cursor, size_t size);

/* Fails unless the bytes at `offset` are `magic`, and says so if the file is empty or a Git LFS
 * pointer. `kind` is "a GIF" or the like. Takes nothing. */
void cursor_expect_magic(const struct cursor *cursor, size_t offset, const char *magic,
                         const char *kind);
