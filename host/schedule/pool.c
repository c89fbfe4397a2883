#include "schedule/pool.h"

#include <stdlib.h>
#include <uv.h>

#include "disk/descriptors.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"
#include "system/system.h"
#include "values/codec.h"
#include "worker/program.h"

enum {
    READ_SIZE = 65536,
    HANDLE_COUNT = 3,
    MILLISECONDS = 1000
};

enum {
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    STANDARD_ERROR
};

struct worker {
    uv_process_t process;
    uv_pipe_t pipe;
    uv_timer_t clock;
    int open_handles;
    int note;                         /* a descriptor */
    struct worker_listener *listener; /* NULL while idle or dying */
    bool dying;
    uint64_t milliseconds_left;
    struct text received;
    struct worker *next;
};

struct sending {
    uv_write_t request;
    struct text bytes;
};

static struct worker *workers;
static size_t worker_memory;

void pool_open(size_t memory_limit)
{
    worker_memory = memory_limit;
}

void pool_kill(struct worker *worker)
{
    if (!worker->dying)
        system_kill_worker(&worker->process);
    worker->dying = true;
    pool_return(worker);
}

void pool_close(void)
{
    for (struct worker *worker = workers; worker; worker = worker->next)
        pool_kill(worker);
}

void pool_return(struct worker *worker)
{
    worker->listener = NULL;
    uv_timer_stop(&worker->clock);
}

static void lose(struct worker *worker, struct worker_loss loss)
{
    struct worker_listener *listener = worker->listener;
    pool_kill(worker);
    if (listener)
        listener->lost(listener, loss);
}

static void on_timeout(uv_timer_t *clock)
{
    lose(clock->data, (struct worker_loss){.timed_out = true});
}

static void deliver(struct worker *worker)
{
    struct text *received = &worker->received;
    size_t start = 0;
    for (message_size size; received->size - start >= sizeof size; start += sizeof size + size) {
        memcpy(&size, received->data + start, sizeof size);
        if (received->size - start - sizeof size < size)
            break;
        if (worker->listener)
            worker->listener->heard(worker->listener, received->data + start + sizeof size, size);
    }
    text_drop_front(received, start);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct worker *worker = pipe->data;
    *buffer = uv_buf_init(text_reserve(&worker->received, READ_SIZE), READ_SIZE);
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    struct worker *worker = pipe->data;
    if (count < 0) {
        uv_read_stop(pipe);
        return;
    }
    worker->received.size += (size_t)count;
    deliver(worker);
}

/* The exit can be noticed before the last words, which name the step that crashed. */
static void read_last_words(struct worker *worker)
{
    struct text *received = &worker->received;
    size_t count;
    while (
        (count = system_read_arrived(&worker->pipe, text_reserve(received, READ_SIZE), READ_SIZE)))
        received->size += count;
    deliver(worker);
}

static void on_close(uv_handle_t *handle)
{
    struct worker *worker = handle->data;
    if (--worker->open_handles > 0)
        return;
    if (worker->note >= 0)
        descriptor_close(worker->note);
    text_free(&worker->received);
    free(worker);
}

static void dispose(struct worker *worker)
{
    uv_close((uv_handle_t *)&worker->process, on_close);
    uv_close((uv_handle_t *)&worker->pipe, on_close);
    uv_close((uv_handle_t *)&worker->clock, on_close);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal)
{
    struct worker *worker = process->data;
    struct worker **link = &workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;

    read_last_words(worker);
    struct worker_loss loss = {.signal = signal, .status = (int)status};
    descriptor_read_start(worker->note, loss.entered, sizeof loss.entered - 1);
    lose(worker, loss);
    struct arena arena = {0};
    folder_remove(program_scratch_folder(&arena, process->pid));
    arena_free(&arena);
    dispose(worker);
}

/* What a plugin prints goes to standard error, since standard output may have to be JSON. */
static int spawn(struct worker *worker)
{
    struct arena arena = {0};
    const char *arguments[] = {places.program,
                               WORKER_FLAG,
                               places.project,
                               places.cache,
                               places.out,
                               arena_format(&arena, "%zu", worker_memory),
                               NULL};
    uv_stdio_container_t streams[] = {
        [STANDARD_INPUT] = {UV_IGNORE},
        [STANDARD_OUTPUT] = {UV_INHERIT_FD, .data.fd = STANDARD_ERROR},
        [STANDARD_ERROR] = {UV_INHERIT_FD, .data.fd = STANDARD_ERROR},
        [WORKER_DESCRIPTOR] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                               .data.stream = (uv_stream_t *)&worker->pipe},
        [NOTE_DESCRIPTOR] = {UV_INHERIT_FD, .data.fd = worker->note}};
    uv_process_options_t options = {.exit_cb = on_process_exit,
                                    .file = system_native_path(&arena, places.program),
                                    .args = (char **)arguments,
                                    .flags = SYSTEM_WORKER_FLAGS,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    int error = uv_spawn(uv_default_loop(), &worker->process, &options);
    arena_free(&arena);
    return error;
}

static struct worker *start_worker(int *error)
{
    struct worker *worker = memory_zeroed(1, sizeof *worker);
    uv_pipe_init(uv_default_loop(), &worker->pipe, 0);
    uv_timer_init(uv_default_loop(), &worker->clock);
    worker->process.data = worker->pipe.data = worker->clock.data = worker;
    worker->open_handles = HANDLE_COUNT;
    *error = system_unnamed_file(&worker->note);
    *error = *error ? *error : spawn(worker);
    if (*error) {
        dispose(worker);
        return NULL;
    }
    uv_read_start((uv_stream_t *)&worker->pipe, on_allocate, on_read);
    worker->next = workers;
    workers = worker;
    return worker;
}

struct worker *pool_borrow(struct worker_listener *listener, double timeout_seconds, int *error)
{
    struct worker *worker = workers;
    while (worker && (worker->listener || worker->dying))
        worker = worker->next;
    if (!worker)
        worker = start_worker(error);
    if (worker) {
        worker->listener = listener;
        worker->milliseconds_left = (uint64_t)(timeout_seconds * MILLISECONDS);
    }
    return worker;
}

static void on_sent(uv_write_t *request, int status)
{
    (void)status; /* a write fails because the worker died, and its exit tells of that */
    struct sending *sending = CONTAINER_OF(request, struct sending, request);
    text_free(&sending->bytes);
    free(sending);
}

void worker_send(struct worker *worker, rm_value message)
{
    struct sending *sending = memory_zeroed(1, sizeof *sending);
    codec_encode_message(&sending->bytes, message);
    uv_buf_t buffer = uv_buf_init(sending->bytes.data, (unsigned)sending->bytes.size);
    int error = uv_write(&sending->request, (uv_stream_t *)&worker->pipe, &buffer, 1, on_sent);
    if (error)
        on_sent(&sending->request, error);
    uv_update_time(uv_default_loop());
    uv_timer_start(&worker->clock, on_timeout, worker->milliseconds_left, 0);
}

void worker_pause(struct worker *worker)
{
    worker->milliseconds_left = uv_timer_get_due_in(&worker->clock);
    uv_timer_stop(&worker->clock);
}
