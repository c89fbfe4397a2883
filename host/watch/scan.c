#include "watch/scan.h"

#include "disk/files.h"
#include "disk/places.h"
#include "system/events.h"

static struct map observed, followed; /* sets of paths */
static int watch_error;

static void observe(const char *folder);

static bool is_new(struct map *set, const char *path)
{
    size_t count = set->count;
    map_obtain(set, path, 1);
    return set->count > count;
}

/* A watch stays with the folder that a link led to when it was set. That the link has changed is
 * seen only in the folder that holds it. */
static void follow_links(struct arena *arena, const char *path)
{
    for (; is_new(&followed, path); path = path_parent(arena, path)) {
        if (!path_link_target(arena, path))
            continue;
        observe(path_parent(arena, path));
        const char *target = path_link_target(arena, path); /* it may have changed meanwhile */
        if (target)
            observe(target);
    }
}

static int start_watch(struct arena *arena, const char *folder)
{
    if (!EVENTS_GO_DEEP)
        return events_watch(folder, false);
    const char *way = path_relative(arena, places.project, folder);
    return path_is_contained(way) ? 0 : events_watch(folder, strcmp(way, ".") == 0);
}

/* A folder that is missing appears in its parent, and one that is renamed tells only its parent
 * and itself. So the watches reach up to the project's own parent. A file counts as its folder. */
static void observe(const char *folder)
{
    if (!is_new(&observed, folder))
        return;
    struct arena arena = {0};
    follow_links(&arena, folder);
    const char *parent = path_parent(&arena, folder);
    if (starts_with(folder, places.project) || !folder_exists(folder))
        observe(parent);
    int error = start_watch(&arena, folder);
    if (error == UV_ENOSPC || error == UV_EMFILE || error == UV_ENOMEM)
        watch_error = error;
    arena_free(&arena);
}

struct scan scan_inputs(const struct inputs *inputs, const char *project, bool watching)
{
    const char *first = NULL;
    size_t files = 0;
    watch_error = 0;
    if (watching)
        observe(project);
    for (size_t i = 0; i < inputs->states.count; i++) {
        struct map_entry input = inputs->states.entries[i];
        if (hash_equal(input_look(input.key, watching ? observe : NULL), hash_load(input.record)))
            continue;
        bool is_file = !input_is_listing(input.key);
        if (!first || (is_file && files == 0))
            first = input.key;
        files += is_file;
    }
    map_free(&observed);
    map_free(&followed);
    if (watching)
        events_sweep();

    struct scan scan = {.watch_error = watch_error, .only_globs = first && files == 0};
    if (files > 1)
        text_format(&scan.changes, "%s and %zu more", first + 1, files - 1);
    else if (files == 1)
        text_add(&scan.changes, first + 1);
    else if (first)
        text_format(&scan.changes, "the files %s %s", first[0] == INPUT_GLOB ? "matching" : "in",
                    first + 1);
    else if (inputs->torn)
        text_add(&scan.changes, "a file that changed during the build");
    return scan;
}

const char *scan_new_file(const struct inputs *before, const struct inputs *now)
{
    for (size_t i = 0; i < now->states.count; i++) {
        struct map_entry input = now->states.entries[i];
        bool is_source = input.key[0] == INPUT_FILE && !starts_with(input.key + 1, STOCK_PREFIX);
        if (is_source && !hash_is_missing(hash_load(input.record)) &&
            !map_find(&before->states, input.key))
            return input.key + 1;
    }
    return NULL;
}
