/* Whether a build bears out an edit of the choices. The trial is the build with the edit; the
 * control, without it, tells what the edit is not to blame for. The trial's arena owns the results.
 *
 * A choice can always be taken back. A failed check is no reason against one either, since it may
 * be just what the user is working on. */
#pragma once

#include "schedule/build.h"

/* The errors for which the edit is refused. Without a control, only those that need none. */
rm_value verdict_against(struct build *trial, const struct build *control);

bool verdict_has_conflict(rm_value errors);

/* The targets that a control must build, as for --only; nil if none is needed. */
rm_value verdict_doubted_targets(struct build *trial);

/* For an edit that is stored: what the build says of options, and what still breaks it. */
rm_value verdict_remarks(struct build *trial);
