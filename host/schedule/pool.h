/* The worker processes. A worker is lent for one job and then waits, warm, for the next. */
#pragma once

#include "values/value.h"
#include "worker/protocol.h"

struct worker;

struct worker_loss {
    bool timed_out;
    int signal, status;      /* how it ended by itself */
    char entered[NOTE_SIZE]; /* the plugin step that it was in, or "" */
};

/* After `lost`, the worker is gone. Either callback may return or kill any worker. */
struct worker_listener {
    void (*heard)(struct worker_listener *listener, const void *message, size_t size);
    void (*lost)(struct worker_listener *listener, struct worker_loss loss);
};

void pool_open(size_t memory_limit);

/* Kills every worker. The loop must run on until they have gone. */
void pool_close(void);

/* NULL, with a libuv error, if no process can be started. */
struct worker *pool_borrow(struct worker_listener *listener, double timeout_seconds, int *error);
void pool_return(struct worker *worker);
void pool_kill(struct worker *worker);

/* A worker's clock runs from each message that it is sent until it is paused. */
void worker_send(struct worker *worker, rm_value message);
void worker_pause(struct worker *worker);
