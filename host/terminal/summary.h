/* Tells how a build went, to people or as JSON. */
#pragma once

#include "schedule/build.h"

enum exit_status {
    STATUS_OK,
    STATUS_FAILED,
    STATUS_USAGE,
    STATUS_SIGNALLED = 128 /* plus the signal, as shells have it */
};

/* Shows the progress of `*build` until it has finished or is NULL. */
void summary_show_progress(struct build *const *build);

rm_value summary_json(struct build *build);

/* With --explain, prints the options, the decisions, and why each step ran. */
void summary_explain(const struct build *build);

/* Ends a line of standard output with the counts. */
void summary_print_counts(const struct build *build, uint64_t started);

/* Prints all there is to say of a finished build or command. `started` is a uv_hrtime. */
enum exit_status summary_print(struct build *build, uint64_t started);
