#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPEN_FOLDER_LIMIT = 16,
    PART_SIZE = 256 << 10 /* stays in the processor's cache from being read to being written */
};

/* The caller closes `descriptor` unless there is an error. */
static int open_to_read(const char *path, int *descriptor, size_t *size)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0)
        return errno;
    struct stat status;
    int error = 0;
    if (fstat(*descriptor, &status) != 0)
        error = errno;
    else if (!S_ISREG(status.st_mode))
        error = S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    else if ((size_t)status.st_size > FILE_SIZE_LIMIT)
        error = EFBIG;
    else
        *size = (size_t)status.st_size;
    if (error)
        close(*descriptor);
    return error;
}

/* Fills an empty text with `size` bytes, or with fewer if the file has shrunk. */
static int read_part(int descriptor, struct text *part, size_t size)
{
    text_reserve(part, size);
    while (part->size < size) {
        ssize_t count = read(descriptor, part->data + part->size, size - part->size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return errno;
        part->size += count > 0 ? (size_t)count : 0;
    }
    part->data[part->size] = '\0';
    return 0;
}

int file_read(const char *path, struct text *content)
{
    int descriptor;
    size_t size = 0;
    int error = open_to_read(path, &descriptor, &size);
    if (error)
        return error;
    error = read_part(descriptor, content, size);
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

static int open_to_write(const char *path, int *descriptor)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW;
    *descriptor = open(path, flags, DEFFILEMODE);
    if (*descriptor < 0 && errno == ENOENT) {
        int error = folder_make_parent(path);
        if (error)
            return error;
        *descriptor = open(path, flags, DEFFILEMODE);
    }
    return *descriptor < 0 ? errno : 0;
}

/* A network file system may not tell of a full disk until now. */
static int close_written(int descriptor, int error)
{
    return close(descriptor) != 0 && !error ? errno : error;
}

int file_write(const char *path, const void *bytes, size_t size)
{
    int descriptor, error = open_to_write(path, &descriptor);
    return error ? error : close_written(descriptor, descriptor_write(descriptor, bytes, size));
}

/* `copy` is -1 if there is to be none. */
static struct digest digest_parts(int source, size_t size, int copy)
{
    struct digest digest = {0};
    struct hasher hasher = hash_begin();
    struct text part = {0};
    for (size_t at = 0; at < size && !digest.read_error && !digest.write_error; at += PART_SIZE) {
        part.size = 0;
        digest.read_error = read_part(source, &part, size - at < PART_SIZE ? size - at : PART_SIZE);
        hash_add(hasher, part.data, part.size);
        if (copy >= 0)
            digest.write_error = descriptor_write(copy, part.data, part.size);
    }
    text_free(&part);
    digest.hash = hash_end(hasher);
    if (copy >= 0)
        digest.write_error = close_written(copy, digest.write_error);
    if (digest.read_error || digest.write_error)
        digest.hash = (struct hash){{0}};
    return digest;
}

struct digest file_digest(const char *path, const char *copy)
{
    int source, target = -1;
    size_t size = 0;
    struct digest digest = {.read_error = open_to_read(path, &source, &size)};
    if (digest.read_error)
        return digest;
    digest.write_error = copy ? open_to_write(copy, &target) : 0;
    if (!digest.write_error)
        digest = digest_parts(source, size, target);
    close(source);
    return digest;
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
