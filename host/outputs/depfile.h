/* Tells Make and Ninja what a build read, so that they know when to run it again.
 * Under Make, `?` stands for each character of a path that Make cannot spell. */
#pragma once

#include "outputs/commit.h"

/* Puts the depfile before the guard, with the outputs. */
void depfile_review(struct commit *commit);

/* Whether a text, with LF line ends, is just what depfile_write writes. */
bool depfile_is_ours(const char *text);

/* For a build that has succeeded. What goes wrong becomes a finding, and clears `ok`. */
void depfile_write(struct build *build);
