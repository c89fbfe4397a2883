#include "store/store.h"

#include <string.h>
#include <time.h>

#include "disk/descriptors.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "store/trim.h"
#include "system/storage.h"

enum {
    USE_RESOLUTION_SECONDS = 600 /* finer marks of use would cost a write for every hit */
};

char *store_path(struct arena *arena, struct hash name)
{
    struct hash_name digits = hash_name(name);
    return arena_format(arena, "%s/store/%.1s/%s", places.cache, digits.text, digits.text);
}

static bool find_and_mark_used(struct hash name, uv_stat_t *status)
{
    struct arena arena = {0};
    const char *path = store_path(&arena, name);
    bool found = entry_status(path, status) == 0;
    if (found && time(NULL) - status->st_mtim.tv_sec > USE_RESOLUTION_SECONDS)
        system_touch(path);
    arena_free(&arena);
    return found;
}

/* The cache may lie inside a project, whose globs must not see it. */
static void mark_folder(struct arena *arena)
{
    const char *marker = path_join(arena, places.cache, "store/" MARKER_NAME);
    if (!path_exists(marker))
        file_write(marker, "", 0);
}

static int write_entry(struct hash name, const void *bytes, size_t size)
{
    struct arena arena = {0};
    int tally = trim_count_entry(size);
    if (tally < 0) /* the folder is new */
        mark_folder(&arena);
    int error = file_replace(store_path(&arena, name), bytes, size);
    if (tally >= 0)
        descriptor_close(tally);
    arena_free(&arena);
    return error;
}

static bool read_entry(struct hash name, struct text *content)
{
    struct arena arena = {0};
    int error = file_read(store_path(&arena, name), content);
    arena_free(&arena);
    return !error;
}

static bool discard_entry(struct hash name, struct text *content)
{
    struct arena arena = {0};
    entry_remove_file(store_path(&arena, name));
    arena_free(&arena);
    text_free(content);
    return false;
}

bool store_has_object(struct hash hash, size_t size)
{
    uv_stat_t status;
    return find_and_mark_used(hash, &status) && status.st_size == size;
}

bool store_read_object(struct hash hash, size_t size, struct text *content)
{
    if (!read_entry(hash, content))
        return false;
    if (content->size != size || !hash_equal(hash_of(content->data, size), hash))
        return discard_entry(hash, content);
    return true;
}

int store_copy_object(struct hash hash, const char *copy)
{
    struct arena arena = {0};
    const char *path = store_path(&arena, hash);
    struct digest digest = file_digest(path, copy);
    bool lost = !digest.write_error && !hash_equal(digest.hash, hash);
    if (lost)
        entry_remove_file(path);
    arena_free(&arena);
    return lost ? STORE_LOST : digest.write_error;
}

/* An object that is there already is read back, so that running a step again mends its result. */
int store_write_object(struct hash hash, const void *bytes, size_t size)
{
    bool whole = store_has_object(hash, size) && store_copy_object(hash, NULL) == 0;
    return whole ? 0 : write_entry(hash, bytes, size);
}

bool store_has_record(struct hash key)
{
    uv_stat_t status;
    return find_and_mark_used(key, &status);
}

int store_write_record(struct hash key, struct text *content)
{
    text_append(content, hash_join(key, hash_of(content->data, content->size)).bytes, HASH_SIZE);
    int error = write_entry(key, content->data, content->size);
    text_free(content);
    return error;
}

bool store_read_record(struct hash key, struct text *content)
{
    if (!store_has_record(key) || !read_entry(key, content))
        return false;
    if (content->size < HASH_SIZE)
        return discard_entry(key, content);
    content->size -= HASH_SIZE;
    struct hash checksum = hash_join(key, hash_of(content->data, content->size));
    if (!hash_equal(checksum, hash_load(content->data + content->size)))
        return discard_entry(key, content);
    return true;
}
