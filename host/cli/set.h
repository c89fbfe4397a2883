/* `rigmill set`. */
#pragma once

#include "schedule/settings.h"

/* Gives the exit status. */
int set_run(const struct settings *settings);
