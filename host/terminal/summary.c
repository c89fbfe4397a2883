#include "terminal/summary.h"

#include "base/text.h"
#include "terminal/console.h"
#include "values/json.h"

enum {
    PROGRESS_DELAY_MILLISECONDS = 100,
    NANOSECONDS_PER_MILLISECOND = 1000000,
    MILLISECONDS = 1000
};

static void on_progress_tick(uv_timer_t *timer)
{
    const struct build *build = *(struct build *const *)timer->data;
    if (build && build->unfinished > 0)
        console_progress(build->tally.ended, build->tally.called);
    else
        uv_timer_stop(timer);
}

void summary_show_progress(struct build *const *build)
{
    static uv_timer_t timer;
    if (!timer.data) {
        uv_timer_init(uv_default_loop(), &timer);
        uv_unref((uv_handle_t *)&timer);
    }
    timer.data = (void *)build;
    uv_timer_start(&timer, on_progress_tick, PROGRESS_DELAY_MILLISECONDS,
                   PROGRESS_DELAY_MILLISECONDS);
}

rm_value summary_json(struct build *build)
{
    struct arena *arena = &build->arena;
    rm_value summary = value_table(arena);
    value_set(arena, summary, "ok", rm_boolean(build->ok));
    value_set(arena, summary, "ran", rm_number((double)build->tally.ran));
    value_set(arena, summary, "cached", rm_number((double)build->tally.cached));
    value_set(arena, summary, "outputs", build->outputs);
    value_set(arena, summary, "written", build->written);
    value_set(arena, summary, "findings", build->findings);
    return summary;
}

static void print_heading(FILE *stream, const struct target *target, const char *word)
{
    if (target->name[0] != '\0')
        console_print(stream, COLOUR_DIM, "[%s] ", target->name);
    console_print(stream, COLOUR_DIM, "%s", word);
}

static void print_option(FILE *stream, const struct target *target, rm_value option)
{
    struct text value = {0};
    json_write(&value, rm_get(option, "value"), 0);
    print_heading(stream, target, "option ");
    console_print(stream, COLOUR_NONE, "%s = %s (%s)", value_text(rm_get(option, "name"), ""),
                  value.data, value_text(rm_get(option, "origin"), ""));
    console_end_line(stream);
    text_free(&value);
}

static void print_decision(FILE *stream, const struct target *target, rm_value decision)
{
    rm_value margin = rm_get(decision, "margin");
    print_heading(stream, target, "decided ");
    console_print(stream, COLOUR_NONE, "%s of %s: %s", value_text(rm_get(decision, "question"), ""),
                  value_text(rm_get(decision, "subject"), ""),
                  value_text(rm_get(decision, "message"), ""));
    if (margin.type == RM_NUMBER)
        console_print(stream, COLOUR_DIM, " (margin %.2f)", margin.number);
    console_end_line(stream);
}

static void explain_target(const struct settings *settings, const struct target *target)
{
    FILE *stream = settings->json ? stderr : stdout;
    rm_value options = rm_get(target->value, "options");
    for (size_t i = 0; i < rm_count(options); i++)
        print_option(stream, target, rm_item(options, i));
    for (size_t i = 0; i < rm_count(target->decisions); i++)
        print_decision(stream, target, rm_item(target->decisions, i));
    for (size_t i = 0; i < rm_count(target->reasons); i++) {
        print_heading(stream, target, "ran ");
        console_print(stream, COLOUR_NONE, "%s", rm_item(target->reasons, i).string);
        console_end_line(stream);
    }
}

void summary_explain(const struct build *build)
{
    if (!build->settings->explain)
        return;
    explain_target(build->settings, &build->project);
    for (size_t i = 0; i < build->target_count; i++)
        explain_target(build->settings, &build->targets[i]);
}

static size_t count_findings(const struct build *build, const char *key, const char *value)
{
    size_t count = 0;
    for (size_t i = 0; i < rm_count(build->findings); i++)
        count += value_is(rm_get(rm_item(build->findings, i), key), value);
    return count;
}

static void print_count(enum colour colour, size_t count, const char *noun)
{
    if (count == 0)
        return;
    console_print(stdout, COLOUR_NONE, ", ");
    console_print(stdout, colour, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void summary_print_counts(const struct build *build, uint64_t started)
{
    double elapsed = (double)(uv_hrtime() - started) / NANOSECONDS_PER_MILLISECOND;
    console_print(stdout, build->ok ? COLOUR_GREEN : COLOUR_RED, build->ok ? "ok" : "failed");
    console_print(stdout, COLOUR_NONE, ": %zu ran, %zu cached", build->tally.ran,
                  build->tally.cached);
    print_count(COLOUR_RED, count_findings(build, "severity", "error"), "error");
    print_count(COLOUR_YELLOW, count_findings(build, "severity", "warning"), "warning");
    print_count(COLOUR_CYAN, count_findings(build, "severity", "note"), "note");
    if (rm_count(build->outputs) > 0)
        console_print(stdout, COLOUR_NONE, "; %zu of %zu written to %s", rm_count(build->written),
                      rm_count(build->outputs), build->settings->out);
    if (elapsed < MILLISECONDS)
        console_print(stdout, COLOUR_DIM, " (%.0f ms)", elapsed);
    else
        console_print(stdout, COLOUR_DIM, " (%.1f s)", elapsed / MILLISECONDS);
    console_end_line(stdout);
}

/* A command returns `data` for --json and `text` for people; without them it is like a build. */
enum exit_status summary_print(struct build *build, uint64_t started)
{
    rm_value data = rm_get(build->project.value, "data");
    const char *text = value_text(rm_get(build->project.value, "text"), NULL);
    bool json = build->settings->json;
    bool misused = count_findings(build, "code", "usage") > 0;
    bool command_failed = build->project.uncached && build->project.value.type == RM_NIL;

    for (size_t i = 0; i < rm_count(build->log); i++)
        console_lines(stderr, rm_item(build->log, i).string);
    summary_explain(build);
    if (!json && text)
        console_lines(stdout, text);
    for (size_t i = 0; i < rm_count(build->findings); i++)
        console_finding(rm_item(build->findings, i));
    if (json)
        console_json(data.type != RM_NIL ? data : summary_json(build));
    else if (!text && !misused && !command_failed)
        summary_print_counts(build, started);
    return misused ? STATUS_USAGE : build->ok ? STATUS_OK : STATUS_FAILED;
}
