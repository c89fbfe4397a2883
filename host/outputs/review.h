/* Goes over a build's outputs before any is written. */
#pragma once

#include "outputs/commit.h"

/* Drops each delivery that has a name which some disk would take for another. */
void review_names(struct commit *commit);

/* Puts every file that is due before the guard, and drops each delivery that could not be moved in
 * whole. */
void review_files(struct commit *commit);

/* For --check: an error for each file that a build would write or remove. */
void review_check(struct commit *commit);

/* Whether nothing makes a file any more, and it is rigmill's to clear away. It is examined. */
bool review_is_stale(struct commit *commit, struct output *output);
