#include "worker/tracked.h"

#include <stdlib.h>

#include "cache/stamps.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"
#include "system/system.h"
#include "worker/link.h"

#define SEARCH_VARIABLE "RIGMILL_PATH"

static struct inputs told;

static void tell_host(enum input_kind kind, const char *subject, struct hash state)
{
    struct arena arena = {0};
    const char *name = input_name(&arena, kind, subject);
    const struct hash *known = map_find(&told.states, name);
    if (!known || !hash_equal(*known, state)) {
        inputs_add(&told, name, state);
        rm_value message = VALUE_LIST(&arena, rm_number(MESSAGE_INPUT), rm_string(name),
                                      value_string(&arena, state.bytes, HASH_SIZE));
        /* Stock files are not worth a wake-up each, nor is a plugin that would hide a stock one. */
        if (starts_with(subject, STOCK_PREFIX) || kind == INPUT_VARIABLE ||
            (ends_with(subject, SYSTEM_LIBRARY_SUFFIX) && hash_is_missing(state)))
            link_queue(message);
        else
            link_send(message);
    }
    arena_free(&arena);
}

int tracked_read(const char *path, struct text *content)
{
    struct arena arena = {0};
    int error = file_read(places_resolve(&arena, path), content);
    arena_free(&arena);
    struct hash state = error ? stamps_hash_of_error(error) : hash_of(content->data, content->size);
    tell_host(INPUT_FILE, path, state);
    return error;
}

struct glob tracked_glob(const char *pattern)
{
    struct glob glob = glob_run(pattern, NULL);
    tell_host(INPUT_GLOB, pattern, glob_hash(&glob));
    return glob;
}

struct glob tracked_folder(const char *folder)
{
    struct glob glob = glob_folder(folder, NULL);
    tell_host(INPUT_FOLDER, folder, glob_hash(&glob));
    return glob;
}

rm_value tracked_search_path(struct arena *arena)
{
    tracked_look(INPUT_VARIABLE, SEARCH_VARIABLE);
    rm_value folders = value_table(arena);
    for (const char *rest = getenv(SEARCH_VARIABLE), *folder;
         (folder = system_next_folder(arena, &rest));) {
        const char *slash = ends_with(folder, "/") ? "" : "/";
        if (folder[0] != '\0')
            value_push(arena, folders, rm_string(arena_format(arena, "%s%s", folder, slash)));
    }
    return folders;
}

struct hash tracked_look(enum input_kind kind, const char *subject)
{
    struct arena arena = {0};
    const char *name = input_name(&arena, kind, subject);
    const struct hash *known = map_find(&told.states, name);
    struct hash state = known ? *known : input_look(name, NULL);
    arena_free(&arena);
    tell_host(kind, subject, state);
    return state;
}

void tracked_look_again(void)
{
    for (size_t i = 0; i < told.states.count; i++) {
        const char *name = told.states.entries[i].key;
        if (name[0] == INPUT_FILE || name[0] == INPUT_FOLDER || name[0] == INPUT_PROGRAM)
            tell_host((enum input_kind)name[0], name + 1, input_look(name, NULL));
    }
}

const struct inputs *tracked_inputs(void)
{
    return &told;
}

void tracked_reset(void)
{
    inputs_free(&told);
}
