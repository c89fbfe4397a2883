/* Open files, through libuv, waiting for each call. Functions that return int give 0 or a libuv
 * error. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "base/memory.h"

/* `flags` are UV_FS_O_*. No program that is started inherits it. */
int descriptor_open(const char *path, int flags, uv_file *descriptor);
int descriptor_close(uv_file descriptor);
int descriptor_status(uv_file descriptor, uv_stat_t *status);
int descriptor_truncate(uv_file descriptor, size_t size);

/* Reads `size` bytes, or fewer if the file ends, and adds how many to `count`. */
int descriptor_read(uv_file descriptor, void *bytes, size_t size, size_t *count);
int descriptor_write(uv_file descriptor, const void *bytes, size_t size);

/* Once, at the start of the file, without moving its position. */
int descriptor_read_start(uv_file descriptor, void *bytes, size_t size);
int descriptor_write_start(uv_file descriptor, const void *bytes, size_t size);

/* One call of libuv with no callback. Begin it as zeros. */
struct request {
    uv_fs_t call;
    struct arena arena;
};

/* A path as libuv is to be given it. It lasts as long as the request. */
const char *request_path(struct request *request, const char *path);

/* Frees a request, and gives 0 or its error. Its `statbuf` can still be read. */
int request_finish(struct request *request, int result);

/* Waits a little and gives true if another program holds the file, but not for more than a second
 * in all. Begin `attempts` at 0. */
bool request_is_worth_repeating(int error, int *attempts);
