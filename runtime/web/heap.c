/* malloc and free for the WebAssembly module. The C library's are a tenth of the download, and a
 * game asks for the same few sizes over and over, so freed blocks are only kept in a list for each
 * size. */
#include <stdint.h>
#include <stdlib.h>

enum {
    PAGE_SIZE = 1 << 16,
    SMALLEST = 64,
    STEPS = 4, /* sizes between one power of two and the next, so that at most a fifth is wasted */
    SIZES = 100
};

typedef struct block {
    _Alignas(16) struct block *next;
    uint32_t size_class;
} block;

static block *free_blocks[SIZES];
static uint64_t heap_end;

static uint64_t size_of(uint32_t size_class)
{
    return (uint64_t)(STEPS + size_class % STEPS) * (SMALLEST / STEPS) << size_class / STEPS;
}

static block *new_block(uint64_t size)
{
    uint64_t room = (uint64_t)__builtin_wasm_memory_size(0) * PAGE_SIZE;
    uint64_t start = heap_end > 0 ? heap_end : room, end = start + size;
    /* JavaScript reads a pointer as a signed number. */
    if (end > INT32_MAX)
        return NULL;
    size_t pages = end > room ? (size_t)((end - room + PAGE_SIZE - 1) / PAGE_SIZE) : 0;
    if (pages > 0 && __builtin_wasm_memory_grow(0, pages) == SIZE_MAX)
        return NULL;
    heap_end = end;
    return (block *)(uintptr_t)start; // NOLINT(performance-no-int-to-ptr): memory begins at 0
}

void *malloc(size_t size)
{
    uint32_t size_class = 0;
    while (size_class < SIZES && size_of(size_class) < (uint64_t)size + sizeof(block))
        size_class++;
    if (size_class == SIZES)
        return NULL;
    block *found =
        free_blocks[size_class] ? free_blocks[size_class] : new_block(size_of(size_class));
    if (!found)
        return NULL;
    free_blocks[size_class] = found->next; /* new memory is zero */
    found->size_class = size_class;
    return found + 1;
}

void free(void *memory)
{
    if (!memory)
        return;
    block *freed = (block *)memory - 1;
    freed->next = free_blocks[freed->size_class];
    free_blocks[freed->size_class] = freed;
}
