#include "lib/base/bytes.h"

#include <stdlib.h>

void bytes_release(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){bytes->call};
}

static void release(void *bytes)
{
    bytes_release(bytes);
}

struct bytes *bytes_new(rm_call *call)
{
    struct bytes *bytes = rm_alloc(call, 1, sizeof *bytes);
    bytes->call = call;
    rm_defer(call, release, bytes);
    return bytes;
}

void bytes_reserve(struct bytes *bytes, size_t size)
{
    if (size >= bytes->capacity - bytes->size) {
        size_t capacity = 2 * bytes->capacity + size + 1;
        uint8_t *data = realloc(bytes->data, capacity);
        if (!data)
            rm_fail(bytes->call, "out of memory for %zu bytes; raise --memory", capacity);
        bytes->data = data;
        bytes->capacity = capacity;
    }
}

uint8_t *bytes_extend(struct bytes *bytes, size_t size)
{
    bytes_reserve(bytes, size);
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

uint8_t *bytes_reuse(struct bytes *bytes, size_t size)
{
    bytes->size = 0;
    return bytes_extend(bytes, size);
}

void bytes_append(struct bytes *bytes, const void *data, size_t size)
{
    if (size > 0)
        memcpy(bytes_extend(bytes, size), data, size);
}

uint8_t *bytes_take(struct bytes *bytes)
{
    bytes_reserve(bytes, 0); /* so that there is memory, even for no bytes */
    uint8_t *data = bytes->data;
    *bytes = (struct bytes){bytes->call};
    return data;
}

rm_value bytes_to_blob(struct bytes *bytes)
{
    size_t size = bytes->size;
    return rm_adopt_blob(bytes->call, bytes_take(bytes), size);
}
