#include "disk/entries.h"

#include <stdlib.h>
#include <string.h>

#include "disk/descriptors.h"
#include "disk/files.h"
#include "system/storage.h"

enum entry_kind entry_kind_of(const uv_stat_t *status)
{
    switch (status->st_mode & S_IFMT) {
    case S_IFREG:
        return ENTRY_FILE;
    case S_IFDIR:
        return ENTRY_FOLDER;
    case S_IFLNK:
        return ENTRY_LINK;
    default:
        return ENTRY_SPECIAL;
    }
}

enum entry_kind entry_kind(const char *path)
{
    struct request request = {0};
    if (request_finish(&request,
                       uv_fs_lstat(NULL, &request.call, request_path(&request, path), NULL)))
        return ENTRY_NONE;
    return entry_kind_of(&request.call.statbuf);
}

int entry_status(const char *path, uv_stat_t *status)
{
    struct request request = {0};
    int result = uv_fs_stat(NULL, &request.call, request_path(&request, path), NULL);
    *status = request.call.statbuf;
    return request_finish(&request, result);
}

bool entries_are_one(const char *left, const char *right)
{
    uv_stat_t first, second;
    if (entry_status(left, &first) || entry_status(right, &second))
        return false;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static enum entry_kind kind_of_item(struct arena *arena, const char *folder, uv_dirent_t item)
{
    switch (item.type) {
    case UV_DIRENT_FILE:
        return ENTRY_FILE;
    case UV_DIRENT_DIR:
        return ENTRY_FOLDER;
    case UV_DIRENT_LINK:
        return ENTRY_LINK;
    default: /* some file systems do not say */
        return entry_kind(path_join(arena, folder, item.name));
    }
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct entry *)left)->name, ((const struct entry *)right)->name);
}

struct entries entries_in(struct arena *arena, const char *folder)
{
    struct request request = {0};
    int count = uv_fs_scandir(NULL, &request.call, request_path(&request, folder), 0, NULL);
    struct entries list = {.error = count < 0 ? count : 0};
    list.items = arena_alloc(arena, count < 0 ? 0 : (size_t)count, sizeof *list.items);
    for (uv_dirent_t item; count > 0 && uv_fs_scandir_next(&request.call, &item) == 0;)
        list.items[list.count++] =
            (struct entry){arena_string(arena, item.name), kind_of_item(arena, folder, item)};
    request_finish(&request, 0);
    qsort(list.items, list.count, sizeof *list.items, compare_names);
    return list;
}

int entry_wait_for_release(const char *path)
{
    int error, attempts = 0;
    do
        error = system_is_held(path) ? UV_EBUSY : 0;
    while (request_is_worth_repeating(error, &attempts));
    return error;
}

/* On Windows a virus scanner holds each new file for a moment. */
int entry_replace(const char *from, const char *to)
{
    int error, attempts = 0;
    do
        error = system_replace(from, to);
    while (request_is_worth_repeating(error, &attempts));
    return error;
}

int entry_move(const char *from, const char *to)
{
    int error = folder_make_parent(to);
    return error ? error : entry_replace(from, to);
}

int entry_remove_file(const char *path)
{
    struct request request = {0};
    return request_finish(&request,
                          uv_fs_unlink(NULL, &request.call, request_path(&request, path), NULL));
}

int entry_remove_empty_folder(const char *path)
{
    struct request request = {0};
    return request_finish(&request,
                          uv_fs_rmdir(NULL, &request.call, request_path(&request, path), NULL));
}

int entry_check_writable(const char *path)
{
    struct request request = {0};
    return request_finish(
        &request, uv_fs_access(NULL, &request.call, request_path(&request, path), W_OK, NULL));
}
