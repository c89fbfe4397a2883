/* Watch mode: the same build, again whenever one of its inputs changes, with warm workers. */
#pragma once

#include "schedule/settings.h"

/* Runs until interrupted, and gives the exit status. */
int watch_run(const struct settings *settings);
