/* What the host needs of files and their names, and libuv lacks. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

/* Waits until no other process holds the folder, or with `shared` none that means to write. Gives
 * what system_unlock_folder takes. A folder that is missing, or cannot be locked, is not locked. */
int system_lock_folder(const char *path, bool shared);
void system_unlock_folder(int lock);

/* The same for an open file, until it is closed. */
void system_lock_file(int descriptor, bool shared);

/* Whether a name fits a pattern of `*`, `?` and `[a-z]`, in any letter case. */
bool system_name_matches(const char *pattern, const char *name);

/* Dates a file to now by the disk's own clock, so that no later write can seem older. */
void system_touch(const char *path);

/* UTF-8 text in lower case, in any script, whatever the user's locale. The arena owns it. */
char *system_fold_case(struct arena *arena, const char *text);

/* The folders in which programs are looked for, as one text; and the first of such a list, which is
 * then moved past it. That gives NULL at the end. */
const char *system_program_folders(void);
const char *system_next_folder(struct arena *arena, const char **list);
