/* Puts failures into words. A failure is a finding that may also hold `step`, the step's name;
 * `input`, the file that it was working on; and `site`, the line of Lua that called it. */
#pragma once

#include "schedule/scheduler.h"

#define TIMEOUT_CODE "timeout"

/* "plugin.step" or a Lua step's name; NULL for a plan. */
const char *job_step_name(const struct job *job, struct arena *arena);

rm_value failure_outcome(struct arena *arena, rm_value failure);
rm_value failure_of_loss(const struct job *job, struct worker_loss loss);

/* Adds to a step's failure what only the host knows. `site` holds `file` and `line`, or is nil. */
void failure_locate(const struct job *job, rm_value failure, rm_value site);

/* Appends one finding for each distinct cause, so that a fault in a step is not told per frame. */
void failures_report(struct arena *arena, rm_value failures, rm_value findings);
