#include "cli/set.h"

#include "choices/edit.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/signals.h"
#include "terminal/summary.h"

static struct edit edit;
static int status;

static void stop(void)
{
    edit_stop(&edit);
    pool_close();
}

static void on_interrupt(int signal)
{
    status = edit.trial ? STATUS_SIGNALLED + signal : status;
    stop();
}

/* As a command returns it: `text` for people, and `data` for --json. */
static rm_value result_of(struct arena *arena)
{
    const char *file = path_join(arena, edit.settings->project, CHOICES_FILE), *text = "";
    rm_value told = rm_get(edit.edited, "told");
    for (size_t i = 0; i < rm_count(told); i++)
        text = arena_format(arena, "%s%s: %s\n", text, file, rm_item(told, i).string);
    rm_value data = value_table(arena), result = value_table(arena);
    value_set(arena, data, "ok", rm_boolean(true));
    value_set(arena, data, "changed", rm_boolean(edit.result == EDIT_STORED));
    value_set(arena, data, "choices", rm_get(edit.edited, "choices"));
    value_set(arena, data, "findings", edit.findings);
    value_set(arena, result, "data", data);
    value_set(arena, result, "text", rm_string(text));
    return result;
}

static void on_finished(struct edit *finished)
{
    struct build told = {.settings = finished->settings,
                         .ok = finished->result == EDIT_STORED || finished->result == EDIT_NEEDLESS,
                         .findings = finished->findings,
                         .project = {.name = "", .uncached = true}};
    told.outputs = told.written = value_table(&told.arena);
    told.project.value = told.ok ? result_of(&told.arena) : rm_nil();
    status = (int)summary_print(&told, uv_hrtime());
    arena_free(&told.arena);
    stop();
}

int set_run(const struct settings *settings)
{
    struct arena arena = {0};
    rm_value request = value_table(&arena);
    value_set(&arena, request, "assignments", settings->words);
    value_set(&arena, request, "unset", settings->unset);
    edit = (struct edit){settings, request, on_finished};
    signals_on_interrupt(on_interrupt);
    edit_start(&edit);
    summary_show_progress(&edit.trial);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    arena_free(&arena);
    return status;
}
