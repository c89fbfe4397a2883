/* What the host needs of processes, and libuv lacks. host/system is the only code that knows the
 * operating system: each of its headers has a NAME_posix.c and a NAME_windows.c. Functions that
 * return int give 0 or a libuv error. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "base/memory.h"

#ifdef _WIN32
#define SYSTEM_LIBRARY_SUFFIX ".dll"
#define SYSTEM_HTTP_LIBRARY "libmicrohttpd-12.dll"
#define SYSTEM_WORKER_FLAGS 0 /* libuv ends a process that is not detached with its parent */
#else
#define SYSTEM_LIBRARY_SUFFIX ".so"
#define SYSTEM_HTTP_LIBRARY "libmicrohttpd.so.12"
#define SYSTEM_WORKER_FLAGS UV_PROCESS_DETACHED /* it leads a process group */
#endif

/* A closed pipe and a file that is too large become errors, as a full disk is. */
void system_prepare_process(void);

/* Caps this process's memory, and makes it and the programs that it starts end with its parent. */
void system_prepare_worker(size_t memory_limit);

/* Ends a worker, with the programs that it started. */
void system_kill_worker(uv_process_t *worker);

/* How a process came to its end, in words. NULL if that comes only from outside. */
const char *system_crash_cause(struct arena *arena, int signal, int status);

/* Makes an inherited descriptor wait for its data, and keeps it from programs that are started. */
void system_adopt_descriptor(uv_file descriptor);

/* Reads what has arrived in a pipe, without waiting. Gives the count of bytes. */
size_t system_read_arrived(uv_pipe_t *pipe, void *bytes, size_t size);

/* Whether a socket has nothing to read, and has not ended. A poll may say otherwise for no cause.
 */
bool system_socket_is_quiet(uv_os_sock_t socket);

/* An empty file that vanishes with its last user. */
int system_unnamed_file(uv_file *descriptor);

/* Loads a library with all its symbols bound, where uv_dlopen would fail at the first call. Gives
 * NULL and the cause if it cannot; that lasts until the next call. */
void *system_load_library(const char *path, const char **cause);
void *system_library_symbol(void *library, const char *name);

/* At least what was asked of malloc for this memory; SIZE_MAX where the system does not tell. */
size_t system_allocated_size(void *memory);

/* The file that runs when `path` is given as a program, or NULL. The arena owns it. */
const char *system_program_at(struct arena *arena, const char *path);

/* Fits the file and the arguments to the system. Gives NULL, or why it cannot be started. */
const char *system_prepare_program(struct arena *arena, uv_process_options_t *options);
