/* What writing outputs needs of the system, and libuv lacks. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

/* Waits until no other process holds the folder, or with `shared` none that means to write. Gives
 * what system_unlock_folder takes. A folder that is missing, or cannot be locked, is not locked. */
int system_lock_folder(const char *path, bool shared);
void system_unlock_folder(int lock);

/* Dates a file to now by the disk's own clock, so that no later write can seem older. */
void system_touch(const char *path);

/* UTF-8 text in lower case, in any script, whatever the user's locale. The arena owns it. */
char *system_fold_case(struct arena *arena, const char *text);
