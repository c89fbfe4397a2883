#include "schedule/scheduler.h"

#include <uv.h>

#include "schedule/failures.h"
#include "values/codec.h"
#include "worker/protocol.h"

enum {
    SHORT_MESSAGE_SIZE = 1024
};

static void list_append(struct job_list *list, struct job *job)
{
    job->next = NULL;
    *(list->last ? &list->last->next : &list->first) = job;
    list->last = job;
    list->count++;
}

static void list_prepend(struct job_list *list, struct job *job)
{
    job->next = list->first;
    list->first = job;
    list->last = list->last ? list->last : job;
    list->count++;
}

static void list_remove(struct job_list *list, struct job *job)
{
    struct job *before = NULL;
    for (struct job *other = list->first; other != job; other = other->next)
        before = other;
    *(before ? &before->next : &list->first) = job->next;
    if (list->last == job)
        list->last = before;
    list->count--;
}

static void release_held(struct lane *lane)
{
    for (struct job *job; (job = lane->held.first);) {
        list_remove(&lane->held, job);
        list_append(&lane->queued, job);
    }
}

static void pump(struct scheduler *scheduler);

/* The job's owner may free it in `ended`. */
static void end_running(struct job *job, rm_value outcome)
{
    struct scheduler *scheduler = job->scheduler;
    struct lane *lane = &scheduler->lanes[job->lane];
    list_remove(&lane->running, job);
    release_held(lane);
    job->worker = NULL;
    job->outcome = outcome;
    bool pumping = scheduler->pumping;
    scheduler->pumping = true; /* the owner first stores the trace that held jobs wait for */
    job->ended(job);
    scheduler->pumping = pumping;
    pump(scheduler);
}

static void on_lost(struct worker_listener *listener, struct worker_loss loss)
{
    struct job *job = CONTAINER_OF(listener, struct job, listener);
    end_running(job, failure_outcome(job->arena, failure_of_loss(job, loss)));
}

static void note_input(struct job *job, rm_value message)
{
    const char *name = rm_item(message, 1).string;
    struct hash state = hash_load(rm_item(message, 2).string);
    inputs_add(&job->inputs, name, state);
    inputs_add(job->scheduler->traces.seen, name, state);
}

/* Most short messages tell of inputs, and are not worth keeping for as long as the job's arena.
 * A long one is a call or a result, and is not worth decoding twice. */
static void on_heard(struct worker_listener *listener, const void *bytes, size_t size)
{
    struct job *job = CONTAINER_OF(listener, struct job, listener);
    struct arena brief = {0};
    bool is_long = size > SHORT_MESSAGE_SIZE;
    rm_value message;
    if (!codec_decode(is_long ? job->arena : &brief, bytes, size, &message) ||
        rm_count(message) < 2) {
        job->scheduler->surroundings->kill(job->worker);
        on_lost(listener, (struct worker_loss){0});
    } else if (rm_item(message, 0).number == MESSAGE_INPUT) {
        note_input(job, message);
    } else if (rm_item(message, 0).number == MESSAGE_DONE) {
        job->scheduler->surroundings->give_back(job->worker);
        rm_value outcome = rm_item(message, 1);
        end_running(job, is_long ? outcome : codec_copy(job->arena, outcome));
    } else {
        job->heard(job, is_long ? message : codec_copy(job->arena, message));
    }
    arena_free(&brief);
}

static void run(struct scheduler *scheduler, struct job *job)
{
    int error = 0;
    job->ran = true;
    job->listener = (struct worker_listener){on_heard, on_lost};
    job->worker = scheduler->surroundings->borrow(&job->listener, scheduler->timeout, &error);
    list_append(&scheduler->lanes[job->lane].running, job);
    if (job->worker) {
        scheduler->surroundings->send(job->worker, job->request);
        return;
    }
    const char *message = arena_format(job->arena, "no worker process can be started: %s; try -j 1",
                                       uv_strerror(error));
    end_running(job, failure_outcome(job->arena, value_error(job->arena, "system", message)));
}

static bool add_file_to_key(rm_value *file, void *context)
{
    struct job *job = context;
    struct arena arena = {0};
    const char *name = input_name(&arena, INPUT_FILE, file->string);
    struct hash state = job->scheduler->surroundings->state_of(job->scheduler->traces.seen, name);
    inputs_add(&job->inputs, name, state);
    job->key = hash_join(job->key, state);
    arena_free(&arena);
    return true;
}

static bool has_running_twin(const struct lane *lane, const struct job *job)
{
    for (const struct job *other = lane->running.first; other; other = other->next) {
        if (hash_equal(other->key, job->key))
            return true;
    }
    return false;
}

static void dispatch(struct scheduler *scheduler, struct lane *lane, struct job *job)
{
    job->key = hash_join(scheduler->identity, codec_hash(job->request));
    value_walk(&job->request, RM_FILE, add_file_to_key, job);
    if (has_running_twin(lane, job)) {
        list_append(&lane->held, job);
        return;
    }
    struct trace_lookup found = {0};
    if (!job->uncached)
        found = scheduler->surroundings->find_trace(&scheduler->traces, job->arena, job->key,
                                                    &job->inputs);
    job->changed = found.changed;
    job->outcome = found.outcome;
    if (found.hit)
        job->ended(job);
    else
        run(scheduler, job);
}

static struct lane *lane_with_work(struct scheduler *scheduler)
{
    for (struct lane *lane = scheduler->lanes; lane < scheduler->lanes + LANE_COUNT; lane++) {
        if (lane->queued.first && lane->running.count < lane->width)
            return lane;
    }
    return NULL;
}

/* Callbacks add jobs, and a long chain of hits must not become a deep stack. */
static void pump(struct scheduler *scheduler)
{
    if (scheduler->pumping)
        return;
    scheduler->pumping = true;
    for (struct lane *lane; (lane = lane_with_work(scheduler));) {
        struct job *job = lane->queued.first;
        list_remove(&lane->queued, job);
        dispatch(scheduler, lane, job);
    }
    scheduler->pumping = false;
}

void scheduler_add(struct scheduler *scheduler, struct job *job)
{
    job->scheduler = scheduler;
    struct job_list *queue = &scheduler->lanes[job->lane].queued;
    if (job->urgent)
        list_prepend(queue, job);
    else
        list_append(queue, job);
    pump(scheduler);
}

static void cancel_in(struct job_list *list, const struct arena *arena)
{
    struct job *job = list->first;
    *list = (struct job_list){0};
    for (struct job *next; job; job = next) {
        next = job->next;
        if (job->arena != arena) {
            list_append(list, job);
            continue;
        }
        if (job->worker)
            job->scheduler->surroundings->kill(job->worker);
        inputs_free(&job->inputs);
    }
}

void scheduler_cancel(struct scheduler *scheduler, const struct arena *arena)
{
    for (struct lane *lane = scheduler->lanes; lane < scheduler->lanes + LANE_COUNT; lane++) {
        release_held(lane);
        cancel_in(&lane->queued, arena);
        cancel_in(&lane->running, arena);
    }
}
