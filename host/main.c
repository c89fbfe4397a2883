/* The rigmill program. It runs `build`, `watch` and `set` by itself; every other command is a Lua
 * file in pipelines/commands, run as a plan. Started with WORKER_FLAG, it is one of its own
 * workers. */
#include <stdlib.h>

#include "base/version.h"
#include "cache/stamps.h"
#include "cli/arguments.h"
#include "cli/set.h"
#include "cli/worker.h"
#include "disk/files.h"
#include "disk/places.h"
#include "outputs/outputs.h"
#include "schedule/failures.h"
#include "system/desktop.h"
#include "system/signals.h"
#include "system/system.h"
#include "terminal/console.h"
#include "terminal/summary.h"
#include "watch/watch.h"
#include "worker/protocol.h"
#include "worker/tracked.h"

enum {
    WORKER_ARGUMENT_COUNT = 6
};

static struct build *running;
static uint64_t started;
static int status;

static void stop(void)
{
    if (running)
        build_free(running);
    running = NULL;
    pool_close();
}

static void on_interrupt(int signal)
{
    status = running ? STATUS_SIGNALLED + signal : status;
    stop();
}

static void on_finished(struct build *build)
{
    pool_close();
    status = (int)summary_print(build, started);
    stop();
}

static int build_once(const struct settings *settings)
{
    signals_on_interrupt(on_interrupt);
    running = build_start(settings, &output_folder, on_finished);
    summary_show_progress(&running);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    return status;
}

/* No worker, cache or clock stands between a debugger and the step. */
static int run_in_foreground(const struct settings *settings)
{
    struct build build = {.settings = settings, .project = {.name = "", .uncached = true}};
    struct arena *arena = &build.arena;
    rm_value outcome = worker_run(arena, build_request(arena, settings));
    rm_value failure = rm_get(outcome, "failure");
    build.project.value = rm_get(outcome, "value");
    build.log = rm_get(outcome, "log");
    build.outputs = build.written = value_table(arena);
    build.findings = value_shallow_copy(arena, rm_get(outcome, "findings"));
    if (failure.type != RM_NIL)
        failures_report(arena, VALUE_LIST(arena, failure), build.findings);
    inputs_merge(&build.seen, tracked_inputs());
    output_folder.commit(&build);
    build.ok = !findings_fail(build.findings, settings->strict);
    status = (int)summary_print(&build, started);
    inputs_free(&build.seen);
    arena_free(arena);
    return status;
}

static int refuse(const struct settings *settings, const char *code, const char *file,
                  const char *message)
{
    struct build build = {.settings = settings, .project = {.name = "", .uncached = true}};
    rm_value finding = value_error(&build.arena, code, message);
    value_set(&build.arena, finding, "file", file ? rm_string(file) : rm_nil());
    build.findings = VALUE_LIST(&build.arena, finding);
    build.outputs = build.written = value_table(&build.arena);
    status = (int)summary_print(&build, started);
    arena_free(&build.arena);
    return status;
}

static bool is_command(const struct settings *settings, const char *name)
{
    return strcmp(settings->command, name) == 0;
}

/* `run STEP FILE` belongs to the project that holds FILE, unless the current folder is one. */
static const char *find_project_of_file(struct arena *arena, const struct settings *settings)
{
    const char *file = value_text(rm_item(settings->words, 1), NULL);
    if (settings->pipeline && path_exists(settings->pipeline))
        return path_parent(arena, settings->pipeline);
    if (!file || path_exists("pipeline.lua"))
        return ".";
    for (const char *folder = path_absolute(arena, file);
         path_is_absolute(folder) && !path_is_root(folder);) {
        folder = path_parent(arena, folder);
        if (path_exists(path_join(arena, folder, "pipeline.lua")))
            return folder;
    }
    return ".";
}

/* A file is typed relative to the current folder, and known to jobs relative to the project. */
static const char *pipeline_in_project(struct arena *arena, const char *typed)
{
    if (!typed || !strpbrk(typed, "./"))
        return typed;
    bool only_in_project = !path_exists(typed) && path_exists(places_resolve(arena, typed));
    const char *path = path_absolute(arena, only_in_project ? places_resolve(arena, typed) : typed);
    const char *project = arena_format(arena, "%s/", places.project);
    return starts_with(path, project) ? path + strlen(project) : path;
}

/* Help is a Lua command too, since only Lua knows them all. */
static void redirect_to_help(struct arena *arena, struct settings *settings)
{
    settings->words = value_table(arena);
    if (settings->command)
        value_push(arena, settings->words, rm_string(settings->command));
    settings->command = "help";
    settings->builds = false;
    settings->project = ".";
    settings->out = "";
}

static int run(struct arena *arena, struct settings *settings)
{
    bool idle = !settings->command && !settings->help;
    if (!settings->command || settings->help)
        redirect_to_help(arena, settings);
    if (is_command(settings, "run"))
        settings->project = find_project_of_file(arena, settings);
    const char *first = value_text(rm_item(settings->words, 0), "-");
    if (is_command(settings, "test") && first[0] != '-')
        settings->project = first;
    if (!path_exists(settings->project))
        return refuse(settings, "input", settings->project,
                      "there is no such folder; check the name");
    if (!folder_exists(settings->project))
        return refuse(settings, "input", settings->project,
                      "it is a file; name the folder that holds it, and add --set source=FILE to "
                      "use one file of art alone");
    places_set(settings->project, settings->cache, settings->builds ? settings->out : "");
    settings->pipeline = pipeline_in_project(arena, settings->pipeline);
    if (strcmp(places.out, places.project) == 0)
        return refuse(settings, "usage", settings->out,
                      "outputs would be taken for sources there; give --out a folder of its own");

    if (is_command(settings, "run") || is_command(settings, "help")) {
        int result = run_in_foreground(settings);
        return idle ? STATUS_USAGE : result;
    }
    stamps_load();
    pool_open(settings->memory_limit);
    if (is_command(settings, "set"))
        return set_run(settings);
    return is_command(settings, "watch") ? watch_run(settings) : build_once(settings);
}

static bool asks_for_version(const char *word)
{
    return strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0 ||
           strcmp(word, "version") == 0;
}

int main(int count, char **arguments)
{
    system_prepare_process();
    if (count == WORKER_ARGUMENT_COUNT && strcmp(arguments[1], WORKER_FLAG) == 0)
        worker_main(arguments + 2);
    desktop_prepare(arguments + 1);
    if (count > 1 && asks_for_version(arguments[1]))
        return puts("rigmill " RIGMILL_VERSION) < 0;

    started = uv_hrtime();
    struct arena arena = {0};
    struct settings settings;
    const char *problem = arguments_parse(&arena, arguments + 1, &settings);
    int result = problem ? refuse(&settings, "usage", NULL, problem) : run(&arena, &settings);
    if (count == 1 || (settings.is_dropped && result != STATUS_OK))
        desktop_linger();
    arena_free(&arena);
    return console_lost_output() && result == STATUS_OK ? STATUS_FAILED : result;
}
