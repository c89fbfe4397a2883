/* The report's page is the one output that builds share. Each gives it with an empty list of
 * folders, and the list is filled here with the folders that all of them have in the report. */
#pragma once

#include "outputs/commit.h"

bool page_is_in_report(const char *path);

/* Whether a checkout has left the report out. */
bool page_report_is_absent(struct commit *commit);

/* Whether the file that is there has such a list, and is not a pipeline's own page. */
bool page_on_disk_is_shared(const struct output *page);

/* Gives the page its content, from what is kept; again whenever that may have changed. Returns the
 * page if it is shared, and else NULL. */
struct output *page_compose(struct commit *commit);
