/* Copies objects out of the cache, on several threads if they are large. This ends a build, when
 * the workers have nothing left to do. */
#pragma once

#include "base/hash.h"

struct copy {
    struct hash object;
    size_t size;
    const char *path; /* NULL if there is nothing to do */
    int error;        /* as store_copy_object gives it */
};

/* Returns when all are made, or have failed. No thread outlives it. */
void copies_make(struct copy *copies, size_t count, size_t most_threads);
