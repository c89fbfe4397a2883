/* Paths as text. The arena owns each result. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

char *path_join(struct arena *arena, const char *folder, const char *path);
char *path_parent(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* Absolute, with the links resolved in the part of it that exists. */
char *path_absolute(struct arena *arena, const char *path);

/* Where a symbolic link leads in one step, as an absolute path; NULL if `path` is no link. */
char *path_link_target(struct arena *arena, const char *path);

bool path_is_absolute(const char *path);
bool path_is_root(const char *path);

/* The way from a folder to a path, both as path_absolute gives them: "../art", or ".". Between two
 * drives there is none, and the path is given as it is. */
char *path_relative(struct arena *arena, const char *folder, const char *path);

/* Whether a path is relative and plain, so that it cannot leave the folder it is joined to. */
bool path_is_contained(const char *path);
