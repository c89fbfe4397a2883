/* The list, in the output folder, of the files that rigmill wrote there. A line holds a file's
 * hash, project, target and path, between tabs. Several projects may share one folder. */
#pragma once

#include "base/memory.h"
#include "base/places.h"

/* In the output folder. Files wait there to be moved in, and each build clears it. */
#define STAGING_NAME MARKER_NAME "-staging"

struct manifest_entry {
    const char *hash, *project, *target, *path;
};

/* A zeroed manifest is empty. The arena that is passed in owns the entries. */
struct manifest {
    struct manifest_entry *entries;
    size_t count;
};

void manifest_add(struct arena *arena, struct manifest *manifest, struct manifest_entry entry);

/* Lines that make no sense are passed over. */
struct manifest manifest_read(struct arena *arena);

/* Sorts the entries, and leaves the file alone if it says the same. Gives 0 or an errno. */
int manifest_write(struct manifest *manifest);
