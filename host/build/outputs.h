/* Brings the output folder up to date at the end of a build. New files are staged and then renamed
 * into place, a target at a time; a target that failed keeps its last good ones. */
#pragma once

#include "build/build.h"

/* Fills the build's `outputs` and `written`. What goes wrong becomes a finding of the target. */
void outputs_commit(struct build *build);
