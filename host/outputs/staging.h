/* Changed files are first written to a hidden folder among the outputs, and then renamed into
 * place. So each file is always old or new, and whole. Whatever fails refuses its delivery. */
#pragma once

#include "outputs/commit.h"

/* Stages the files that are due, removes the stale ones, moves the new ones in, and writes the
 * list. The guard must have agreed. Gives 0 or a libuv error. */
int staging_run(struct commit *commit);
