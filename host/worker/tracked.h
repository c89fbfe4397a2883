/* The only ways in which a job looks at the world. Each tells the host what it saw. */
#pragma once

#include "base/text.h"
#include "cache/inputs.h"
#include "values/value.h"

/* Paths are as pipelines write them. Gives 0 or a libuv error. */
int tracked_read(const char *path, struct text *content);

struct glob tracked_glob(const char *pattern);
struct glob tracked_folder(const char *folder);

/* The folders that $RIGMILL_PATH lists, each with a slash at its end. */
rm_value tracked_search_path(struct arena *arena);

/* For an input whose state is all that matters. A job looks only once. */
struct hash tracked_look(enum input_kind kind, const char *subject);

/* After another program has read files: one that changed meanwhile keeps the job from the cache. */
void tracked_look_again(void);

/* All that the job has looked at, for a run with no host. */
const struct inputs *tracked_inputs(void);

/* Between jobs: the next one starts with nothing told. */
void tracked_reset(void);
