/* Hints from the system that something happened in a folder. They only say when to look. */
#pragma once

#include <stdbool.h>

/* Windows renames no folder while one inside it is watched, so there a project has one watch, which
 * reaches all the way down. That drops hints on network drives and under Wine, so the clock says
 * when to look too. */
#ifdef _WIN32
#define EVENTS_GO_DEEP true
#else
#define EVENTS_GO_DEEP false
#endif

/* `hint` is told whether some file is still open for writing. Functions that return int give 0
 * or a libuv error. */
int events_open(void (*hint)(bool writing));
void events_close(void);

/* Starts or keeps a watch on a folder, given by its absolute path. */
int events_watch(const char *folder, bool is_deep);

/* Ends the watches that were not asked for since the last sweep, and forgets open files. */
void events_sweep(void);
