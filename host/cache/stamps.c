#include "cache/stamps.h"

#include <string.h>

#include "base/map.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "store/store.h"

#define MICROSECOND 1000LL
#define SECOND 1000000000LL

/* A file changed twice within one tick of its file system's clock keeps its times. */
#define FINE_TICK (SECOND / 20)
#define COARSE_TICK (2 * SECOND)

struct metadata {
    int64_t inode, size, modified, changed;
};

struct stamp {
    struct metadata metadata;
    struct hash hash;
    int64_t idle_saves; /* a stamp that goes unused is dropped in the end */
};

enum {
    IDLE_SAVE_LIMIT = 64
};

static struct map stamps;
static bool unsaved;

static int64_t nanoseconds(uv_timespec_t time)
{
    return (int64_t)((uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec);
}

/* FAT under Windows keeps only the time of modification. One far ahead was set by somebody. */
static bool has_settled(struct metadata metadata)
{
    uv_timeval64_t clock;
    uv_gettimeofday(&clock);
    int64_t now = clock.tv_sec * SECOND + clock.tv_usec * MICROSECOND;
    bool is_later = metadata.modified > metadata.changed && metadata.modified <= now + COARSE_TICK;
    int64_t last = is_later ? metadata.modified : metadata.changed;
    return last < now - (last % SECOND == 0 ? COARSE_TICK : FINE_TICK);
}

struct hash stamps_hash_of_error(int error)
{
    bool missing = error == UV_ENOENT || error == UV_ENOTDIR;
    return missing ? (struct hash){{0}} : (struct hash){{(uint8_t)error}};
}

static struct hash read_and_stamp(const char *path, struct metadata metadata)
{
    bool settled = has_settled(metadata); /* asked before reading, or a write could slip between */
    struct digest digest = file_digest(path, NULL);
    if (digest.read_error)
        return stamps_hash_of_error(digest.read_error);
    struct stamp stamp = {metadata, digest.hash, 0};
    if (settled) {
        *(struct stamp *)map_obtain(&stamps, path, sizeof stamp) = stamp;
        unsaved = true;
    }
    return stamp.hash;
}

struct hash stamps_hash(const char *path)
{
    uv_stat_t status;
    int error = entry_status(path, &status);
    if (error)
        return stamps_hash_of_error(error);
    struct metadata metadata = {(int64_t)status.st_ino, (int64_t)status.st_size,
                                nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
    struct stamp *stamp = map_find(&stamps, path);
    if (!stamp || memcmp(&stamp->metadata, &metadata, sizeof metadata) != 0)
        return read_and_stamp(path, metadata);
    stamp->idle_saves = 0;
    return stamp->hash;
}

static struct hash record_key(void)
{
    return hash_join(hash_of_string("stamps 1"), hash_of_string(places.project));
}

/* The record is a run of paths, each followed by its stamp. */
void stamps_load(void)
{
    struct text record = {0};
    if (!store_read_record(record_key(), &record))
        return;
    for (size_t at = 0; at < record.size;) {
        const char *path = record.data + at;
        at += strlen(path) + 1 + sizeof(struct stamp);
        if (at <= record.size) {
            void *stamp = map_obtain(&stamps, path, sizeof(struct stamp));
            memcpy(stamp, record.data + at - sizeof(struct stamp), sizeof(struct stamp));
        }
    }
    text_free(&record);
}

void stamps_save(void)
{
    if (!unsaved)
        return;
    struct text record = {0};
    for (size_t i = 0; i < stamps.count; i++) {
        struct stamp *stamp = stamps.entries[i].record;
        if (stamp->idle_saves++ > IDLE_SAVE_LIMIT)
            continue;
        text_append(&record, stamps.entries[i].key, strlen(stamps.entries[i].key) + 1);
        text_append(&record, stamp, sizeof *stamp);
    }
    store_write_record(record_key(), &record);
    unsaved = false;
}
