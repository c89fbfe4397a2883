/* Keeps the store within its bound. A tally spares most builds the walk over it: a file that has
 * one byte for each disk block. Every writer appends to it before it writes, so what a killed
 * process leaves behind is counted too. */
#pragma once

#include <stddef.h>

/* In the store, and followed by a process id: where a worker's outside program writes. */
#define SCRATCH_PREFIX "scratch-"

/* Counts an entry of `size` bytes. Gives a descriptor that holds off walks, which the caller closes
 * once the entry is written; or less than 0 if there is no tally yet. */
int trim_count_entry(size_t size);

/* Past `limit` bytes, deletes what was used longest ago. */
void trim_store(size_t limit);
