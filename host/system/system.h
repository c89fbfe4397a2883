/* What the host needs of processes, and libuv lacks. host/system is the only code that knows the
 * operating system. Functions that return int give 0 or a libuv error. */
#pragma once

#include <stdbool.h>
#include <uv.h>

/* A closed pipe and a file that is too large become errors, as a full disk is. */
void system_prepare_process(void);

/* Caps this process's memory, and makes it and the programs that it starts end with its parent. */
void system_prepare_worker(size_t memory_limit);

/* Ends a worker, with the programs that it started. */
void system_kill_worker(uv_pid_t worker);

/* The name of the signal that ended a process. NULL for one that comes only from outside. */
const char *system_crash_cause(int signal);

/* Makes an inherited descriptor wait for its data, and keeps it from programs that are started. */
void system_adopt_descriptor(uv_file descriptor);

/* Reads what has arrived in a pipe, without waiting. Gives the count of bytes. */
size_t system_read_arrived(uv_pipe_t *pipe, void *bytes, size_t size);

/* An empty file that vanishes with its last user. */
int system_unnamed_file(uv_file *descriptor);

/* Loads a library with all its symbols bound, where uv_dlopen would fail at the first call. Gives
 * NULL and the cause if it cannot. */
void *system_load_library(const char *path, const char **cause);
void *system_library_symbol(void *library, const char *name);

/* The name by which libmicrohttpd is loaded. */
const char *system_http_library(void);

/* At least what was asked of malloc for this memory; SIZE_MAX where the system does not tell. */
size_t system_allocated_size(void *memory);
