/* Writes what a command made, at its end. A build's files bring the output folder up to date, a
 * target at a time; a target that failed keeps its last good ones. */
#pragma once

#include "schedule/build.h"

/* Fills the build's `outputs` and `written`, and writes the depfile. What goes wrong becomes a
 * finding. */
extern const struct destination output_folder;
