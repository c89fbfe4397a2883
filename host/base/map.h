/* A map from strings to records, kept in the order of insertion. It owns keys and records. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

struct map_entry {
    const char *key;
    void *record;
};

/* A zeroed map is empty. Walk it through `entries`. */
struct map {
    struct arena arena;
    struct map_entry *entries;
    size_t count;
    uint32_t *slots; /* 0 when free, else an index into entries plus 1 */
    size_t slot_count;
};

void *map_find(const struct map *map, const char *key);

/* The record of `key`, made of `size` zero bytes if new. Records never move. */
void *map_obtain(struct map *map, const char *key, size_t size);

void map_free(struct map *map);
