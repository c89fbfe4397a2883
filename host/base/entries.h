/* The entries of a folder as such, whatever they hold. Functions that return int give 0 or an
 * errno. */
#pragma once

#include <stdbool.h>

enum entry_kind {
    ENTRY_NONE,
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
    ENTRY_SPECIAL /* a pipe, a socket or a device */
};

/* A link at the end of the path is not followed. */
enum entry_kind entry_kind(const char *path);

/* Whether both paths lead to one file, by links or by a disk that ignores letter case. */
bool entries_are_one(const char *left, const char *right);

/* Makes the missing folders, and replaces what is at `to`. */
int entry_move(const char *from, const char *to);

int entry_remove_file(const char *path);
int entry_remove_empty_folder(const char *path);
int entry_check_writable(const char *path);
