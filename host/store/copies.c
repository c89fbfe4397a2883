#include "store/copies.h"

#include <stdatomic.h>
#include <uv.h>

#include "store/store.h"

#define BYTES_WORTH_A_THREAD MEBIBYTE

enum {
    MOST_THREADS = 8
};

struct work {
    struct copy *copies;
    size_t count;
    atomic_size_t next;
};

static void copy_until_done(void *context)
{
    struct work *work = context;
    for (size_t i; (i = work->next++) < work->count;) {
        struct copy *copy = &work->copies[i];
        if (copy->path)
            copy->error = store_copy_object(copy->object, copy->path);
    }
}

void copies_make(struct copy *copies, size_t count, size_t most_threads)
{
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += copies[i].size;

    struct work work = {copies, count, 0};
    uv_thread_t others[MOST_THREADS];
    size_t running = 1; /* this one */
    while (running < most_threads && running < MOST_THREADS &&
           running * BYTES_WORTH_A_THREAD < bytes &&
           uv_thread_create(&others[running], copy_until_done, &work) == 0)
        running++;
    copy_until_done(&work);
    while (--running > 0)
        uv_thread_join(&others[running]);
}
