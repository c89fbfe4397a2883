/* The form: a bit for each whole block, set if it is stored; those blocks; the bytes left over. */
#include "values/squeeze.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

typedef uint64_t halves __attribute__((vector_size(16)));

struct block {
    halves first, second;
};

static size_t map_size(size_t size)
{
    return (size / sizeof(struct block) + CHAR_BIT - 1) / CHAR_BIT;
}

static bool differ(struct block one, struct block other)
{
    halves difference = (one.first ^ other.first) | (one.second ^ other.second);
    return (difference[0] | difference[1]) != 0;
}

void squeeze(struct text *squeezed, const void *bytes, size_t size)
{
    uint8_t *map = (uint8_t *)text_reserve(squeezed, map_size(size) + size);
    uint8_t *out = map + map_size(size);
    const uint8_t *in = bytes;
    struct block before = {0}, block;
    memset(map, 0, map_size(size));
    for (size_t i = 0; i < size / sizeof block; i++, in += sizeof block, before = block) {
        memcpy(&block, in, sizeof block);
        if (!differ(block, before))
            continue;
        map[i / CHAR_BIT] |= (uint8_t)(1U << i % CHAR_BIT);
        memcpy(out, &block, sizeof block);
        out += sizeof block;
    }
    memcpy(out, in, size % sizeof block);
    squeezed->size = (size_t)(out - map) + size % sizeof block;
    squeezed->data[squeezed->size] = '\0';
}

static bool holds_exactly(const struct text *squeezed, size_t size)
{
    size_t stored = 0;
    for (size_t i = 0; i < map_size(size) && i < squeezed->size; i++)
        stored += (size_t)__builtin_popcount((uint8_t)squeezed->data[i]);
    size_t rest = size % sizeof(struct block);
    return squeezed->size == map_size(size) + stored * sizeof(struct block) + rest;
}

void *unsqueeze(const struct text *squeezed, size_t size)
{
    if (!holds_exactly(squeezed, size))
        return NULL;
    const uint8_t *map = (const uint8_t *)squeezed->data, *in = map + map_size(size);
    uint8_t *bytes = memory_resize(NULL, size), *out = bytes;
    struct block block = {0};
    for (size_t i = 0; i < size / sizeof block; i++, out += sizeof block) {
        if (map[i / CHAR_BIT] >> i % CHAR_BIT & 1) {
            memcpy(&block, in, sizeof block);
            in += sizeof block;
        }
        memcpy(out, &block, sizeof block);
    }
    memcpy(out, in, size % sizeof block);
    return bytes;
}
