/* A PNG that a command writes on its own says so itself, in a private chunk that holds the hash of
 * the rest of the file. So no list need lie beside it, and it can be moved. */
#pragma once

#include "outputs/guard.h"

/* Does nothing unless the bytes end as a PNG does. Gives whether it added the mark. */
bool mark_add(struct text *png);

/* ORIGIN_USER without a mark, and ORIGIN_EDITED if the file has changed around it. */
enum origin mark_read(const struct text *file);
