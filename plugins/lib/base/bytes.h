/* A growing run of bytes: a file being written, a list, or scratch. The call owns it. */
#pragma once

#include <rigmill_plugin.h>

struct bytes {
    rm_call *call;
    uint8_t *data;
    size_t size, capacity;
};

struct bytes *bytes_new(rm_call *call);

/* Empties it and gives its memory back before the step ends. */
void bytes_release(struct bytes *bytes);

/* Makes room for `size` more. */
void bytes_reserve(struct bytes *bytes, size_t size);

/* Adds `size` bytes, not yet set, and gives where they begin, until the next addition. */
uint8_t *bytes_extend(struct bytes *bytes, size_t size);

/* Forgets what it holds and gives `size` bytes, not yet set, in the same memory if they fit. */
uint8_t *bytes_reuse(struct bytes *bytes, size_t size);

void bytes_append(struct bytes *bytes, const void *data, size_t size);

/* Both leave it empty. What is taken comes from malloc, and is the caller's. */
uint8_t *bytes_take(struct bytes *bytes);
rm_value bytes_to_blob(struct bytes *bytes);
