/* The names of clips, layers, bones and the like, which packs and exports hold as UTF-8. */
#pragma once

#include <rigmill_plugin.h>

/* Gives the name back, or fails the step if it is not UTF-8. No other encoding is guessed at. */
const char *name_checked(rm_call *call, const char *name);
