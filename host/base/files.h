/* Whole-file reading and writing, and paths. Functions that return int give 0 or an errno. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"

#define FILE_SIZE_LIMIT (1024 * MEBIBYTE)

/* Reads a regular file into `content`, which must be empty and stays so on failure. */
int file_read(const char *path, struct text *content);

/* Both make the missing folders. A reader of a replaced file sees all of it or the old one. */
int file_write(const char *path, const void *bytes, size_t size);
int file_replace(const char *path, const void *bytes, size_t size);

/* As file_replace, for a path that a user named: a device, a pipe or a link is never replaced. */
int file_save(const char *path, const void *bytes, size_t size);

int descriptor_write(int descriptor, const void *bytes, size_t size);
int folder_make(const char *path);
int folder_make_parent(const char *path);
void folder_remove(const char *path); /* with all that it holds, following no link */
bool folder_exists(const char *path);
bool path_exists(const char *path);

/* The cause of an error, and where one is known the mend. */
const char *file_error(int error);

char *path_join(struct arena *arena, const char *folder, const char *path);
char *path_parent(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* Absolute, with the links resolved in the part of it that exists. */
char *path_absolute(struct arena *arena, const char *path);

/* Whether a path is relative and plain, so that it cannot leave the folder it is joined to. */
bool path_is_contained(const char *path);
