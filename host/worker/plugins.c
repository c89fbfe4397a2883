#include "worker/plugins.h"

#include <dlfcn.h>

#include "base/files.h"
#include "base/map.h"
#include "base/places.h"
#include "cache/store.h"
#include "worker/link.h"
#include "worker/tracked.h"

#define SUFFIX ".so"

static struct map libraries; /* handles, by the hash of the file */

rm_value plugins_list(struct arena *arena)
{
    static const char *const patterns[] = {"plugins/*" SUFFIX, "plugins/*/*" SUFFIX,
                                           STOCK_PREFIX "plugins/*" SUFFIX};
    rm_value names = value_table(arena);
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        struct glob glob = tracked_glob(patterns[i]);
        for (size_t j = 0; j < glob.count; j++) {
            const char *name = path_name(glob.paths[j]);
            value_push(arena, names, value_string(arena, name, strlen(name) - strlen(SUFFIX)));
        }
        arena_free(&glob.arena);
    }
    return names;
}

static const char *describe_absence(struct arena *arena, const char *name)
{
    struct suggestion suggestion = {.typed = name};
    rm_value names = plugins_list(arena);
    for (size_t i = 0; i < rm_count(names); i++)
        suggestion_offer(&suggestion, rm_item(names, i).string);
    if (suggestion.best)
        return arena_format(arena, "there is no plugin \"%s\"; did you mean \"%s\"?", name,
                            suggestion.best);
    return arena_format(arena,
                        "there is no plugin \"%s\"; if it is yours, compile it to plugins/%s" SUFFIX
                        " (`rigmill steps` lists the others)",
                        name, name);
}

/* A loaded file that is rewritten in place kills the process, and one that is replaced keeps its
 * old code. So workers load the cache's copy. A debugger is better served by the real path. */
static void *open_private_copy(struct arena *arena, const char *path)
{
    struct text content = {0};
    void *library = NULL;
    if (link_is_open() && tracked_read(path, &content) == 0) {
        struct hash hash = hash_of(content.data, content.size);
        if (store_write_object(hash, content.data, content.size) == 0)
            library = dlopen(store_path(arena, hash), RTLD_NOW | RTLD_LOCAL);
    }
    text_free(&content);
    return library ? library : dlopen(places_resolve(arena, path), RTLD_NOW | RTLD_LOCAL);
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
    void **library = map_obtain(&libraries, hash_name(hash).text, sizeof *library);
    if (!*library) {
        link_flush(); /* loading runs the plugin's code, which may crash */
        *library = open_private_copy(arena, path);
    }
    if (!*library) {
        const char *cause = dlerror();
        return (struct plugin_lookup){
            NULL, path, arena_format(arena, "it cannot be loaded (%s); compile it again", cause)};
    }
    const rm_plugin *plugin = dlsym(*library, "rigmill_plugin");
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
    return (struct plugin_lookup){.problem = describe_absence(arena, name)};
}
