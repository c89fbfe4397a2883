/* What the host needs of files and their names, and libuv lacks. The host's own paths have forward
 * slashes on every system. The arena owns each result. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

#ifdef _WIN32
#define SYSTEM_LONG_PREFIX "\\\\?\\" /* lifts the limit of 260 characters */
#define SYSTEM_PATH_MARKS "\\:"      /* beside "/", these make a name more than a name */
#else
#define SYSTEM_PATH_MARKS ""
#endif

/* Of the "/", "C:/" or "//server/share/" that a path begins with; 0 if it is relative. */
size_t system_root_length(const char *path);

/* A path as the system takes it, however long; and one that the system gave, as the host has it. */
const char *system_native_path(struct arena *arena, const char *path);
char *system_plain_path(struct arena *arena, const char *path);

/* Where the user's cache belongs. */
const char *system_cache_folder(struct arena *arena);

/* Whether another program keeps a file from being replaced or removed. */
bool system_is_held(const char *path);

/* Puts one file in the place of another, if there is one. Gives 0 or a libuv error, which is
 * UV_EBUSY if either is held. */
int system_replace(const char *from, const char *to);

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

/* UTF-8 text in lower case, in any script, whatever the user's locale. */
char *system_fold_case(struct arena *arena, const char *text);

/* The folders in which programs are looked for, as one text; and the first of such a list, which is
 * then moved past it. That gives NULL at the end. */
const char *system_program_folders(void);
const char *system_next_folder(struct arena *arena, const char **list);
