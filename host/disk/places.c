#include "disk/places.h"

#include <string.h>
#include <uv.h>

#include "disk/files.h"
#include "system/storage.h"

enum {
    LONGEST_PATH = 4096
};

struct places places;

static struct arena storage;

static bool has_stock_files(const char *folder)
{
    return folder_exists(path_join(&storage, folder, "pipelines"));
}

/* Installed, the program is PREFIX/bin/rigmill. Unpacked from the zip, it lies beside its files. In
 * a checkout, it is build/CONFIGURATION/rigmill. */
static void find_stock_files(void)
{
    char program[LONGEST_PATH] = "";
    size_t size = sizeof program;
    uv_exepath(program, &size);
    places.program = path_absolute(&storage, system_plain_path(&storage, program));

    const char *folder = path_parent(&storage, places.program);
    const char *prefix = path_parent(&storage, folder);
    places.stock = path_join(&storage, prefix, "share/rigmill");
    places.plugins = path_join(&storage, prefix, "lib/rigmill");
    if (!has_stock_files(places.stock)) {
        places.stock = has_stock_files(folder) ? folder : path_parent(&storage, prefix);
        places.plugins = path_join(&storage, folder, "plugins");
    }
}

void places_set(const char *project, const char *cache, const char *out)
{
    find_stock_files();
    places.project = path_absolute(&storage, project);
    places.cache = path_absolute(&storage, cache);
    places.out = out[0] != '\0' ? path_absolute(&storage, out) : "";
}

char *places_resolve(struct arena *arena, const char *path)
{
    static const char plugins_prefix[] = STOCK_PREFIX "plugins";
    if (starts_with(path, plugins_prefix))
        return arena_format(arena, "%s%s", places.plugins, path + strlen(plugins_prefix));
    if (starts_with(path, STOCK_PREFIX))
        return path_join(arena, places.stock, path + strlen(STOCK_PREFIX));
    return path_join(arena, places.project, path);
}
