/* What is done with a file once its reader has accepted it: the steps that would follow in a build,
 * and comparisons that catch a wrong answer where nothing crashes. */
#pragma once

#include "values/value.h"

/* Ends the program, which libFuzzer takes as a finding. */
void fuzz_require(bool holds, const char *claim);

/* `result` is what the step `reader` gave for the blob `file`. */
void sequels_run(struct arena *arena, const char *reader, rm_value file, rm_value result);
