#include "disk/descriptors.h"

#include "disk/entries.h"
#include "system/storage.h"

enum {
    ANYONE_MAY_WRITE = 0666, /* less the user's mask */
    MOST_AT_ONCE = 1 << 30,  /* libuv counts in an int */
    HERE = -1,               /* as an offset */
    MOST_ATTEMPTS = 50,
    PAUSE_MILLISECONDS = 20
};

const char *request_path(struct request *request, const char *path)
{
    return system_native_path(&request->arena, path);
}

int request_finish(struct request *request, int result)
{
    uv_fs_req_cleanup(&request->call);
    arena_free(&request->arena);
    return result < 0 ? result : 0;
}

bool request_is_worth_repeating(int error, int *attempts)
{
    if (error != UV_EBUSY || ++*attempts > MOST_ATTEMPTS)
        return false;
    uv_sleep(PAUSE_MILLISECONDS);
    return true;
}

int descriptor_open(const char *path, int flags, uv_file *descriptor)
{
    /* Windows has no flag for this. Nothing that rigmill writes is meant to be a link. */
    if (!UV_FS_O_NOFOLLOW && (flags & (UV_FS_O_WRONLY | UV_FS_O_RDWR)) &&
        entry_kind(path) == ENTRY_LINK)
        return *descriptor = UV_ELOOP;
    int error, attempts = 0;
    do {
        struct request request = {0};
        const char *native = request_path(&request, path);
        *descriptor = uv_fs_open(NULL, &request.call, native, flags, ANYONE_MAY_WRITE, NULL);
        error = request_finish(&request, *descriptor);
    } while (request_is_worth_repeating(error, &attempts));
    return error;
}

int descriptor_close(uv_file descriptor)
{
    struct request request = {0};
    return request_finish(&request, uv_fs_close(NULL, &request.call, descriptor, NULL));
}

int descriptor_status(uv_file descriptor, uv_stat_t *status)
{
    struct request request = {0};
    int result = uv_fs_fstat(NULL, &request.call, descriptor, NULL);
    *status = request.call.statbuf;
    return request_finish(&request, result);
}

int descriptor_truncate(uv_file descriptor, size_t size)
{
    struct request request = {0};
    int result = uv_fs_ftruncate(NULL, &request.call, descriptor, (int64_t)size, NULL);
    return request_finish(&request, result);
}

typedef int transfer_function(uv_loop_t *, uv_fs_t *, uv_file, const uv_buf_t[], unsigned, int64_t,
                              uv_fs_cb);

/* Gives the count of bytes, or an error. */
static int transfer(transfer_function *move, uv_file descriptor, const void *bytes, size_t size,
                    int64_t offset)
{
    uv_buf_t buffer = uv_buf_init((char *)bytes, size < MOST_AT_ONCE ? size : MOST_AT_ONCE);
    int result;
    do {
        struct request request = {0};
        result = move(NULL, &request.call, descriptor, &buffer, 1, offset, NULL);
        request_finish(&request, 0);
    } while (result == UV_EINTR);
    return result;
}

int descriptor_read(uv_file descriptor, void *bytes, size_t size, size_t *count)
{
    for (size_t done = 0; done < size;) {
        int result = transfer(uv_fs_read, descriptor, (char *)bytes + done, size - done, HERE);
        if (result <= 0)
            return result;
        done += (size_t)result;
        *count += (size_t)result;
    }
    return 0;
}

int descriptor_write(uv_file descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        int result = transfer(uv_fs_write, descriptor, rest, size - done, HERE);
        if (result < 0)
            return result;
        done += (size_t)result;
    }
    return 0;
}

int descriptor_read_start(uv_file descriptor, void *bytes, size_t size)
{
    int result = transfer(uv_fs_read, descriptor, bytes, size, 0);
    return result < 0 ? result : 0;
}

int descriptor_write_start(uv_file descriptor, const void *bytes, size_t size)
{
    int result = transfer(uv_fs_write, descriptor, bytes, size, 0);
    return result < 0 ? result : 0;
}
