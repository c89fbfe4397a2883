#include "cli/worker.h"

#include <stdio.h>
#include <stdlib.h>

#include "disk/files.h"
#include "disk/places.h"
#include "lua/state.h"
#include "system/system.h"
#include "values/buffer.h"
#include "worker/call.h"
#include "worker/link.h"
#include "worker/tracked.h"

rm_value worker_run(struct arena *arena, rm_value request)
{
    rm_value step = rm_get(request, "step");
    rm_value plain_step = step.type == RM_STEP ? value_as(step, RM_TABLE) : rm_nil();
    const char *plugin = value_text(rm_get(plain_step, "plugin"), NULL);
    if (!plugin)
        return state_run(arena, request);
    const char *name = value_text(rm_get(plain_step, "name"), "");
    return call_step(arena, plugin, name, rm_get(request, "arguments"));
}

static void serve_one_job(void)
{
    struct arena arena = {0};
    rm_value outcome = worker_run(&arena, link_receive(&arena));
    const char *problem = buffers_store(&arena, outcome);
    if (problem) {
        outcome = value_table(&arena);
        value_set(&arena, outcome, "failure", value_error(&arena, DISK_CODE, problem));
    }
    fflush(stdout);
    link_note("");
    link_send(VALUE_LIST(&arena, rm_number(MESSAGE_DONE), outcome));
    tracked_reset();
    arena_free(&arena);
}

void worker_main(char **arguments)
{
    places_set(arguments[0], arguments[1], arguments[2]);
    system_prepare_worker(strtoull(arguments[3], NULL, 10));
    link_open();
    for (;;)
        serve_one_job();
}
