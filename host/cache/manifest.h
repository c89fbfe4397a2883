/* A list, in a folder, of the files that rigmill wrote there. A line holds a file's hash, project,
 * target and path, and then which build of that project wrote it, between tabs. A list may have
 * come with a download, so nothing in it is trusted.
 *
 * The build is written as pipeline=, source= and name= with their values. Tabs, line ends and
 * backslashes are escaped as in C. Lines that end after the path are of the first format. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "disk/places.h"

/* In the output folder. Files wait there to be moved in, and each build clears it. */
#define STAGING_NAME MARKER_NAME "-staging"

/* Which build wrote a file. Each part is empty unless the command line chose it. */
struct owner {
    const char *project; /* the way from the list's folder */
    const char *pipeline, *source, *name;

    /* In the first format, which is still read, the other parts are unknown, and `project` starts
     * at some folder above the list. */
    bool is_vague;
};

struct manifest_entry {
    const char *hash, *target, *path;
    struct owner owner;
};

/* A zeroed manifest is empty. The arena that is passed in owns the entries. */
struct manifest {
    struct manifest_entry *entries;
    size_t count;
    bool is_a_list; /* false if the file is missing, or is something else */
};

void manifest_add(struct arena *arena, struct manifest *manifest, struct manifest_entry entry);

/* Lines that make no sense are passed over, as are paths that leave the folder or are rigmill's. */
struct manifest manifest_read(struct arena *arena, const char *path);

/* Sorts the entries, and leaves the file alone if it says the same. It is written at `staged`
 * first, if that is not NULL. Gives 0 or a libuv error. */
int manifest_write(struct manifest *manifest, const char *path, const char *staged);

int owner_compare(const struct owner *left, const struct owner *right);
