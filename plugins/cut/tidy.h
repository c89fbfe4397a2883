/* Cleans the borders between parts that are cut by bones. */
#pragma once

#include "parts.h"

/* Rounds off what is narrower than `radius`, gives each line to the part in front, and hands every
 * scrap to the part that it is joined to. */
void tidy_borders(struct cut *cut, int radius);
