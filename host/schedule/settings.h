/* What the command line asked for. */
#pragma once

#include "values/value.h"

enum {
    PORT_UNSAID = -1
};

struct settings {
    const char *command;
    bool builds;    /* the command is `build` or `watch` */
    rm_value words; /* the arguments that are the command's own */

    const char *project, *cache, *out; /* as typed */
    const char *pipeline;              /* a stock name, a project path, or NULL */
    const char *depfile;
    rm_value set, only; /* lists of strings, as typed */
    size_t jobs, memory_limit, cache_limit;
    double timeout;
    bool out_is_named; /* and not the default */
    bool strict, check, force, explain, json, help;

    bool poll, serve;
    int port; /* or PORT_UNSAID */
};
