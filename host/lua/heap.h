/* The memory of one Lua state. Every job makes thousands of small objects and drops them all at
 * its end, which malloc is slow at; and LuaJIT's own allocator would give its pages back to the
 * system after each job. */
#pragma once

#include <stddef.h>

#include "base/memory.h"

enum {
    HEAP_GRAIN = 16,
    HEAP_SIZES = 32
};

/* A zeroed heap is empty. Free its arena once the state is closed. */
struct heap {
    struct arena arena;
    void *spare[HEAP_SIZES]; /* a list of freed objects for each size */
};

/* A lua_Alloc. */
void *heap_allocate(void *heap, void *memory, size_t old_size, size_t size);
