/* Which files wildcards pass over because builds write there. Outputs are never taken for sources,
 * and --out never hides a source from another build. */
#pragma once

#include <stdbool.h>

#include "base/map.h"

/* Folders are as pipelines write them. */
bool hiding_has_list(const char *folder);

/* Adds the paths of the outputs that its list names to `outputs`, and gives whether all else that
 * it holds is hidden too: so it is with the cache, and with a project's own out/. */
bool hiding_read(const char *folder, struct map *outputs);

/* Whether a file in an output folder is probably somebody's art, and not what an engine or an
 * editor puts beside the outputs. */
bool hiding_looks_like_art(const char *path);
