#include "store/trim.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/hash.h"
#include "disk/descriptors.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"

enum {
    DISK_BLOCK_SIZE = 4096,
    STAT_BLOCK_SIZE = 512,
    SHARD_COUNT = 16,
    ABANDONED_SECONDS = 24 * 60 * 60
};

struct stored {
    const char *path;
    size_t size;
    uv_timespec_t used;
};

struct listing {
    struct arena arena;
    struct stored *entries;
    size_t count, total;
};

/* Only names that the store makes are listed, in case the folder holds somebody's files too. */
static bool is_entry_name(const char *name)
{
    size_t digits = strspn(name, "0123456789abcdef");
    return (digits == 2 * (size_t)HASH_SIZE && name[digits] == '\0') ||
           starts_with(name, MARKER_NAME "-");
}

static void list_shard(struct listing *listing, int shard)
{
    const char *path = arena_format(&listing->arena, "%s/store/%x", places.cache, shard);
    struct entries names = entries_in(&listing->arena, path);
    for (const struct entry *item = names.items; item < names.items + names.count; item++) {
        const char *file = path_join(&listing->arena, path, item->name);
        uv_stat_t status;
        if (!is_entry_name(item->name) || entry_status(file, &status) != 0)
            continue;
        struct stored entry = {file, status.st_blocks * STAT_BLOCK_SIZE, status.st_mtim};
        listing->entries =
            arena_grow(&listing->arena, listing->entries, listing->count, sizeof entry);
        listing->entries[listing->count++] = entry;
        listing->total += entry.size;
    }
}

static int compare_use(const void *left, const void *right)
{
    uv_timespec_t a = ((const struct stored *)left)->used;
    uv_timespec_t b = ((const struct stored *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec < b.tv_sec ? -1 : 1;
    return (a.tv_nsec > b.tv_nsec) - (a.tv_nsec < b.tv_nsec);
}

/* Returns the size that is left. It goes well below the limit, so that the next walk is far off. */
static size_t measure_and_evict(size_t limit)
{
    struct listing listing = {0};
    for (int shard = 0; shard < SHARD_COUNT; shard++)
        list_shard(&listing, shard);
    if (listing.total > limit && listing.entries) {
        qsort(listing.entries, listing.count, sizeof *listing.entries, compare_use);
        for (size_t i = 0; i < listing.count && listing.total > limit - limit / 4; i++) {
            if (entry_remove_file(listing.entries[i].path) == 0)
                listing.total -= listing.entries[i].size;
        }
    }
    arena_free(&listing.arena);
    return listing.total;
}

/* A host that is killed cannot clear up after its workers. */
static void remove_abandoned_scratch(void)
{
    struct arena arena = {0};
    const char *store = path_join(&arena, places.cache, "store");
    struct entries names = entries_in(&arena, store);
    for (const struct entry *item = names.items; item < names.items + names.count; item++) {
        uv_stat_t status;
        const char *path = path_join(&arena, store, item->name);
        if (starts_with(item->name, SCRATCH_PREFIX) && entry_status(path, &status) == 0 &&
            time(NULL) - status.st_mtim.tv_sec > ABANDONED_SECONDS)
            folder_remove(path);
    }
    arena_free(&arena);
}

static int open_tally(int flags)
{
    struct arena arena = {0};
    const char *path = path_join(&arena, places.cache, "store/tally");
    int tally;
    descriptor_open(path, flags | UV_FS_O_RDWR | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK, &tally);
    arena_free(&arena);
    return tally;
}

int trim_count_entry(size_t size)
{
    int tally = open_tally(UV_FS_O_APPEND);
    if (tally < 0)
        return tally;
    system_lock_file(tally, true);
    size_t blocks = size / DISK_BLOCK_SIZE + 1;
    void *marks = memory_zeroed(blocks, 1);
    descriptor_write(tally, marks, blocks);
    free(marks);
    return tally;
}

/* An empty tally is new, and says nothing of what the store holds. */
static bool needs_walk(int tally, size_t limit)
{
    uv_stat_t status;
    return descriptor_status(tally, &status) == 0 &&
           (status.st_size == 0 || status.st_size > limit / DISK_BLOCK_SIZE);
}

void trim_store(size_t limit)
{
    int tally = open_tally(UV_FS_O_CREAT);
    if (tally < 0)
        return;
    if (needs_walk(tally, limit)) {
        system_lock_file(tally, false);
        remove_abandoned_scratch();
        size_t blocks = measure_and_evict(limit) / DISK_BLOCK_SIZE + 1;
        descriptor_truncate(tally, blocks); /* if that fails, the next build walks again */
    }
    descriptor_close(tally);
}
