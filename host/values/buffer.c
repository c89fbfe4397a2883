#include "values/buffer.h"

#include <stdlib.h>

#include "disk/files.h"
#include "disk/places.h"
#include "store/store.h"
#include "values/squeeze.h"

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

static bool is_image(const struct buffer *buffer)
{
    return buffer->image.width > 0;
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
    if (is_image(buffer))
        return (rm_value){RM_IMAGE, .image = &buffer->image};
    return (rm_value){RM_BLOB, .blob = &buffer->blob};
}

rm_value buffer_adopt(struct arena *arena, void *bytes, size_t size, int width, int height)
{
    struct buffer *buffer = make_buffer(size, width, height);
    give_bytes(buffer, bytes);
    return buffer_share(arena, buffer);
}

rm_value buffer_new(struct arena *arena, size_t size, int width, int height)
{
    return buffer_adopt(arena, memory_zeroed(size, 1), size, width, height);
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

/* A blob is an object of the cache, and an image a record of its squeezed pixels. */
static struct hash pixels_key(struct buffer *buffer)
{
    return hash_join(hash_of_string("pixels"), buffer_hash(buffer));
}

/* The caller frees the result, which is NULL if the bytes are lost. */
static void *read_from_cache(struct buffer *buffer)
{
    struct text content = {0};
    if (!is_image(buffer))
        return store_read_object(buffer->hash, buffer->blob.size, &content) ? content.data : NULL;
    bool found = store_read_record(pixels_key(buffer), &content);
    void *pixels = found ? unsqueeze(&content, buffer->blob.size) : NULL;
    text_free(&content);
    return pixels;
}

bool buffer_is_in_cache(struct buffer *buffer, bool distrust)
{
    if (!distrust && is_image(buffer))
        return store_has_record(pixels_key(buffer));
    if (!distrust)
        return store_has_object(buffer->hash, buffer->blob.size);
    void *bytes = read_from_cache(buffer);
    bool found = bytes != NULL;
    free(bytes);
    return found;
}

bool buffer_load(struct buffer *buffer)
{
    void *bytes = buffer->blob.data ? NULL : read_from_cache(buffer);
    if (bytes)
        give_bytes(buffer, bytes);
    return buffer->blob.data != NULL;
}

static int write_to_cache(struct buffer *buffer)
{
    if (!is_image(buffer))
        return store_write_object(buffer_hash(buffer), buffer->blob.data, buffer->blob.size);
    if (buffer_is_in_cache(buffer, true))
        return 0;
    struct text squeezed = {0};
    squeeze(&squeezed, buffer->blob.data, buffer->blob.size);
    return store_write_record(pixels_key(buffer), &squeezed);
}

static bool store_one(rm_value *value, void *context)
{
    int *error = context;
    struct buffer *buffer = buffer_of(*value);
    if (!buffer->stored)
        *error = write_to_cache(buffer);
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
