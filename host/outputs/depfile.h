/* Tells Make and Ninja what a build read, so that they know when to run it again. */
#pragma once

#include "schedule/build.h"

/* Gives 0 or an errno. */
int depfile_write(const struct build *build, const char *path);
