/* What the command line asked for. */
#pragma once

#include "values/value.h"

enum {
    PORT_UNSAID = -1
};

struct settings {
    const char *command;
    bool builds;    /* the command is `build`, `watch` or `set` */
    rm_value words; /* the arguments that are the command's own */

    const char *project, *cache, *out; /* as typed */
    const char *pipeline;              /* a stock name, a project path, or NULL */
    const char *depfile;
    rm_value set, unset, only; /* lists of strings, as typed */
    rm_value edit;             /* a change to rigmill.json that the build is to try, or nil */
    size_t jobs, memory_limit, cache_limit;
    double timeout;
    bool out_is_named; /* and not the default */
    bool strict, check, force, explain, json, help;

    bool is_dropped; /* the project, on the program's icon */
    bool poll, serve;
    int port; /* or PORT_UNSAID */
};
