/* One run of a plan, with the graph of the steps that it calls. A plan's trace holds the inputs of
 * all of those steps, so a target that is unchanged is neither planned nor walked. */
#pragma once

#include "schedule/explain.h"

struct tally {
    size_t called, ended, ran, cached;
};

/* Is shown a result before its build has ended, with what the plan said of it. Both are borrowed.
 */
typedef void preview_function(rm_value subject, rm_value value);

/* The owner fills the first group. */
struct target {
    const char *name;
    struct arena *arena; /* owns the request, and is given the results */
    rm_value request;
    bool uncached;
    struct scheduler *scheduler;
    struct tally *tally;
    void (*finished)(struct target *target);
    void *owner;
    preview_function *const *preview; /* the owner's, which is NULL if nobody looks on */

    rm_value value; /* what the plan returned; nil if it or a step failed */
    rm_value findings, decisions, log, reasons;

    struct arena work; /* owns the graph, until the target has finished */
    struct job plan;
    struct call **calls;
    size_t call_count, unfinished;
    rm_value awaited;   /* a future's number, true for all, or nil */
    rm_value previewed; /* the message, if that is why the plan waits */
    struct history history;
};

/* `finished` may be called before this returns. */
void target_start(struct target *target);

/* Stops whatever still runs. The results stay. */
void target_stop(struct target *target);
