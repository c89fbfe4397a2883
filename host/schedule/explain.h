/* Says why a step ran. Each build of a target leaves a history: a set of hashes, one for each fact
 * about each call (its code, each file, each argument). The reason is a fact that the last
 * history lacks. */
#pragma once

#include "base/text.h"
#include "schedule/scheduler.h"

struct history {
    struct hash key;
    struct text before, now; /* runs of hashes; `before` is sorted */
};

void history_open(struct history *history, struct hash key);

/* Records the facts of a job that has ended. Gives the line that explains it, had it to run. */
const char *history_note(struct history *history, const struct job *job, struct arena *arena);

/* An unfinished build adds to the history instead of replacing it. */
void history_save(struct history *history, bool complete);
void history_free(struct history *history);
