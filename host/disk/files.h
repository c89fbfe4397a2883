/* Files and folders, taken whole. Functions that return int give 0 or a libuv error. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "base/hash.h"
#include "base/text.h"
#include "disk/paths.h"

#define FILE_SIZE_LIMIT (1024 * MEBIBYTE)

/* Reads a regular file into `content`, which must be empty and stays so on failure. */
int file_read(const char *path, struct text *content);

struct digest {
    struct hash hash; /* missing after either error */
    int read_error, write_error;
};

/* Hashes a regular file in little memory. With `copy`, it also writes the bytes to that path. */
struct digest file_digest(const char *path, const char *copy);

/* Both make the missing folders. A reader of a replaced file sees all of it or the old one. */
int file_write(const char *path, const void *bytes, size_t size);
int file_replace(const char *path, const void *bytes, size_t size);

int folder_make(const char *path);
int folder_make_parent(const char *path);
void folder_remove(const char *path); /* with all that it holds, following no link */
bool folder_exists(const char *path);
bool path_exists(const char *path);

/* The cause of an error, and where one is known the mend. */
const char *file_error(int error);
