#include "values/buffer.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/places.h"
#include "cache/store.h"

/* The size as allocated, since a step may lower blob.size. */
struct counted_buffer {
    struct buffer buffer;
    size_t allocated;
};

static size_t bytes_in_use;

static struct buffer *make_buffer(size_t size, int width, int height)
{
    struct counted_buffer *counted = memory_zeroed(1, sizeof *counted);
    counted->buffer = (struct buffer){.blob.size = size, .image = {width, height, NULL}};
    return &counted->buffer;
}

static void give_bytes(struct buffer *buffer, void *bytes)
{
    buffer->blob.data = buffer->image.pixels = bytes;
    CONTAINER_OF(buffer, struct counted_buffer, buffer)->allocated = buffer->blob.size;
    bytes_in_use += buffer->blob.size;
}

struct buffer *buffer_of(rm_value value)
{
    if (value.type == RM_IMAGE)
        return CONTAINER_OF(value.image, struct buffer, image);
    return CONTAINER_OF(value.blob, struct buffer, blob);
}

rm_value buffer_share(struct arena *arena, struct buffer *buffer)
{
    buffer->references++;
    arena_defer(arena, buffer_release, buffer);
    if (buffer->image.width > 0)
        return (rm_value){RM_IMAGE, .image = &buffer->image};
    return (rm_value){RM_BLOB, .blob = &buffer->blob};
}

rm_value buffer_new(struct arena *arena, size_t size, int width, int height)
{
    struct buffer *buffer = make_buffer(size, width, height);
    give_bytes(buffer, memory_zeroed(size, 1));
    return buffer_share(arena, buffer);
}

rm_value buffer_from_cache(struct arena *arena, struct hash hash, size_t size, int width,
                           int height)
{
    struct buffer *buffer = make_buffer(size, width, height);
    buffer->hash = hash;
    buffer->stored = true;
    return buffer_share(arena, buffer);
}

void buffer_release(void *buffer)
{
    struct counted_buffer *counted = buffer;
    if (--counted->buffer.references > 0)
        return;
    bytes_in_use -= counted->allocated;
    free(counted->buffer.blob.data);
    free(counted);
}

struct hash buffer_hash(struct buffer *buffer)
{
    if (hash_is_missing(buffer->hash))
        buffer->hash = hash_of(buffer->blob.data, buffer->blob.size);
    return buffer->hash;
}

bool buffer_load(struct buffer *buffer)
{
    if (buffer->blob.data)
        return true;
    struct text content = {0};
    if (!store_read_object(buffer->hash, buffer->blob.size, &content))
        return false;
    give_bytes(buffer, content.data);
    return true;
}

static bool store_one(rm_value *value, void *context)
{
    int *error = context;
    struct buffer *buffer = buffer_of(*value);
    if (!buffer->stored)
        *error = store_write_object(buffer_hash(buffer), buffer->blob.data, buffer->blob.size);
    buffer->stored = !*error;
    return buffer->stored;
}

const char *buffers_store(struct arena *arena, rm_value value)
{
    int error = 0;
    if (value_walk(&value, RM_IMAGE | RM_BLOB, store_one, &error))
        return NULL;
    return arena_format(arena, "the cache in %s cannot be written: %s (--cache names another)",
                        places.cache, file_error(error));
}

struct buffer *buffer_for_writing(struct buffer *buffer)
{
    if (buffer->references > 1) {
        size_t size = buffer->blob.size;
        struct buffer *copy = make_buffer(size, buffer->image.width, buffer->image.height);
        give_bytes(copy, memcpy(memory_resize(NULL, size), buffer->blob.data, size));
        copy->references = 1;
        buffer->references--;
        return copy;
    }
    buffer->hash = (struct hash){{0}};
    buffer->stored = false;
    return buffer;
}

size_t buffer_bytes_in_use(void)
{
    return bytes_in_use;
}
