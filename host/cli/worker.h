/* The worker process, in which all user code and plugin code runs, one job at a time. */
#pragma once

#include "values/value.h"

/* `arguments` are those after WORKER_FLAG. Serves the host until it goes away. */
_Noreturn void worker_main(char **arguments);

/* Runs a request in this process and gives its outcome, which the arena owns. */
rm_value worker_run(struct arena *arena, rm_value request);
