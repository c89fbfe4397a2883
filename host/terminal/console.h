/* All that the host prints. Users' text passes through here, so it cannot steer the terminal. */
#pragma once

#include <stdio.h>

#include "values/value.h"

enum colour {
    COLOUR_NONE = 0,
    COLOUR_BOLD = 1,
    COLOUR_DIM = 2,
    COLOUR_RED = 31,
    COLOUR_GREEN = 32,
    COLOUR_YELLOW = 33,
    COLOUR_CYAN = 36
};

/* Prints on the current line: a line break in the text is spelled out. */
void console_print(FILE *stream, enum colour colour, const char *format, ...) RM_PRINTF(3, 4);
void console_end_line(FILE *stream);

/* Prints text that has lines of its own, and ends the last. */
void console_lines(FILE *stream, const char *text);

void console_json(rm_value value);
void console_finding(rm_value finding);

/* Shown on a terminal only, and wiped by whatever is printed next. */
void console_progress(size_t done, size_t total);

/* Whether a write to standard output has failed. If so, it says why. */
bool console_lost_output(void);
