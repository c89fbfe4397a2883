#include "base/map.h"

#include <string.h>
#include <xxhash.h>

enum {
    FIRST_SLOT_COUNT = 16
};

static uint32_t *find_slot(const struct map *map, const char *key)
{
    size_t mask = map->slot_count - 1;
    size_t index = XXH3_64bits(key, strlen(key)) & mask;
    while (map->slots[index] && strcmp(map->entries[map->slots[index] - 1].key, key) != 0)
        index = (index + 1) & mask;
    return &map->slots[index];
}

static void add_slots(struct map *map)
{
    map->slot_count = map->slot_count > 0 ? map->slot_count * 2 : FIRST_SLOT_COUNT;
    map->slots = arena_alloc(&map->arena, map->slot_count, sizeof *map->slots);
    for (size_t i = 0; i < map->count; i++)
        *find_slot(map, map->entries[i].key) = (uint32_t)i + 1;
}

void *map_find(const struct map *map, const char *key)
{
    uint32_t slot = map->count > 0 ? *find_slot(map, key) : 0;
    return slot ? map->entries[slot - 1].record : NULL;
}

void *map_obtain(struct map *map, const char *key, size_t size)
{
    if (map->count * 2 >= map->slot_count)
        add_slots(map);
    uint32_t *slot = find_slot(map, key);
    if (*slot == 0) {
        map->entries = arena_grow(&map->arena, map->entries, map->count, sizeof *map->entries);
        map->entries[map->count].key = arena_string(&map->arena, key);
        map->entries[map->count].record = arena_alloc(&map->arena, 1, size);
        *slot = (uint32_t)++map->count;
    }
    return map->entries[*slot - 1].record;
}

void map_free(struct map *map)
{
    arena_free(&map->arena);
    *map = (struct map){0};
}
