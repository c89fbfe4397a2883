#include "schedule/advice.h"

#include "base/text.h"

/* host/lua/rigmill/settle.lua writes it. */
#define COMMAND "rigmill set "
#define COMMAND_HERE COMMAND ". "

#define PLAIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-"

/* Quoted as settle.lua does it. */
static void add_folder(struct text *text, const char *folder)
{
    const char *quote = strpbrk(folder, "\"$`\\!%") ? "'" : "\"";
    if (folder[strspn(folder, PLAIN_LETTERS)] == '\0')
        quote = "";
    text_format(text, "%s%s", quote, folder[0] == '-' ? "./" : "");
    for (const char *letter = folder; *letter; letter++) {
        if (*letter == quote[0])
            text_add(text, "'\\''");
        else
            text_append(text, letter, 1);
    }
    text_add(text, quote);
}

static void aim_field(struct arena *arena, rm_value table, const char *key, const char *project)
{
    const char *rest = value_text(rm_get(table, key), "");
    struct text text = {0};
    for (const char *found; (found = strstr(rest, COMMAND_HERE));) {
        text_append(&text, rest, (size_t)(found - rest) + strlen(COMMAND));
        add_folder(&text, project);
        rest = found + strlen(COMMAND ".");
    }
    if (text.size > 0)
        value_set(arena, table, key, rm_string(arena_format(arena, "%s%s", text.data, rest)));
    text_free(&text);
}

void advice_aim(struct arena *arena, rm_value finding, const char *project)
{
    rm_value settlements = rm_get(finding, "settle");
    aim_field(arena, finding, "message", project);
    for (size_t i = 0; i < rm_count(settlements); i++)
        aim_field(arena, rm_item(settlements, i), "command", project);
}
