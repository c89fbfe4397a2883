/* Serves the output folder, and nothing outside it. Files are streamed from the disk. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "serve/library.h"

#define FRONT_PAGE "report/index.html"

#define NO_REPORT_REASON                                                                           \
    "There is no page, because this build writes no report: the option `report` is false, or the " \
    "pipeline delivers no character. Its outputs and /events are still served."

/* `path` is under the output folder. `is_pageless` says that a good build wrote no report. */
enum MHD_Result folder_answer(struct MHD_Connection *connection, const char *path,
                              bool is_pageless);

/* The file that a path names, or NULL if it may not be served. Links are followed only as far as
 * they stay inside the output folder. */
const char *folder_resolve(struct arena *arena, const char *path);
