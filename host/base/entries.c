#include "base/entries.h"

#include <uv.h>

#include "base/files.h"

static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result < 0 ? -result : 0;
}

enum entry_kind entry_kind(const char *path)
{
    uv_fs_t request;
    if (finish(&request, uv_fs_lstat(NULL, &request, path, NULL)))
        return ENTRY_NONE;
    switch (request.statbuf.st_mode & S_IFMT) {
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

bool entries_are_one(const char *left, const char *right)
{
    uv_fs_t first, second;
    if (finish(&first, uv_fs_stat(NULL, &first, left, NULL)) ||
        finish(&second, uv_fs_stat(NULL, &second, right, NULL)))
        return false;
    return first.statbuf.st_dev == second.statbuf.st_dev &&
           first.statbuf.st_ino == second.statbuf.st_ino;
}

int entry_move(const char *from, const char *to)
{
    uv_fs_t request;
    int error = folder_make_parent(to);
    return error ? error : finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int entry_remove_file(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_unlink(NULL, &request, path, NULL));
}

int entry_remove_empty_folder(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

int entry_check_writable(const char *path)
{
    uv_fs_t request;
    return finish(&request, uv_fs_access(NULL, &request, path, W_OK, NULL));
}
