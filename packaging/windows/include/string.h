/* musl's sources give these. */
#pragma once

#include_next <string.h>

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *strsep(char **rest, const char *separators);
