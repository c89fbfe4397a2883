/* One build: load the project, run its targets side by side, and hand their outputs on. For
 * any command but `build` and `watch`, the one target is the command's Lua. */
#pragma once

#include <uv.h>

#include "schedule/settings.h"
#include "schedule/target.h"

struct build;

/* Where a build's results go. Both may add findings. */
struct destination {
    void (*commit)(struct build *build);    /* once every target has ended */
    void (*succeeded)(struct build *build); /* last, if nothing failed; it may clear `ok` */
};

struct build {
    const struct settings *settings;
    const struct destination *destination;
    void (*finished)(struct build *build);
    preview_function *preview; /* the caller may set it as soon as the build has started */

    /* The results. Lists are owned by `arena`. */
    bool ok;
    struct tally tally;
    rm_value findings, log;
    rm_value outputs, written; /* paths under the output folder */
    struct inputs seen;        /* all that the build looked at, so far */
    struct target project;     /* or the command */
    struct target *targets;
    size_t target_count;

    struct arena arena;
    struct scheduler scheduler;
    size_t unfinished;
    int retries;
    uv_idle_t ending;
};

/* `finished` is called from the loop, never before this returns. */
struct build *build_start(const struct settings *settings, const struct destination *destination,
                          void (*finished)(struct build *));

/* Stops the build, if it still runs, and frees it. */
void build_free(struct build *build);

/* What the plan of a project or a command is asked. */
rm_value build_request(struct arena *arena, const struct settings *settings);

/* Whether these findings fail a build. */
bool findings_fail(rm_value findings, bool strict);
