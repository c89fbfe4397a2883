/* Tells apart the builds that share an output folder. A build is its project, its pipeline file,
 * and the `source` and `name` that --set gave it.
 *
 * Two builds may write the same bytes to one file, which stays until neither makes it. A build is
 * gone once its project, pipeline file or source is; other builds may then replace its files. */
#pragma once

#include "outputs/commit.h"

/* This build, as one of its targets signs the list. */
struct owner owners_this_build(struct commit *commit, const char *target);

/* Makes a claim of each entry of the old list. The deliveries must have been planned. */
void owners_read_claims(struct commit *commit);

/* Whether this build and the one with the claim both wrote the file, and its new bytes are a copy
 * of a file that they have in common, such as a licence. Then the other wants the new bytes too. */
bool owners_copy_one_file(struct commit *commit, const struct claim *rival);

const char *owners_describe(struct commit *commit, const struct owner *owner);

/* Warns of the files that a build left behind when its project went. */
void owners_warn_of_orphans(struct commit *commit);
