/* A trace is what a job returned, stored with every input that it had. It stands in for the job
 * for as long as those inputs are unchanged. */
#pragma once

#include "cache/inputs.h"

/* One build's view of the traces. */
struct traces {
    struct inputs *seen; /* the world as this build first saw it */
    bool distrust;       /* read each stored object back, since one was found damaged */
};

struct trace_lookup {
    bool hit;
    rm_value outcome;    /* on a hit */
    const char *changed; /* on a miss, the input that differs, if there was a trace */
};

/* On a hit, adds the trace's inputs to `inputs`. */
struct trace_lookup trace_find(struct traces *traces, struct arena *arena, struct hash key,
                               struct inputs *inputs);

/* A trace that cannot be written costs only time, so there is no error. */
void trace_store(struct hash key, const struct inputs *inputs, rm_value outcome);

/* Changes with the program, its Lua module and zlib; it goes into every key. */
struct hash trace_host_identity(void);
