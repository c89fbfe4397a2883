#include "base/entries.h"

#include "base/descriptors.h"
#include "base/files.h"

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
    uv_fs_t request;
    if (request_finish(&request, uv_fs_lstat(NULL, &request, path, NULL)))
        return ENTRY_NONE;
    return entry_kind_of(&request.statbuf);
}

int entry_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request = {0};
    int result = uv_fs_stat(NULL, &request, path, NULL);
    *status = request.statbuf;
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

struct entries entries_in(struct arena *arena, const char *folder)
{
    uv_fs_t request;
    int count = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    struct entries list = {.error = count < 0 ? count : 0};
    list.items = arena_alloc(arena, count < 0 ? 0 : (size_t)count, sizeof *list.items);
    for (uv_dirent_t item; count > 0 && uv_fs_scandir_next(&request, &item) == 0;)
        list.items[list.count++] =
            (struct entry){arena_string(arena, item.name), kind_of_item(arena, folder, item)};
    uv_fs_req_cleanup(&request);
    return list;
}

int entry_move(const char *from, const char *to)
{
    uv_fs_t request;
    int error = folder_make_parent(to);
    return error ? error : request_finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int entry_remove_file(const char *path)
{
    uv_fs_t request;
    return request_finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int entry_remove_empty_folder(const char *path)
{
    uv_fs_t request;
    return request_finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

int entry_check_writable(const char *path)
{
    uv_fs_t request;
    return request_finish(&request, uv_fs_access(NULL, &request, path, W_OK, NULL));
}

bool entry_is_program(const char *path)
{
    uv_fs_t request;
    return !request_finish(&request, uv_fs_access(NULL, &request, path, X_OK, NULL)) &&
           !folder_exists(path);
}
