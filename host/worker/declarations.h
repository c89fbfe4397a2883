/* What a plugin declares: checks calls against it, and describes it for `rigmill steps`. */
#pragma once

#include "values/value.h"

struct checked_arguments {
    rm_value *values;    /* one for each parameter, with the defaults filled in */
    const char *problem; /* NULL if they are right */
};

struct checked_arguments declarations_check(struct arena *arena, const rm_step *step,
                                            rm_value arguments);

rm_value declarations_describe(struct arena *arena, const rm_plugin *plugin);
