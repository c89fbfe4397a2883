#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDER_LIMIT = 16
};

static int read_open_file(int descriptor, struct text *content)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    if ((size_t)status.st_size > FILE_SIZE_LIMIT)
        return EFBIG;

    size_t size = (size_t)status.st_size;
    text_reserve(content, size);
    while (content->size < size) {
        ssize_t count = read(descriptor, content->data + content->size, size - content->size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return errno;
        content->size += count > 0 ? (size_t)count : 0;
    }
    content->data[content->size] = '\0';
    return 0;
}

int file_read(const char *path, struct text *content)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno;
    int error = read_open_file(descriptor, content);
    close(descriptor);
    if (error)
        text_free(content);
    return error;
}

int descriptor_write(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return errno;
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int file_write(const char *path, const void *bytes, size_t size)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW;
    int descriptor = open(path, flags, DEFFILEMODE);
    if (descriptor < 0 && errno == ENOENT) {
        int error = folder_make_parent(path);
        if (error)
            return error;
        descriptor = open(path, flags, DEFFILEMODE);
    }
    if (descriptor < 0)
        return errno;
    int error = descriptor_write(descriptor, bytes, size);
    return close(descriptor) != 0 && !error ? errno : error;
}

int file_replace(const char *path, const void *bytes, size_t size)
{
    struct arena arena = {0};
    const char *name = arena_format(&arena, ".rigmill-%ld.tmp", (long)getpid());
    const char *temporary = path_join(&arena, path_parent(&arena, path), name);
    int error = file_write(temporary, bytes, size);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error)
        unlink(temporary);
    arena_free(&arena);
    return error;
}

int file_save(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    return file_replace(path, bytes, size);
}

static int make_one_folder(const char *path)
{
    if (mkdir(path, ACCESSPERMS) == 0)
        return 0;
    if (errno != EEXIST)
        return errno;
    return folder_exists(path) ? 0 : ENOTDIR;
}

int folder_make(const char *path)
{
    int error = make_one_folder(path);
    if (error != ENOENT || !strchr(path, '/'))
        return error;
    error = folder_make_parent(path);
    return error ? error : make_one_folder(path);
}

int folder_make_parent(const char *path)
{
    struct arena arena = {0};
    int error = folder_make(path_parent(&arena, path));
    arena_free(&arena);
    return error;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
}

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *file_error(int error)
{
    switch (error) {
    case ENOENT:
        return "there is no such file; check the name and its letter case";
    case EISDIR:
        return "it is a folder, where a file is needed";
    case ENOTDIR:
        return "a file stands where a folder is needed; move it away";
    case ENODEV:
        return "it is not a regular file; name one that is";
    case EFBIG:
        return "it is too large (the limit is 1 GiB, or what the system allows); split it";
    case EACCES:
    case EPERM:
        return "permission denied; check the owner and the mode";
    case ENOSPC:
    case EDQUOT:
        return "the disk is full; free some space";
    case EROFS:
        return "the disk is read-only; choose another folder";
    case ELOOP:
        return "its symbolic links form a loop; remove one of them";
    default:
        return strerror(error);
    }
}

char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (path[0] == '/' || folder[0] == '\0')
        return arena_string(arena, path);
    size_t folder_length = strlen(folder);
    char *joined = arena_alloc(arena, folder_length + strlen(path) + 2, 1);
    char *end = stpcpy(joined, folder);
    if (path[0] != '\0' && end[-1] != '/')
        *end++ = '/';
    stpcpy(end, path);
    return joined;
}

char *path_parent(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_string(arena, ".");
    return arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_absolute(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_string(arena, resolved);
    if (strcmp(path, ".") == 0)
        return arena_string(arena, path);
    return path_join(arena, path_absolute(arena, path_parent(arena, path)), path_name(path));
}

bool path_is_contained(const char *path)
{
    for (const char *part = path;; part++) {
        size_t length = strcspn(part, "/");
        bool only_dots = length <= 2 && strspn(part, ".") >= length;
        if (only_dots)
            return false;
        part += length;
        if (*part == '\0')
            return true;
    }
}
