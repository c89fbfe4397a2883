/* Turns requests into outcomes: from a trace where one holds, else in a worker. Steps and plans
 * queue in lanes of their own, so that a plan which waits for steps never keeps them from running.
 */
#pragma once

#include "cache/trace.h"
#include "schedule/pool.h"

enum lane_name {
    LANE_PLANS,
    LANE_STEPS,
    LANE_COUNT
};

/* The owner fills the first group, and frees `inputs` once the job has ended. */
struct job {
    struct arena *arena; /* owns the job and its outcome, and names its owner */
    rm_value request;
    enum lane_name lane;
    bool uncached;
    bool urgent;                                      /* it goes to the front of the queue */
    void (*heard)(struct job *job, rm_value message); /* MESSAGE_CALL and MESSAGE_WAIT */
    void (*ended)(struct job *job);

    rm_value outcome;
    struct hash key;
    struct inputs inputs;
    bool ran;
    const char *changed; /* the input for which its trace did not hold */

    struct scheduler *scheduler;
    struct worker *worker;
    struct worker_listener listener;
    struct job *next;
};

struct job_list {
    struct job *first, *last;
    size_t count;
};

struct lane {
    struct job_list queued, running;
    struct job_list held; /* each waits for a running job with the same key */
    size_t width;
};

/* All that the scheduler knows of the disk, of processes and of time. Its tests stand in here. */
struct surroundings {
    struct hash (*state_of)(struct inputs *seen, const char *name);
    struct trace_lookup (*find_trace)(struct traces *traces, struct arena *arena, struct hash key,
                                      struct inputs *inputs);
    struct worker *(*borrow)(struct worker_listener *listener, double timeout_seconds, int *error);
    void (*send)(struct worker *worker, rm_value message);
    void (*give_back)(struct worker *worker);
    void (*kill)(struct worker *worker);
};

struct scheduler {
    const struct surroundings *surroundings;
    struct lane lanes[LANE_COUNT];
    struct traces traces;
    struct hash identity;
    double timeout;
    size_t memory_limit;
    bool pumping;
};

/* `ended` may be called before this returns. */
void scheduler_add(struct scheduler *scheduler, struct job *job);

/* Drops every job of one arena, running or not, without calling back. */
void scheduler_cancel(struct scheduler *scheduler, const struct arena *arena);
