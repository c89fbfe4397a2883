/* Allocation that does not fail, and arenas, which free all that they own at once. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#if defined __MINGW32__ && !defined __clang__
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define MEBIBYTE ((size_t)1 << 20)

/* How a process ends when memory runs out; the host turns it into a message about the step. */
enum {
    EXIT_OUT_OF_MEMORY = 71
};

_Noreturn void memory_exhausted(void);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *memory, size_t size);

/* A zeroed arena is empty and ready for use. */
struct arena {
    struct arena_block *blocks;
    struct arena_cleanup *cleanups;
    char *next;
    size_t left;
};

void *arena_alloc(struct arena *arena, size_t count, size_t size);     /* zeroed */
char *arena_copy(struct arena *arena, const void *bytes, size_t size); /* adds a zero byte */
char *arena_string(struct arena *arena, const char *text);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes room for one more item in an array of `count` that has only ever grown through here. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size);

void arena_defer(struct arena *arena, void (*release)(void *), void *resource);
void arena_free(struct arena *arena); /* leaves it empty and usable */
