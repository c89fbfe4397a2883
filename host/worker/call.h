/* Calls one step of a plugin, and is the host that the plugin sees. */
#pragma once

#include "values/value.h"

/* Gives an outcome (see protocol.h). The arena owns it, and all that the step allocated. */
rm_value call_step(struct arena *arena, const char *plugin, const char *step, rm_value arguments);
