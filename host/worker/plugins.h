/* Finds and loads plugins: the project's own first, then the stock ones. They stay loaded for
 * the life of the process, each version under the hash of its bytes. */
#pragma once

#include "values/value.h"

struct plugin_lookup {
    const rm_plugin *plugin; /* NULL if there is a problem */
    const char *path;        /* NULL if there is no such plugin */
    const char *problem;
};

struct plugin_lookup plugins_find(struct arena *arena, const char *name);

/* A list of the names of all plugins, which may repeat. */
rm_value plugins_list(struct arena *arena);
