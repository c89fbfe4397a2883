#include "system/desktop.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <uv.h>

#include "system/storage.h"
#include "system/system.h"

enum {
    STREAM_COUNT = 3
};

/* A value that is quoted, or is a table, has backslashes of its own. So has a pattern's "\[". */
static void turn_slashes(char *argument)
{
    if (strstr(argument, "=\"") || strstr(argument, "={") || strstr(argument, "=[\""))
        return;
    bool is_assignment = strchr(argument, '=') && system_root_length(argument) == 0;
    for (char *letter = argument; (letter = strchr(letter, '\\')); letter++) {
        if (!is_assignment || (letter[1] != '[' && letter[1] != ']'))
            *letter = '/';
    }
    /* PowerShell completes a folder as 'my art\', which arrives as: my art" */
    char *quote = strchr(argument, '"');
    if (quote && quote[1] == '\0')
        *quote = '\0';
}

/* The manifest makes UTF-8 the code page, so arguments and variables arrive in it. */
void desktop_prepare(char **arguments)
{
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        _setmode(fileno(streams[i]), _O_BINARY);
        setvbuf(streams[i], NULL, _IOFBF, BUFSIZ);
    }
    for (; *arguments; arguments++)
        turn_slashes(*arguments);
}

/* NULL unless it is a console. libuv follows the escapes itself, which old consoles cannot. */
static uv_stream_t *console_of(FILE *stream)
{
    static uv_tty_t consoles[STREAM_COUNT];
    uv_file descriptor = fileno(stream);
    if (uv_guess_handle(descriptor) != UV_TTY)
        return NULL;
    uv_tty_t *console = &consoles[descriptor];
    if (!console->loop && uv_tty_init(uv_default_loop(), console, descriptor, 0) != 0)
        return NULL;
    uv_tty_set_vterm_state(UV_TTY_UNSUPPORTED);
    return (uv_stream_t *)console;
}

void desktop_print(FILE *stream, const char *text)
{
    uv_stream_t *console = console_of(stream);
    uv_buf_t buffer = uv_buf_init((char *)text, (unsigned)strlen(text));
    if (!console || uv_try_write(console, &buffer, 1) < 0)
        fputs(text, stream);
}

int desktop_flush(FILE *stream)
{
    fflush(stream);
    bool has_failed = ferror(stream) && uv_guess_handle(fileno(stream)) != UV_NAMED_PIPE;
    clearerr(stream);
    return has_failed ? uv_translate_sys_error((int)_doserrno) : 0;
}

/* Explorer gives the whole path. */
bool desktop_is_drop(char **arguments)
{
    return arguments[0] && system_root_length(arguments[0]) > 0;
}

/* The shell's library is slow to load, and no other command needs it. */
void desktop_open_page(const char *address)
{
    typedef HINSTANCE WINAPI opener(HWND, LPCSTR, LPCSTR, LPCSTR, LPCSTR, int);
    const char *cause;
    void *shell = system_load_library("shell32.dll", &cause);
    opener *open = shell ? (opener *)system_library_symbol(shell, "ShellExecuteA") : NULL;
    if (open)
        open(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL);
}

void desktop_linger(void)
{
    DWORD sharer;
    if (uv_guess_handle(fileno(stdin)) != UV_TTY || GetConsoleProcessList(&sharer, 1) != 1)
        return;
    desktop_print(stderr, "\nPress Enter to close this window.");
    getchar();
}
