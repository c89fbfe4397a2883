#include "lua/heap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_small(size_t size)
{
    return size <= (size_t)HEAP_GRAIN * HEAP_SIZES;
}

static size_t list_for(size_t size)
{
    return (size - 1) / HEAP_GRAIN;
}

static void *take(struct heap *heap, size_t size)
{
    if (!is_small(size))
        return memory_resize(NULL, size);
    size_t list = list_for(size);
    void **object = heap->spare[list];
    if (!object)
        return arena_alloc(&heap->arena, list + 1, HEAP_GRAIN);
    heap->spare[list] = *object;
    return object;
}

static void give_back(struct heap *heap, void **object, size_t size)
{
    if (!is_small(size)) {
        free(object);
        return;
    }
    *object = heap->spare[list_for(size)];
    heap->spare[list_for(size)] = object;
}

void *heap_allocate(void *heap, void *memory, size_t old_size, size_t size)
{
    if (memory && !is_small(old_size) && !is_small(size))
        return memory_resize(memory, size);
    void *moved = size > 0 ? take(heap, size) : NULL;
    if (memory && moved)
        memcpy(moved, memory, size < old_size ? size : old_size);
    if (memory)
        give_back(heap, memory, old_size);
    return moved;
}
