/* The truth behind the hints: looks again at everything that a build looked at. */
#pragma once

#include "base/text.h"
#include "cache/inputs.h"

struct scan {
    struct text changes; /* what differs, in words; empty if nothing does. The caller frees it. */
    int watch_error;     /* an errno, if a folder that exists could not be watched */
};

/* With `watching`, each folder is watched before it is read, so no change can fall between. */
struct scan scan_inputs(const struct inputs *inputs, bool watching);
