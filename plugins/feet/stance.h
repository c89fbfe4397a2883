/* Which of the things that touch the ground are feet, and not a blade, a staff or a tail. */
#pragma once

#include "scan.h"

/* Columns, half-open. */
struct span {
    int left, right;
};

/* The columns that the feet cover. `lines` must hold a row. */
struct span stance_of_feet(rm_call *call, const rm_image *image, struct image_box box,
                           scan_rule rule, scan_lines lines);
