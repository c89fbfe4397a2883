/* The scheduler, in surroundings that are made up: no disk, no process and no clock. */
#include "schedule/scheduler.h"

#include <uv.h>

#include "support/unit.h"
#include "values/codec.h"

enum {
    MOST = 8,
    LONG_CHAIN = 200000
};

struct worker {
    struct worker_listener *listener;
    rm_value request;
    bool killed, returned;
};

static struct world {
    struct arena arena;
    struct inputs seen;
    struct scheduler scheduler;
    struct worker workers[MOST];
    struct hash traces[MOST], file_state;
    size_t worker_count, trace_count, ended_count;
    int borrow_error;
} world;

static struct hash state_of(struct inputs *seen, const char *name)
{
    (void)seen, (void)name;
    return world.file_state;
}

static struct trace_lookup find_trace(struct traces *traces, struct arena *arena, struct hash key,
                                      struct inputs *inputs)
{
    (void)traces, (void)arena, (void)inputs;
    for (size_t i = 0; i < world.trace_count; i++) {
        if (hash_equal(world.traces[i], key))
            return (struct trace_lookup){true, rm_string("cached")};
    }
    return (struct trace_lookup){0};
}

static struct worker *borrow(struct worker_listener *listener, double timeout_seconds, int *error)
{
    (void)timeout_seconds;
    *error = world.borrow_error;
    if (*error)
        return NULL;
    world.workers[world.worker_count] = (struct worker){listener};
    return &world.workers[world.worker_count++];
}

static void send_request(struct worker *worker, rm_value message)
{
    worker->request = message;
}

static void give_back(struct worker *worker)
{
    worker->returned = true;
}

static void kill_worker(struct worker *worker)
{
    worker->killed = true;
}

/* As a target does, it stores the trace of a job that succeeded. */
static void on_ended(struct job *job)
{
    world.ended_count++;
    if (job->ran && rm_get(job->outcome, "failure").type == RM_NIL)
        world.traces[world.trace_count++] = job->key;
    inputs_free(&job->inputs);
}

static int begin(void **state)
{
    (void)state;
    static const struct surroundings made_up = {state_of,     find_trace, borrow,
                                                send_request, give_back,  kill_worker};
    world = (struct world){0};
    world.scheduler = (struct scheduler){
        &made_up, {[LANE_PLANS].width = 1, [LANE_STEPS].width = 2}, .traces.seen = &world.seen};
    return 0;
}

static int end(void **state)
{
    (void)state;
    scheduler_cancel(&world.scheduler, &world.arena);
    inputs_free(&world.seen);
    arena_free(&world.arena);
    return 0;
}

static struct job *new_job(rm_value argument)
{
    struct job *job = arena_alloc(&world.arena, 1, sizeof *job);
    *job = (struct job){&world.arena, VALUE_LIST(&world.arena, argument), LANE_STEPS,
                        .ended = on_ended};
    return job;
}

static struct job *add(struct job *job)
{
    scheduler_add(&world.scheduler, job);
    return job;
}

static struct job *add_step(const char *name)
{
    return add(new_job(rm_string(name)));
}

static void tell(size_t worker, rm_value message)
{
    struct text bytes = {0};
    codec_encode_message(&bytes, message);
    struct worker_listener *listener = world.workers[worker].listener;
    listener->heard(listener, bytes.data + sizeof(message_size), bytes.size - sizeof(message_size));
    text_free(&bytes);
}

static void finish(size_t worker)
{
    tell(worker, VALUE_LIST(&world.arena, rm_number(MESSAGE_DONE), value_table(&world.arena)));
}

static const char *given_to(size_t worker)
{
    return rm_item(world.workers[worker].request, 0).string;
}

static const char *failure_of(const struct job *job)
{
    return value_text(rm_get(rm_get(job->outcome, "failure"), "code"), "");
}

static void jobs_run_in_order_and_no_more_at_once_than_the_width(void **state)
{
    (void)state;
    add_step("a"), add_step("b"), add_step("c"), add_step("d");
    assert_int_equal(world.worker_count, 2);
    finish(1);
    assert_true(world.workers[1].returned);
    assert_int_equal(world.worker_count, 3);
    assert_string_equal(given_to(2), "c");
}

static void an_urgent_job_goes_first(void **state)
{
    (void)state;
    add_step("a"), add_step("b"), add_step("c");
    struct job *urgent = new_job(rm_string("urgent"));
    urgent->urgent = true;
    add(urgent);
    finish(0);
    assert_string_equal(given_to(2), "urgent");
}

static void plans_take_no_place_from_steps(void **state)
{
    (void)state;
    struct job *plan = new_job(rm_string("plan"));
    plan->lane = LANE_PLANS;
    add(plan), add_step("a"), add_step("b");
    assert_int_equal(world.worker_count, 3);
}

static void a_twin_waits_for_the_trace_of_the_job_that_runs(void **state)
{
    (void)state;
    add_step("a");
    struct job *twin = add_step("a");
    assert_int_equal(world.ended_count, 0);
    finish(0);
    assert_int_equal(world.worker_count, 1);
    assert_false(twin->ran);
    assert_string_equal(twin->outcome.string, "cached");
}

static void a_twin_runs_itself_if_the_other_is_lost(void **state)
{
    (void)state;
    struct job *first = add_step("a"), *twin = add_step("a");
    first->listener.lost(&first->listener, (struct worker_loss){.timed_out = true});
    assert_string_equal(failure_of(first), "timeout");
    assert_true(twin->ran);
}

static void the_content_of_a_file_is_part_of_the_key(void **state)
{
    (void)state;
    rm_value file = value_as(rm_string("a.png"), RM_FILE);
    add(new_job(file));
    finish(0);
    assert_false(add(new_job(file))->ran);
    world.file_state = hash_of_string("edited");
    assert_true(add(new_job(file))->ran);
}

static void an_uncached_job_runs_though_it_has_a_trace(void **state)
{
    (void)state;
    add_step("a");
    finish(0);
    struct job *again = new_job(rm_string("a"));
    again->uncached = true;
    assert_true(add(again)->ran);
}

static void nonsense_from_a_worker_ends_it_and_fails_its_job(void **state)
{
    (void)state;
    struct job *job = add_step("a");
    tell(0, rm_number(1));
    assert_true(world.workers[0].killed);
    assert_string_equal(failure_of(job), "crash");
}

static void a_job_fails_if_no_worker_can_be_started(void **state)
{
    (void)state;
    world.borrow_error = UV_EAGAIN;
    assert_string_equal(failure_of(add_step("a")), "system");
    assert_int_equal(world.scheduler.lanes[LANE_STEPS].running.count, 0);
}

static void cancelling_drops_the_jobs_of_one_owner_in_silence(void **state)
{
    (void)state;
    struct arena other = {0};
    struct job *running = new_job(rm_string("a")), *queued = new_job(rm_string("c"));
    running->arena = queued->arena = &other;
    add(running), add_step("b"), add(queued);
    scheduler_cancel(&world.scheduler, &other);
    assert_true(world.workers[0].killed);
    assert_false(world.workers[1].killed);
    finish(1);
    assert_int_equal(world.worker_count, 2);
    assert_int_equal(world.ended_count, 1);
}

static void add_again(struct job *job)
{
    if (++world.ended_count < LONG_CHAIN)
        add(job);
}

static void a_long_chain_of_hits_does_not_deepen_the_stack(void **state)
{
    (void)state;
    add_step("a");
    finish(0);
    struct job *link = new_job(rm_string("a"));
    link->ended = add_again;
    add(link);
    assert_int_equal(world.ended_count, LONG_CHAIN);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(jobs_run_in_order_and_no_more_at_once_than_the_width),
        TEST(an_urgent_job_goes_first),
        TEST(plans_take_no_place_from_steps),
        TEST(a_twin_waits_for_the_trace_of_the_job_that_runs),
        TEST(a_twin_runs_itself_if_the_other_is_lost),
        TEST(the_content_of_a_file_is_part_of_the_key),
        TEST(an_uncached_job_runs_though_it_has_a_trace),
        TEST(nonsense_from_a_worker_ends_it_and_fails_its_job),
        TEST(a_job_fails_if_no_worker_can_be_started),
        TEST(cancelling_drops_the_jobs_of_one_owner_in_silence),
        TEST(a_long_chain_of_hits_does_not_deepen_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
