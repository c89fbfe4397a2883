/* Takes the paper away from around a figure. */
#pragma once

#include "lib/base/grid.h"

/* The drawing, transparent where a mask of its size is black. */
rm_value isolate_figure(rm_call *call, const rm_image *drawing, const rm_image *mask);
