/* Changed files are first written to a hidden folder among the outputs, and then renamed into
 * place. So each file is always old or new, and whole. Whatever fails refuses its delivery. */
#pragma once

#include "outputs/commit.h"

void staging_fill(struct commit *commit, struct delivery *delivery);
void staging_install(struct commit *commit, struct delivery *delivery);

/* Removes the folder, with whatever a refused delivery or a killed build has left there. */
void staging_clear(struct commit *commit);
