#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Under AddressSanitizer every allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__) || defined(RIGMILL_FUZZING)
#define SHARED_SIZE_LIMIT 0
#else
#define SHARED_SIZE_LIMIT 1024
#endif

enum {
    BLOCK_SIZE = 8192,
    FIRST_CAPACITY = 4
};

struct arena_block {
    struct arena_block *next;
    alignas(max_align_t) char bytes[];
};

struct arena_cleanup {
    struct arena_cleanup *next;
    void (*release)(void *);
    void *resource;
};

void memory_exhausted(void)
{
    _Exit(EXIT_OUT_OF_MEMORY);
}

void *memory_zeroed(size_t count, size_t size)
{
    void *memory = count > 0 && size > 0 ? calloc(count, size) : calloc(1, 1);
    if (!memory)
        memory_exhausted();
    return memory;
}

void *memory_resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size > 0 ? size : 1);
    if (!resized)
        memory_exhausted();
    return resized;
}

static char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *block = memory_zeroed(1, sizeof *block + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total) || total > PTRDIFF_MAX / 2)
        memory_exhausted();
    if (total == 0 || total > SHARED_SIZE_LIMIT)
        return add_block(arena, total);

    total = (total + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (total > arena->left) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->left = BLOCK_SIZE;
    }
    void *memory = arena->next;
    arena->next += total;
    arena->left -= total;
    return memory;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1, 1);
    if (size > 0)
        memcpy(copy, bytes, size);
    return copy;
}

char *arena_string(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    va_list measuring;
    va_copy(measuring, arguments);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);

    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_alloc(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

/* Capacity doubles, so it follows from the count and need not be stored. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
{
    if (count == 0)
        return arena_alloc(arena, FIRST_CAPACITY, size);
    if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
        return items;
    return memcpy(arena_alloc(arena, count * 2, size), items, count * size);
}

void arena_defer(struct arena *arena, void (*release)(void *), void *resource)
{
    struct arena_cleanup *cleanup = arena_alloc(arena, 1, sizeof *cleanup);
    *cleanup = (struct arena_cleanup){arena->cleanups, release, resource};
    arena->cleanups = cleanup;
}

void arena_free(struct arena *arena)
{
    for (struct arena_cleanup *cleanup = arena->cleanups; cleanup; cleanup = cleanup->next)
        cleanup->release(cleanup->resource);
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (struct arena){0};
}
