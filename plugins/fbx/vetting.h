/* Keeps from Assimp what it would pass over in silence, abort on, or never finish. */
#pragma once

#include "objects.h"

/* The file that `objects` were read from, less its takes. Fails if a mesh or a skin is damaged. The
 * call owns the copy. */
rm_bytes vetted_copy(const struct objects *objects, rm_bytes file);
