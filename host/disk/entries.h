/* The entries of a folder as such, whatever they hold. Functions that return int give 0 or a
 * libuv error. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "base/memory.h"

enum entry_kind {
    ENTRY_NONE,
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,
    ENTRY_SPECIAL /* a pipe, a socket or a device */
};

/* A link at the end of the path is not followed. */
enum entry_kind entry_kind(const char *path);

/* Of what a path leads to, through any links. */
int entry_status(const char *path, uv_stat_t *status);
enum entry_kind entry_kind_of(const uv_stat_t *status);

struct entry {
    const char *name;
    enum entry_kind kind;
};

struct entries {
    struct entry *items; /* the arena owns them */
    size_t count;
    int error;
};

/* What a folder holds, in order of name. */
struct entries entries_in(struct arena *arena, const char *folder);

/* Whether both paths lead to one file, by links or by a disk that ignores letter case. */
bool entries_are_one(const char *left, const char *right);

/* Both replace what is at `to`. The second also makes the missing folders. */
int entry_replace(const char *from, const char *to);
int entry_move(const char *from, const char *to);

/* Gives UV_EBUSY if, after a while, another program still keeps the file from being replaced. */
int entry_wait_for_release(const char *path);

int entry_remove_file(const char *path);
int entry_remove_empty_folder(const char *path);
int entry_check_writable(const char *path);
