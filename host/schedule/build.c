#include "schedule/build.h"

#include <stdlib.h>

#include "cache/stamps.h"
#include "disk/files.h"
#include "disk/places.h"
#include "schedule/advice.h"
#include "store/trim.h"
#include "values/buffer.h"

#define UNREADABLE_CODE "unreadable"

enum {
    PLAN_LANE_WIDTH = 16,
    RETRY_LIMIT = 2
};

static const struct surroundings real_surroundings = {inputs_state, trace_find,  pool_borrow,
                                                      worker_send,  pool_return, pool_kill};

static void begin(struct build *build);

bool findings_fail(rm_value findings, bool strict)
{
    for (size_t i = 0; i < rm_count(findings); i++) {
        rm_value severity = rm_get(rm_item(findings, i), "severity");
        if (value_is(severity, "error") || (strict && value_is(severity, "warning")))
            return true;
    }
    return false;
}

rm_value build_request(struct arena *arena, const struct settings *settings)
{
    rm_value request = value_table(arena);
    value_set(arena, request, "kind", rm_string(settings->builds ? "project" : "command"));
    value_set(arena, request, "project", rm_string(places.project));
    value_set(arena, request, "set", settings->set);
    value_set(arena, request, "edit", settings->edit);
    if (settings->pipeline)
        value_set(arena, request, "pipeline", rm_string(settings->pipeline));
    if (!settings->builds) {
        value_set(arena, request, "command", rm_string(settings->command));
        value_set(arena, request, "words", settings->words);
        value_set(arena, request, "here", rm_string(path_absolute(arena, ".")));
        value_set(arena, request, "out", rm_string(settings->out));
    }
    return request;
}

static bool has_finding(const struct build *build, const char *code)
{
    for (size_t i = 0; i < rm_count(build->findings); i++) {
        if (value_is(rm_get(rm_item(build->findings, i), "code"), code))
            return true;
    }
    return false;
}

/* A full cache fails every step of every target, and every search trips over the same bad link. */
static bool is_told_already(struct build *build, struct map *told, rm_value finding)
{
    if (value_is(rm_get(finding, "code"), DISK_CODE))
        return has_finding(build, DISK_CODE);
    if (!value_is(rm_get(finding, "code"), UNREADABLE_CODE))
        return false;
    const char *key =
        arena_format(&build->arena, "%s %s", value_text(rm_get(finding, "severity"), ""),
                     value_text(rm_get(finding, "file"), ""));
    bool is_told = map_find(told, key) != NULL;
    map_obtain(told, key, 1);
    return is_told;
}

static void gather_results(struct build *build, struct map *told, const struct target *target)
{
    for (size_t i = 0; i < rm_count(target->findings); i++) {
        rm_value finding = rm_item(target->findings, i);
        if (is_told_already(build, told, finding))
            continue;
        if (target->name[0] != '\0')
            value_set(&build->arena, finding, "target", rm_string(target->name));
        advice_aim(&build->arena, finding, build->settings->project);
        value_push(&build->arena, build->findings, finding);
    }
    for (size_t i = 0; i < rm_count(target->decisions); i++)
        advice_aim(&build->arena, rm_item(target->decisions, i), build->settings->project);
    for (size_t i = 0; i < rm_count(target->log); i++) {
        const char *line = value_text(rm_item(target->log, i), "");
        if (target->name[0] != '\0')
            line = arena_format(&build->arena, "[%s] %s", target->name, line);
        value_push(&build->arena, build->log, rm_string(line));
    }
}

static void clear(struct build *build)
{
    target_stop(&build->project);
    for (size_t i = 0; i < build->target_count; i++)
        target_stop(&build->targets[i]);
    inputs_free(&build->seen);
    arena_free(&build->arena);
}

static void on_ending(uv_idle_t *ending)
{
    struct build *build = CONTAINER_OF(ending, struct build, ending);
    uv_idle_stop(ending);
    if (build->project.value.type != RM_NIL)
        build->destination->commit(build);
    struct map told = {0};
    gather_results(build, &told, &build->project);
    for (size_t i = 0; i < build->target_count; i++)
        gather_results(build, &told, &build->targets[i]);
    map_free(&told);

    if (has_finding(build, LOST_BUFFER_CODE) && build->retries++ < RETRY_LIMIT) {
        clear(build);
        begin(build);
        return;
    }
    build->ok = !findings_fail(build->findings, build->settings->strict);
    if (build->ok)
        build->destination->succeeded(build);
    build->finished(build);
}

/* The end waits for the loop, so that the scheduler is off the stack when the build is freed. */
static void on_target_finished(struct target *target)
{
    struct build *build = target->owner;
    if (--build->unfinished == 0)
        uv_idle_start(&build->ending, on_ending);
}

static struct target make_target(struct build *build, const char *name, rm_value request)
{
    build->unfinished++;
    return (struct target){.name = name,
                           .arena = &build->arena,
                           .request = request,
                           .scheduler = &build->scheduler,
                           .tally = &build->tally,
                           .finished = on_target_finished,
                           .owner = build,
                           .preview = &build->preview};
}

static bool holds(rm_value list, const char *name)
{
    for (size_t i = 0; i < rm_count(list); i++) {
        if (value_is(rm_item(list, i), name))
            return true;
    }
    return false;
}

static const char *describe_unknown_target(struct arena *arena, rm_value names, const char *name)
{
    struct suggestion suggestion = {.typed = name};
    const char *all = "";
    for (size_t i = 0; i < rm_count(names); i++) {
        suggestion_offer(&suggestion, rm_item(names, i).string);
        all = arena_format(arena, "%s%s%s", all, i > 0 ? ", " : "", rm_item(names, i).string);
    }
    if (suggestion.best)
        return arena_format(arena, "--only: there is no target \"%s\"; did you mean \"%s\"?", name,
                            suggestion.best);
    return arena_format(arena, "--only: there is no target \"%s\"; the targets are %s", name, all);
}

/* The targets that --only names. Its commas make a list, unless they are part of one name. */
static rm_value chosen_targets(struct build *build, rm_value names)
{
    struct arena *arena = &build->arena;
    rm_value chosen = value_table(arena);
    for (size_t i = 0; i < rm_count(build->settings->only); i++) {
        char *typed = arena_string(arena, rm_item(build->settings->only, i).string);
        const char *separators = holds(names, typed) ? "" : ",";
        for (char *name; (name = strsep(&typed, separators));)
            value_push(arena, chosen, rm_string(name));
    }
    return chosen;
}

static void check_only(struct build *build, rm_value names)
{
    rm_value only = chosen_targets(build, names);
    for (size_t i = 0; i < rm_count(only); i++) {
        const char *name = rm_item(only, i).string;
        if (holds(names, name))
            continue;
        const char *message = describe_unknown_target(&build->arena, names, name);
        value_push(&build->arena, build->findings, value_error(&build->arena, "usage", message));
        build->project.value = rm_nil();
    }
}

/* A project that is one plain pipeline has one target, which goes by no name in messages. */
static void add_targets(struct build *build, rm_value project)
{
    struct arena *arena = &build->arena;
    rm_value names = rm_get(project, "targets"), only = chosen_targets(build, names);
    build->targets = arena_alloc(arena, rm_count(names), sizeof *build->targets);
    for (size_t i = 0; i < rm_count(names); i++) {
        rm_value name = rm_item(names, i);
        if (rm_count(only) > 0 && !holds(only, name.string))
            continue;
        rm_value request = value_shallow_copy(arena, build->project.request);
        value_set(arena, request, "kind", rm_string("plan"));
        value_set(arena, request, "target", name);
        value_set(arena, request, "edit", rm_nil()); /* so that the next build finds this plan */
        value_set(arena, request, "choices", rm_get(rm_get(project, "choices"), name.string));
        value_set(arena, request, "named_pipeline", rm_get(request, "pipeline"));
        value_set(arena, request, "pipeline", rm_get(project, "pipeline"));
        value_set(arena, request, "found", rm_get(project, "found"));
        const char *shown = value_is_true(rm_get(project, "single")) ? "" : name.string;
        build->targets[build->target_count++] = make_target(build, shown, request);
    }
}

static void on_project_loaded(struct target *project)
{
    struct build *build = project->owner;
    if (project->value.type != RM_NIL)
        check_only(build, rm_get(project->value, "targets"));
    add_targets(build, project->value);
    for (size_t i = 0; i < build->target_count; i++)
        target_start(&build->targets[i]);
    on_target_finished(project);
}

static void begin(struct build *build)
{
    const struct settings *settings = build->settings;
    build->scheduler = (struct scheduler){
        .surroundings = &real_surroundings,
        .lanes = {[LANE_PLANS].width = PLAN_LANE_WIDTH, [LANE_STEPS].width = settings->jobs},
        .traces = {.seen = &build->seen, .distrust = build->retries > 0},
        .identity = trace_host_identity(),
        .timeout = settings->timeout,
        .memory_limit = settings->memory_limit};
    build->tally = (struct tally){0};
    build->target_count = 0;
    build->findings = value_table(&build->arena);
    build->log = value_table(&build->arena);
    build->outputs = value_table(&build->arena);
    build->written = value_table(&build->arena);
    build->project = make_target(build, "", build_request(&build->arena, settings));
    build->project.uncached = !settings->builds || settings->edit.type != RM_NIL;
    if (settings->builds)
        build->project.finished = on_project_loaded;
    target_start(&build->project);
}

struct build *build_start(const struct settings *settings, const struct destination *destination,
                          void (*finished)(struct build *))
{
    struct build *build = memory_zeroed(1, sizeof *build);
    build->settings = settings;
    build->destination = destination;
    build->finished = finished;
    uv_idle_init(uv_default_loop(), &build->ending);
    begin(build);
    return build;
}

static void on_closed(uv_handle_t *ending)
{
    free(CONTAINER_OF(ending, struct build, ending));
}

void build_free(struct build *build)
{
    clear(build);
    stamps_save();
    trim_store(build->settings->cache_limit);
    uv_close((uv_handle_t *)&build->ending, on_closed);
}
