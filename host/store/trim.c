#include "store/trim.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/places.h"
#include "system/system.h"

enum {
    DISK_BLOCK_SIZE = 4096,
    STAT_BLOCK_SIZE = 512,
    SHARD_COUNT = 16,
    ABANDONED_SECONDS = 24 * 60 * 60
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

/* A host that is killed cannot clear up after its workers. */
static void remove_abandoned_scratch(void)
{
    struct arena arena = {0};
    const char *store = path_join(&arena, places.cache, "store");
    DIR *folder = opendir(store);
    for (struct dirent *item; folder && (item = readdir(folder));) {
        struct stat status;
        const char *path = path_join(&arena, store, item->d_name);
        if (starts_with(item->d_name, SCRATCH_PREFIX) && stat(path, &status) == 0 &&
            time(NULL) - status.st_mtime > ABANDONED_SECONDS)
            folder_remove(path);
    }
    if (folder)
        closedir(folder);
    arena_free(&arena);
}

static int open_tally(int flags)
{
    struct arena arena = {0};
    const char *path = path_join(&arena, places.cache, "store/tally");
    int tally = open(path, flags | O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, DEFFILEMODE);
    arena_free(&arena);
    return tally;
}

int trim_count_entry(size_t size)
{
    int tally = open_tally(O_APPEND);
    if (tally < 0)
        return tally;
    flock(tally, LOCK_SH);
    size_t blocks = size / DISK_BLOCK_SIZE + 1;
    void *marks = memory_zeroed(blocks, 1);
    descriptor_write(tally, marks, blocks);
    free(marks);
    return tally;
}

/* An empty tally is new, and says nothing of what the store holds. */
static bool needs_walk(int tally, size_t limit)
{
    struct stat status;
    return fstat(tally, &status) == 0 &&
           (status.st_size == 0 || (size_t)status.st_size > limit / DISK_BLOCK_SIZE);
}

void trim_store(size_t limit)
{
    int tally = open_tally(O_CREAT);
    if (tally < 0)
        return;
    if (needs_walk(tally, limit)) {
        flock(tally, LOCK_EX);
        remove_abandoned_scratch();
        size_t blocks = measure_and_evict(limit) / DISK_BLOCK_SIZE + 1;
        (void)!ftruncate(tally, (off_t)blocks); /* if that fails, the next build walks again */
    }
    close(tally);
}
