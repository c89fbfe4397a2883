/* The one door from C into Lua. Each job gets a state of its own, so nothing carries over. */
#pragma once

#include "values/value.h"

/* Hands a request to rigmill.jobs and gives the outcome, which the arena owns. */
rm_value state_run(struct arena *arena, rm_value request);
