#include "worker/plugins.h"

#include "base/map.h"
#include "disk/files.h"
#include "disk/places.h"
#include "store/store.h"
#include "system/system.h"
#include "worker/link.h"
#include "worker/tracked.h"

#define SUFFIX SYSTEM_LIBRARY_SUFFIX
#define PATTERN "plugins/*" SUFFIX
#define NESTED_PATTERN "plugins/*/*" SUFFIX

static struct map libraries; /* handles, by the hash of the file */

/* The plugins that a pattern finds in a folder, whose own name is no pattern. */
static void add_found(struct arena *arena, rm_value paths, const char *folder, const char *pattern)
{
    struct text whole = {0};
    for (const char *letter = folder; *letter; letter++)
        text_format(&whole, "%s%c", strchr("*?[\\", *letter) ? "\\" : "", *letter);
    text_add(&whole, pattern);
    struct glob glob = tracked_glob(whole.data);
    for (size_t i = 0; i < glob.count; i++)
        value_push(arena, paths, rm_string(arena_string(arena, glob.paths[i])));
    arena_free(&glob.arena);
    text_free(&whole);
}

/* Those that a name alone does not lead to. A folder such as plugins/my-glow cannot have its
 * plugin's name, which Lua must spell. */
static rm_value find_the_rest(struct arena *arena)
{
    rm_value paths = value_table(arena), folders = tracked_search_path(arena);
    add_found(arena, paths, "", NESTED_PATTERN);
    for (size_t i = 0; i < rm_count(folders); i++) {
        add_found(arena, paths, rm_item(folders, i).string, PATTERN);
        add_found(arena, paths, rm_item(folders, i).string, NESTED_PATTERN);
    }
    return paths;
}

static const char *name_of(struct arena *arena, const char *path)
{
    return arena_copy(arena, path_name(path), strlen(path_name(path)) - strlen(SUFFIX));
}

rm_value plugins_list(struct arena *arena)
{
    rm_value paths = find_the_rest(arena), names = value_table(arena);
    add_found(arena, paths, "", PATTERN);
    add_found(arena, paths, STOCK_PREFIX, PATTERN);
    for (size_t i = 0; i < rm_count(paths); i++)
        value_push(arena, names, rm_string(name_of(arena, rm_item(paths, i).string)));
    return names;
}

static const char *describe_absence(struct arena *arena, const char *name)
{
    struct suggestion suggestion = {.typed = name};
    rm_value names = plugins_list(arena);
    for (size_t i = 0; i < rm_count(names); i++)
        suggestion_offer(&suggestion, rm_item(names, i).string);
    const char *mend = suggestion.best
                           ? arena_format(arena, "did you mean \"%s\"?", suggestion.best)
                           : "`rigmill steps` lists them.";
    return arena_format(
        arena, "there is no plugin \"%s\"; %s If it is yours, compile it to plugins/%s" SUFFIX,
        name, mend, name);
}

static void **handle_for(struct hash hash)
{
    return map_obtain(&libraries, hash_name(hash).text, sizeof(void *));
}

/* A loaded file that is rewritten in place kills the process, and one that is replaced keeps its
 * old code. So workers load the cache's copy. A debugger is better served by the real path. */
static void *open_library(struct arena *arena, const char *path, struct hash hash,
                          const char **cause)
{
    struct text content = {0};
    void *library = NULL;
    if (link_is_open() && tracked_read(path, &content) == 0) {
        hash = hash_of(content.data, content.size); /* it may have been compiled again by now */
        if (store_write_object(hash, content.data, content.size) == 0)
            library = system_load_library(store_path(arena, hash), cause);
    }
    text_free(&content);
    if (!library)
        library = system_load_library(places_resolve(arena, path), cause);
    return *handle_for(hash) = library;
}

static const char *find_problem(struct arena *arena, const rm_plugin *plugin)
{
    if (!plugin)
        return "it does not export `rigmill_plugin`; declare its steps with RM_PLUGIN";
    if (plugin->abi_major != RM_ABI_MAJOR || plugin->abi_minor > RM_ABI_MINOR)
        return arena_format(arena,
                            "it was compiled for plugin ABI version %u.%u, and this rigmill has "
                            "%d.%d; compile it again with this rigmill's rigmill_plugin.h",
                            plugin->abi_major, plugin->abi_minor, RM_ABI_MAJOR, RM_ABI_MINOR);
    return plugin->steps ? NULL : "it declares no steps; declare them with RM_PLUGIN";
}

static struct plugin_lookup load(struct arena *arena, const char *path, struct hash hash)
{
    void *library = *handle_for(hash);
    const char *cause = NULL;
    if (!library)
        library = open_library(arena, path, hash, &cause);
    if (!library) {
        return (struct plugin_lookup){
            NULL, path, arena_format(arena, "it cannot be loaded (%s); compile it again", cause)};
    }
    const rm_plugin *plugin = system_library_symbol(library, "rigmill_plugin");
    const char *problem = find_problem(arena, plugin);
    return (struct plugin_lookup){problem ? NULL : plugin, path, problem};
}

struct plugin_lookup plugins_find(struct arena *arena, const char *name)
{
    const char *paths[] = {arena_format(arena, "plugins/%s" SUFFIX, name),
                           arena_format(arena, "plugins/%s/%s" SUFFIX, name, name),
                           arena_format(arena, STOCK_PREFIX "plugins/%s" SUFFIX, name)};
    for (size_t i = 0; i < COUNT_OF(paths) && !strchr(name, '/'); i++) {
        struct hash hash = tracked_look(INPUT_FILE, paths[i]);
        if (!hash_is_missing(hash))
            return load(arena, paths[i], hash);
    }
    rm_value rest = find_the_rest(arena);
    for (size_t i = 0; i < rm_count(rest); i++) {
        const char *path = rm_item(rest, i).string;
        if (strcmp(name_of(arena, path), name) == 0)
            return load(arena, path, tracked_look(INPUT_FILE, path));
    }
    return (struct plugin_lookup){.problem = describe_absence(arena, name)};
}
