/* The truth behind the hints: looks again at everything that a build looked at. */
#pragma once

#include "base/text.h"
#include "cache/inputs.h"

struct scan {
    bool only_globs;     /* no file that is known has changed */
    struct text changes; /* what differs, in words; empty if nothing does. The caller frees it. */
    int watch_error;     /* a libuv error, if a folder that exists could not be watched */
};

/* With `watching`, each folder is watched before it is read, so no change can fall between.
 * `project` is absolute, and may lead through links. */
struct scan scan_inputs(const struct inputs *inputs, const char *project, bool watching);

/* A file that a build read and the one before it did not, or NULL. `now` owns it. */
const char *scan_new_file(const struct inputs *before, const struct inputs *now);
