/* Here the program is started from a terminal, which outlives it. */
#include "system/desktop.h"

#include <errno.h>
#include <uv.h>

void desktop_prepare(char **arguments)
{
    (void)arguments;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

void desktop_print(FILE *stream, const char *text)
{
    fputs(text, stream);
}

int desktop_flush(FILE *stream)
{
    fflush(stream);
    int error = ferror(stream) && errno != EPIPE ? uv_translate_sys_error(errno) : 0;
    clearerr(stream);
    return error;
}

bool desktop_is_drop(char **arguments)
{
    (void)arguments;
    return false;
}

void desktop_open_page(const char *address)
{
    (void)address;
}

void desktop_linger(void)
{
}
