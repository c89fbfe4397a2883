/* What the host needs of the person's terminal and desktop, and libuv lacks. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Makes the standard streams take UTF-8 as it is, and puts the program's arguments in the form that
 * the host uses: paths with forward slashes. */
void desktop_prepare(char **arguments);

/* Writes UTF-8, in which a terminal follows the escapes for colour and for wiping a line. */
void desktop_print(FILE *stream, const char *text);

/* Gives 0 or a libuv error. A reader that has seen enough, such as `head`, is no fault. */
int desktop_flush(FILE *stream);

/* Whether these arguments are those of files or folders that were dropped on the program's icon. */
bool desktop_is_drop(char **arguments);

void desktop_open_page(const char *address);

/* If the terminal would vanish with the program, waits until its last words have been read. */
void desktop_linger(void);
