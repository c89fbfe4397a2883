/* Calls the real plugins from C: for sweeps, fuzzing and benchmarks. */
#pragma once

#include "values/value.h"

struct step_result {
    rm_value value, findings;
    const char *failure; /* NULL on success */
};

/* `step` is "plugin.step". The arena owns the result. */
struct step_result step_call(struct arena *arena, const char *step, rm_value arguments);

rm_value blob_of(struct arena *arena, const void *bytes, size_t size);

/* A file of the checkout, or at an absolute path, as a blob. Ends the program if it is missing. */
rm_value blob_of_file(struct arena *arena, const char *path);

/* A seeded sequence, the same on every machine. The state must not be 0. */
uint32_t random_next(uint64_t *state);

double seconds_now(void);
