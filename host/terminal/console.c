#include "terminal/console.h"

#include <stdlib.h>

#include "disk/files.h"
#include "system/desktop.h"
#include "values/json.h"

enum {
    BAR_WIDTH = 30
};

static bool progress_shown;
static int output_error;

static bool is_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return uv_guess_handle(fileno(stream)) == UV_TTY &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void wipe_progress(void)
{
    if (progress_shown)
        desktop_print(stderr, "\r\033[K");
    fflush(stderr);
    progress_shown = false;
}

static void put(FILE *stream, enum colour colour, const char *string, bool keep_lines)
{
    const char *plain = getenv("NO_COLOR");
    bool is_coloured = colour != COLOUR_NONE && is_terminal(stream) && !(plain && plain[0]);
    struct text text = {0};
    if (is_coloured)
        text_format(&text, "\033[%dm", (int)colour);
    text_add_printable(&text, string, keep_lines);
    text_add(&text, is_coloured ? "\033[0m" : "");
    if (progress_shown)
        wipe_progress();
    desktop_print(stream, text.data);
    text_free(&text);
}

void console_print(FILE *stream, enum colour colour, const char *format, ...)
{
    struct arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    put(stream, colour, arena_vformat(&arena, format, arguments), false);
    va_end(arguments);
    arena_free(&arena);
}

static void flush(FILE *stream)
{
    int error = desktop_flush(stream);
    if (stream == stdout && error)
        output_error = error;
}

bool console_lost_output(void)
{
    if (output_error == 0)
        return false;
    console_print(stderr, COLOUR_RED, "error: ");
    console_print(stderr, COLOUR_NONE, "standard output cannot be written: %s",
                  file_error(output_error));
    console_end_line(stderr);
    return true;
}

void console_end_line(FILE *stream)
{
    desktop_print(stream, "\n");
    flush(stream);
}

void console_lines(FILE *stream, const char *text)
{
    put(stream, COLOUR_NONE, text, true);
    if (text[0] != '\0' && text[strlen(text) - 1] != '\n')
        desktop_print(stream, "\n");
    flush(stream);
}

void console_json(rm_value value)
{
    struct text text = {0};
    json_write(&text, value, 0);
    wipe_progress();
    desktop_print(stdout, text.data);
    console_end_line(stdout);
    text_free(&text);
}

static void print_subject(rm_value finding)
{
    static const char *const keys[] = {"target", "clip", "variant", "frame", "bone"};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        rm_value value = rm_get(finding, keys[i]);
        if (value.type == RM_NUMBER)
            console_print(stderr, COLOUR_NONE, "%s%s %g", separator, keys[i], value.number);
        else if (value.type == RM_STRING)
            console_print(stderr, COLOUR_NONE, "%s%s %s", separator, keys[i], value.string);
        else
            continue;
        separator = ", ";
    }
    console_print(stderr, COLOUR_NONE, "%s", separator[0] ? ": " : "");
}

void console_finding(rm_value finding)
{
    const char *file = value_text(rm_get(finding, "file"), NULL);
    rm_value line = rm_get(finding, "line"), severity = rm_get(finding, "severity");
    if (file && line.type == RM_NUMBER)
        console_print(stderr, COLOUR_BOLD, "%s:%.0f: ", file, line.number);
    else if (file)
        console_print(stderr, COLOUR_BOLD, "%s: ", file);

    enum colour colour = value_is(severity, "error")     ? COLOUR_RED
                         : value_is(severity, "warning") ? COLOUR_YELLOW
                                                         : COLOUR_CYAN;
    console_print(stderr, colour, "%s: ", value_text(severity, "note"));
    print_subject(finding);
    console_print(stderr, COLOUR_NONE, "%s", value_text(rm_get(finding, "message"), ""));
    console_print(stderr, COLOUR_DIM, " [%s]", value_text(rm_get(finding, "code"), ""));
    console_end_line(stderr);
}

void console_progress(size_t done, size_t total)
{
    if (total == 0 || !is_terminal(stderr))
        return;
    struct text line = {0};
    text_add(&line, "\r");
    for (size_t cell = 0; cell < BAR_WIDTH; cell++)
        text_add(&line, cell * total < done * BAR_WIDTH ? "█" : "░");
    text_format(&line, " %zu/%zu steps\033[K", done, total);
    desktop_print(stderr, line.data);
    text_free(&line);
    fflush(stderr);
    progress_shown = true;
}
