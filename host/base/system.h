/* What differs between operating systems, apart from watching files. */
#pragma once

#include <stddef.h>
#include <sys/stat.h>
#include <time.h>

/* Makes a worker die with the host, and caps its memory. */
void system_prepare_worker(size_t memory_limit);

/* Makes this process die with its parent, where the system can. */
void system_die_with_parent(void);

struct timespec system_modified_time(const struct stat *status);
struct timespec system_changed_time(const struct stat *status);
