/* What differs between operating systems, apart from watching files. */
#pragma once

#include <stddef.h>
#include <sys/stat.h>
#include <time.h>

/* Makes a worker die with the host, and caps its memory. */
void system_prepare_worker(size_t memory_limit);

/* Makes this process die with its parent, where the system can. */
void system_die_with_parent(void);

/* A descriptor of an empty file that vanishes with its last user; or -1, with errno set. */
int system_unnamed_file(void);

/* At least what was asked of malloc for this memory; SIZE_MAX where the system does not tell. */
size_t system_allocated_size(void *memory);

struct timespec system_modified_time(const struct stat *status);
struct timespec system_changed_time(const struct stat *status);
