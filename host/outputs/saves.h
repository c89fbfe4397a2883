/* Writes the files that a command other than `build` and `watch` asked for. They are the `saves` of
 * its result, which host/lua/rigmill/saves.lua describes. */
#pragma once

#include "outputs/guard.h"

/* Under --check they are only compared. What goes wrong becomes a finding, and takes away the
 * command's result. */
void saves_commit(struct build *build);

/* The spot of a path that was typed in the folder `base`. `folder` is the one that the user named,
 * and NULL if that was the file itself. */
struct spot saves_spot(struct arena *arena, const char *base, const char *path, const char *folder);
