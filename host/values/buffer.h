/* The bytes behind an image or a blob. They are counted by reference, travel between processes
 * as a hash, and are read from the cache only when something looks at them. */
#pragma once

#include "base/hash.h"
#include "values/value.h"

struct buffer {
    rm_blob blob;   /* `data` is NULL until loaded */
    rm_image image; /* the same bytes; 0x0 for a blob */
    size_t references;
    struct hash hash; /* missing until asked for, and again after a change */
    bool stored;      /* the cache holds these bytes under `hash` */
};

struct buffer *buffer_of(rm_value value);

/* The arena holds one reference to each value made here. A blob has a width and height of 0.
 * Adopted bytes came from malloc, and are freed with the buffer. */
rm_value buffer_new(struct arena *arena, size_t size, int width, int height);
rm_value buffer_adopt(struct arena *arena, void *bytes, size_t size, int width, int height);
rm_value buffer_from_cache(struct arena *arena, struct hash hash, size_t size, int width,
                           int height);
rm_value buffer_share(struct arena *arena, struct buffer *buffer);

void buffer_release(void *buffer);
struct hash buffer_hash(struct buffer *buffer);

/* False if the cache has lost the bytes. A build that fails with this code is tried again. */
#define LOST_BUFFER_CODE "cache"
#define LOST_BUFFER_MESSAGE "a result vanished from the cache while it was in use; build again"
bool buffer_load(struct buffer *buffer);

/* With `distrust`, the bytes there are read and checked. */
bool buffer_is_in_cache(struct buffer *buffer, bool distrust);

/* Puts every buffer inside `value` into the cache, so that the value can leave this process.
 * Gives NULL, or what went wrong. */
#define DISK_CODE "disk"
const char *buffers_store(struct arena *arena, rm_value value);

/* Trades a reference to a loaded buffer for one to a buffer that nobody else sees. */
struct buffer *buffer_for_writing(struct buffer *buffer);

/* The bytes that all buffers of this process hold now. */
size_t buffer_bytes_in_use(void);
