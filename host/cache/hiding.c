#include "cache/hiding.h"

#include <string.h>

#include "cache/manifest.h"
#include "disk/files.h"
#include "system/storage.h"

#define DEFAULT_OUT "out"

static bool is_default_out(const char *folder, const struct manifest *list)
{
    if (strcmp(path_name(folder), DEFAULT_OUT) != 0)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const struct owner *owner = &list->entries[i].owner;
        if (strcmp(owner->project, owner->is_vague ? "" : "..") == 0)
            return true;
    }
    return false;
}

bool hiding_has_list(const char *folder)
{
    struct arena arena = {0};
    bool exists = path_exists(path_join(&arena, places_resolve(&arena, folder), MARKER_NAME));
    arena_free(&arena);
    return exists;
}

static bool read_list(struct arena *arena, const char *folder, struct map *outputs)
{
    const char *absolute = places_resolve(arena, folder);
    if (strcmp(folder, DEFAULT_OUT) == 0 && strcmp(absolute, places.out) == 0)
        return true;
    struct manifest list = manifest_read(arena, path_join(arena, absolute, MARKER_NAME));
    if (!list.is_a_list || is_default_out(absolute, &list))
        return true;
    for (size_t i = 0; i < list.count; i++)
        map_obtain(outputs, path_join(arena, folder, list.entries[i].path), 1);
    return false;
}

bool hiding_read(const char *folder, struct map *outputs)
{
    struct arena arena = {0};
    bool hides_all = hiding_has_list(folder) && read_list(&arena, folder, outputs);
    arena_free(&arena);
    return hides_all;
}

/* The host knows no format of art, so it names what is not art. A new format then counts too. */
bool hiding_looks_like_art(const char *path)
{
    static const char *const engines_and_notes[] = {
        ".import", ".uid", ".meta", ".gd", ".tscn", ".tres", ".godot",    ".cs",
        ".js",     ".ts",  ".html", ".d",  ".txt",  ".md",   "thumbs.db", "desktop.ini"};
    struct arena arena = {0};
    const char *name = system_fold_case(&arena, path_name(path));
    bool is_art = strchr(name, '.') != NULL;
    for (size_t i = 0; i < COUNT_OF(engines_and_notes); i++)
        is_art &= !ends_with(name, engines_and_notes[i]);
    arena_free(&arena);
    return is_art;
}
