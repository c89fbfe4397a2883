#include "schedule/target.h"

#include "disk/places.h"
#include "schedule/failures.h"
#include "values/codec.h"
#include "worker/protocol.h"

struct call {
    struct job job;
    struct target *target;
    rm_value site;
    const char *reason; /* why it ran */
    bool ended;
    bool failed; /* itself, or a call that it needs */
    size_t blockers;
    struct call **dependents;
    size_t dependent_count;
    struct call *next_ended;
};

void target_stop(struct target *target)
{
    scheduler_cancel(target->scheduler, &target->work);
    inputs_free(&target->plan.inputs);
    history_free(&target->history);
    arena_free(&target->work);
}

static void append_all(struct arena *arena, rm_value list, rm_value items)
{
    for (size_t i = 0; i < rm_count(items); i++)
        value_push(arena, list, rm_item(items, i));
}

/* In the order of the calls, not of their ends, so that every build tells the same story. */
static rm_value gather(struct target *target, const char *key)
{
    rm_value list = value_table(&target->work);
    for (size_t i = 0; i < target->call_count; i++)
        append_all(&target->work, list, rm_get(target->calls[i]->job.outcome, key));
    return list;
}

static rm_value gather_failures(struct target *target)
{
    rm_value failures = value_table(&target->work);
    for (size_t i = 0; i <= target->call_count; i++) {
        const struct job *job = i < target->call_count ? &target->calls[i]->job : &target->plan;
        if (rm_get(job->outcome, "failure").type != RM_NIL)
            value_push(&target->work, failures, rm_get(job->outcome, "failure"));
    }
    return failures;
}

static rm_value gather_reasons(struct target *target)
{
    rm_value reasons = value_table(target->arena);
    for (size_t i = 0; i < target->call_count; i++) {
        const char *reason = target->calls[i]->reason;
        if (reason)
            value_push(target->arena, reasons, rm_string(arena_string(target->arena, reason)));
    }
    return reasons;
}

static void finish(struct target *target)
{
    struct arena *work = &target->work;
    struct job *plan = &target->plan;
    rm_value failures = gather_failures(target), log = gather(target, "log");
    rm_value findings = value_table(work);
    bool failed = rm_count(failures) > 0;
    append_all(work, findings, rm_get(plan->outcome, "findings"));
    failures_report(work, failures, findings);
    append_all(work, log, rm_get(plan->outcome, "log"));

    if (!plan->ran) {
        target->tally->cached += (size_t)rm_get(plan->outcome, "steps").number;
    } else if (!failed && !target->uncached) {
        value_set(work, plan->outcome, "log", log);
        value_set(work, plan->outcome, "steps", rm_number((double)target->call_count));
        trace_store(plan->key, &plan->inputs, plan->outcome);
    }
    history_save(&target->history, !failed);
    target->value = failed ? rm_nil() : codec_copy(target->arena, rm_get(plan->outcome, "value"));
    target->findings = codec_copy(target->arena, findings);
    target->decisions = codec_copy(target->arena, rm_get(plan->outcome, "decisions"));
    target->log = codec_copy(target->arena, log);
    target->reasons = gather_reasons(target);
    target->tally->ended += target->unfinished;
    target_stop(target);
    target->finished(target);
}

static void show_preview(const struct target *target, const struct call *call)
{
    if (!call->failed)
        (*target->preview)(rm_item(target->previewed, 2), rm_get(call->job.outcome, "value"));
}

static void answer_if_ready(struct target *target)
{
    rm_value awaited = target->awaited;
    const struct call *call =
        awaited.type == RM_NUMBER ? target->calls[(size_t)awaited.number - 1] : NULL;
    if (awaited.type == RM_NIL || (call ? !call->ended : target->unfinished > 0))
        return;

    struct arena *work = &target->work;
    rm_value reply = value_table(work);
    bool failed = call ? call->failed : rm_count(gather_failures(target)) > 0;
    value_set(work, reply, "failed", rm_boolean(failed));
    if (call && target->previewed.type != RM_NIL)
        show_preview(target, call);
    else if (call)
        value_set(work, reply, "value", rm_get(call->job.outcome, "value"));
    else
        value_set(work, reply, "findings", gather(target, "findings"));
    target->awaited = target->previewed = rm_nil();
    worker_send(target->plan.worker, reply);
}

static struct call *call_of(const struct target *target, rm_value future)
{
    bool known = future.number >= 1 && future.number <= (double)target->call_count;
    return known ? target->calls[(size_t)future.number - 1] : NULL;
}

static bool fill_in_result(rm_value *future, void *target)
{
    const struct call *source = call_of(target, *future);
    *future = source ? rm_get(source->job.outcome, "value") : rm_nil();
    return true;
}

static void start_call(struct call *call)
{
    value_walk(&call->job.request, VALUE_FUTURE, fill_in_result, call->target);
    scheduler_add(call->target->scheduler, &call->job);
}

/* Ends a call, starts those that waited only for it, and ends those that now never can. */
static void end_call(struct call *first)
{
    struct target *target = first->target;
    for (struct call *call = first, *last = first; call; call = call->next_ended) {
        call->ended = true;
        target->unfinished--;
        target->tally->ended++;
        for (size_t i = 0; i < call->dependent_count; i++) {
            struct call *dependent = call->dependents[i];
            dependent->failed |= call->failed;
            if (--dependent->blockers > 0)
                continue;
            if (dependent->failed)
                last = last->next_ended = dependent;
            else
                start_call(dependent);
        }
    }
    answer_if_ready(target);
}

static void on_call_ended(struct job *job)
{
    struct call *call = CONTAINER_OF(job, struct call, job);
    struct target *target = call->target;
    rm_value failure = rm_get(job->outcome, "failure");
    call->failed = failure.type != RM_NIL;
    if (call->failed)
        failure_locate(job, failure, call->site);
    else if (job->ran)
        trace_store(job->key, &job->inputs, job->outcome);

    const char *reason = history_note(&target->history, job, &target->work);
    call->reason = job->ran ? reason : NULL;
    *(job->ran ? &target->tally->ran : &target->tally->cached) += 1;
    inputs_merge(&target->plan.inputs, &job->inputs);
    inputs_free(&job->inputs);

    /* An endless loop would cost the whole timeout again for every other frame. */
    if (value_is(rm_get(failure, "code"), TIMEOUT_CODE))
        finish(target);
    else
        end_call(call);
}

static bool wait_for_source(rm_value *future, void *context)
{
    struct call *call = context;
    struct call *source = call_of(call->target, *future);
    if (source && source->ended) {
        call->failed |= source->failed;
    } else if (source) {
        source->dependents = arena_grow(&call->target->work, source->dependents,
                                        source->dependent_count, sizeof(struct call *));
        source->dependents[source->dependent_count++] = call;
        call->blockers++;
        call->job.urgent = true; /* or a chain of steps would run last, and alone */
    }
    return true;
}

static struct call *make_call(struct target *target, rm_value message)
{
    struct arena *work = &target->work;
    rm_value request = value_table(work);
    value_set(work, request, "kind", rm_string("step"));
    value_set(work, request, "step", rm_item(message, 1));
    value_set(work, request, "arguments", rm_item(message, 2));
    struct call *call = arena_alloc(work, 1, sizeof *call);
    call->job = (struct job){work, request, LANE_STEPS, .ended = on_call_ended};
    call->target = target;
    call->site = rm_item(message, 3);
    return call;
}

static void add_call(struct target *target, struct call *call)
{
    if (target->call_count == 0) {
        struct hash project = hash_of_string(places.project);
        history_open(&target->history, hash_join(project, hash_of_string(target->name)));
    }
    value_walk(&call->job.request, VALUE_FUTURE, wait_for_source, call);
    target->calls =
        arena_grow(&target->work, target->calls, target->call_count, sizeof(struct call *));
    target->calls[target->call_count++] = call;
    target->unfinished++;
    target->tally->called++;
    if (call->blockers == 0 && call->failed)
        end_call(call);
    else if (call->blockers == 0)
        start_call(call);
}

static void on_plan_heard(struct job *plan, rm_value message)
{
    struct target *target = CONTAINER_OF(plan, struct target, plan);
    if (rm_item(message, 0).number == MESSAGE_CALL) {
        add_call(target, make_call(target, message));
        return;
    }
    bool is_preview = rm_item(message, 0).number == MESSAGE_PREVIEW;
    if (is_preview && !*target->preview) {
        worker_pause(plan->worker); /* sending starts its clock again */
        worker_send(plan->worker, value_table(&target->work));
        return;
    }
    target->previewed = is_preview ? message : rm_nil();
    rm_value future = rm_item(message, 1);
    target->awaited =
        future.type == RM_NUMBER && call_of(target, future) ? future : rm_boolean(true);
    worker_pause(plan->worker);
    answer_if_ready(target);
}

static void on_plan_ended(struct job *plan)
{
    finish(CONTAINER_OF(plan, struct target, plan));
}

void target_start(struct target *target)
{
    target->plan = (struct job){.arena = &target->work,
                                .request = target->request,
                                .lane = LANE_PLANS,
                                .uncached = target->uncached,
                                .heard = on_plan_heard,
                                .ended = on_plan_ended};
    scheduler_add(target->scheduler, &target->plan);
}
