/* Open files, through libuv, waiting for each call. Functions that return int give 0 or a libuv
 * error. */
#pragma once

#include <uv.h>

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

/* Frees a request that was made with no callback, and gives 0 or its error. */
int request_finish(uv_fs_t *request, int result);
