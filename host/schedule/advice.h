/* A plan's results are cached and go into the report, so they cannot depend on how the project was
 * named: the `rigmill set` commands in them are for the project's own folder. */
#pragma once

#include "values/value.h"

/* Makes the commands in a finding or a decision fit to run where `project` was typed. */
void advice_aim(struct arena *arena, rm_value finding, const char *project);
