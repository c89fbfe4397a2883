/* Moves the borders between parts on to the lines of the drawing. */
#pragma once

#include "race.h"

/* The race has been run, and has given every pixel an owner. */
void follow_lines(struct race *race);

/* Each pixel at which a part meets one behind it, and whether the drawing has a line there. */
rm_value list_borders(const struct cut *cut);
