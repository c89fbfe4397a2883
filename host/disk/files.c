#include "disk/files.h"

#include <errno.h>
#include <string.h>

#include "disk/descriptors.h"
#include "disk/entries.h"

enum {
    ANYONE_MAY_ENTER = 0777, /* less the user's mask */
    PART_SIZE = 256 << 10    /* stays in the processor's cache from being read to being written */
};

static int check_readable(const uv_stat_t *status)
{
    if (entry_kind_of(status) != ENTRY_FILE)
        return entry_kind_of(status) == ENTRY_FOLDER ? UV_EISDIR : UV_ENODEV;
    return status->st_size > FILE_SIZE_LIMIT ? UV_EFBIG : 0;
}

/* The caller closes `descriptor` unless there is an error. */
static int open_to_read(const char *path, int *descriptor, size_t *size)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int error = descriptor_open(path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, descriptor);
    if (error)
        return error;
    uv_stat_t status;
    error = descriptor_status(*descriptor, &status);
    error = error ? error : check_readable(&status);
    *size = status.st_size;
    if (error)
        descriptor_close(*descriptor);
    return error;
}

/* Fills an empty text with `size` bytes, or with fewer if the file has shrunk. */
static int read_part(int descriptor, struct text *part, size_t size)
{
    int error = descriptor_read(descriptor, text_reserve(part, size), size, &part->size);
    part->data[part->size] = '\0';
    return error;
}

int file_read(const char *path, struct text *content)
{
    int descriptor;
    size_t size = 0;
    int error = open_to_read(path, &descriptor, &size);
    if (error)
        return error;
    error = read_part(descriptor, content, size);
    descriptor_close(descriptor);
    if (error)
        text_free(content);
    return error;
}

static int open_to_write(const char *path, int *descriptor)
{
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC | UV_FS_O_NOFOLLOW;
    int error = descriptor_open(path, flags, descriptor);
    if (error != UV_ENOENT)
        return error;
    error = folder_make_parent(path);
    return error ? error : descriptor_open(path, flags, descriptor);
}

/* A network file system may not tell of a full disk until now. */
static int close_written(int descriptor, int error)
{
    int closing_error = descriptor_close(descriptor);
    return error ? error : closing_error;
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
    descriptor_close(source);
    return digest;
}

int file_replace(const char *path, const void *bytes, size_t size)
{
    struct arena arena = {0};
    const char *name = arena_format(&arena, ".rigmill-%ld.tmp", (long)uv_os_getpid());
    const char *temporary = path_join(&arena, path_parent(&arena, path), name);
    int error = file_write(temporary, bytes, size);
    if (!error)
        error = entry_replace(temporary, path);
    if (error)
        entry_remove_file(temporary);
    arena_free(&arena);
    return error;
}

static int make_one_folder(const char *path)
{
    struct request request = {0};
    int error =
        request_finish(&request, uv_fs_mkdir(NULL, &request.call, request_path(&request, path),
                                             ANYONE_MAY_ENTER, NULL));
    if (error && folder_exists(path)) /* Windows gives other errors than EEXIST for a drive */
        return 0;
    return error == UV_EEXIST ? UV_ENOTDIR : error;
}

int folder_make(const char *path)
{
    int error = make_one_folder(path);
    if (error != UV_ENOENT || !strchr(path, '/') || path_is_root(path))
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

void folder_remove(const char *path)
{
    if (entry_kind(path) != ENTRY_FOLDER) {
        entry_remove_file(path);
        return;
    }
    struct arena arena = {0};
    struct entries entries = entries_in(&arena, path);
    for (size_t i = 0; i < entries.count; i++)
        folder_remove(path_join(&arena, path, entries.items[i].name));
    arena_free(&arena);
    entry_remove_empty_folder(path);
}

bool folder_exists(const char *path)
{
    uv_stat_t status;
    return entry_status(path, &status) == 0 && entry_kind_of(&status) == ENTRY_FOLDER;
}

bool path_exists(const char *path)
{
    uv_stat_t status;
    return entry_status(path, &status) == 0;
}

const char *file_error(int error)
{
    switch (error) {
    case UV_ENOENT:
        return "there is no such file; check the name and its letter case";
    case UV_EISDIR:
        return "it is a folder, where a file is needed";
    case UV_ENOTDIR:
        return "a file stands where a folder is needed; move it away";
    case UV_ENODEV:
        return "it is not a regular file; name one that is";
    case UV_EFBIG:
        return "it is too large (the limit is 1 GiB, or what the system allows); split it";
    case UV_EACCES:
    case UV_EPERM:
        return "permission denied; check the owner and the mode";
    case UV_EBUSY:
        return "another program holds it open; close it there, and build again";
    case UV_ENOSPC:
#ifdef EDQUOT /* libuv passes it on, but has no name for it */
    case -EDQUOT:
#endif
        return "the disk is full; free some space";
    case UV_EROFS:
        return "the disk is read-only; choose another folder";
    case UV_ELOOP:
        return "its symbolic links form a loop; remove one of them";
    default:
        return uv_strerror(error);
    }
}
