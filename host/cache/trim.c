/* Keeps the store within its bound. A running total spares most builds the walk over it. */
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/places.h"
#include "base/system.h"
#include "cache/store.h"

enum {
    STAT_BLOCK_SIZE = 512,
    SHARD_COUNT = 16
};

struct entry {
    const char *path;
    size_t size;
    struct timespec used;
};

struct listing {
    struct arena arena;
    struct entry *entries;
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
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (struct dirent *item; (item = readdir(folder));) {
        struct stat status;
        if (!is_entry_name(item->d_name) || fstatat(dirfd(folder), item->d_name, &status, 0) != 0)
            continue;
        struct entry entry = {path_join(&listing->arena, path, item->d_name),
                              (size_t)status.st_blocks * STAT_BLOCK_SIZE,
                              system_modified_time(&status)};
        listing->entries =
            arena_grow(&listing->arena, listing->entries, listing->count, sizeof entry);
        listing->entries[listing->count++] = entry;
        listing->total += entry.size;
    }
    closedir(folder);
}

static int compare_use(const void *left, const void *right)
{
    struct timespec a = ((const struct entry *)left)->used;
    struct timespec b = ((const struct entry *)right)->used;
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
            if (unlink(listing.entries[i].path) == 0)
                listing.total -= listing.entries[i].size;
        }
    }
    arena_free(&listing.arena);
    return listing.total;
}

void store_trim(size_t growth, size_t limit)
{
    struct arena arena = {0};
    const char *path = path_join(&arena, places.cache, "store/size");
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    arena_free(&arena);
    if (descriptor < 0)
        return;

    flock(descriptor, LOCK_EX);
    size_t total = 0;
    bool known = read(descriptor, &total, sizeof total) == sizeof total && total <= limit;
    total += growth;
    if (!known || total > limit)
        total = measure_and_evict(limit);
    if (lseek(descriptor, 0, SEEK_SET) == 0)
        descriptor_write(descriptor, &total, sizeof total);
    close(descriptor);
}
