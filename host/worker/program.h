/* Runs an outside program for a step, in the project's folder, and waits for it. */
#pragma once

#include <uv.h>

#include "values/value.h"

/* The folder in which the programs of a process leave their files. */
char *program_scratch_folder(struct arena *arena, uv_pid_t process);

/* `request` lists the program and its arguments, and in `environment` all of its variables, as
 * NAME=VALUE. In both, "{out}" stands for an empty folder. It may hold `stdin`, and `outputs`, the
 * names of files to fetch from that folder. The result holds `problem`, or `status`, `stdout`,
 * `stderr` and `files`. */
rm_value program_run(struct arena *arena, rm_value request);
