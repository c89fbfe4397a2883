/* Reads the command line. Options that all commands share are taken here; the rest of the words
 * are left for the command. */
#pragma once

#include "schedule/settings.h"

/* Gives NULL, or what is wrong with the usage. The arena owns the settings' lists and paths. */
const char *arguments_parse(struct arena *arena, char **arguments, struct settings *settings);
