#include "schedule/failures.h"

#include "disk/places.h"
#include "system/system.h"
#include "values/codec.h"

enum {
    OTHERS_NAMED = 3
};

static rm_value step_of(const struct job *job)
{
    rm_value step = rm_get(job->request, "step");
    return step.type == RM_STEP ? value_as(step, RM_TABLE) : rm_nil();
}

const char *job_step_name(const struct job *job, struct arena *arena)
{
    const char *plugin = value_text(rm_get(step_of(job), "plugin"), NULL);
    const char *name = value_text(rm_get(step_of(job), "name"), NULL);
    return plugin ? arena_format(arena, "%s.%s", plugin, name) : name;
}

rm_value failure_outcome(struct arena *arena, rm_value failure)
{
    rm_value outcome = value_table(arena);
    value_set(arena, outcome, "failure", failure);
    return outcome;
}

static const char *describe_crash(const struct job *job, struct worker_loss loss)
{
    const char *how = system_crash_cause(job->arena, loss.signal, loss.status);
    if (!how)
        return "the worker was killed from outside, perhaps for want of memory; build again, with "
               "a lower -j if it recurs";
    if (loss.entered[0] == '\0')
        return arena_format(
            job->arena, "the worker crashed (%s); check any use of the FFI, and your own plugins",
            how);
    return arena_format(job->arena,
                        "plugin step \"%s\" crashed (%s); debug it with `rigmill run STEP FILE`",
                        loss.entered, how);
}

static bool is_command(const struct job *job)
{
    return value_is(rm_get(job->request, "kind"), "command");
}

/* A command may read its files itself, and then the last of them is the likely cause. */
static rm_value last_file_read(const struct job *job)
{
    for (size_t i = job->inputs.states.count; i-- > 0;) {
        const char *name = job->inputs.states.entries[i].key, *path = name + 1;
        bool is_code = starts_with(path, STOCK_PREFIX) || ends_with(path, ".lua") ||
                       ends_with(path, SYSTEM_LIBRARY_SUFFIX);
        if (name[0] == INPUT_FILE && !is_code)
            return rm_string(arena_string(job->arena, path));
    }
    return rm_nil();
}

rm_value failure_of_loss(const struct job *job, struct worker_loss loss)
{
    struct arena *arena = job->arena;
    const char *subject = job->lane == LANE_STEPS ? "the step"
                          : is_command(job)       ? "the command"
                                                  : "the pipeline";
    rm_value failure;
    if (loss.timed_out) {
        const char *message = arena_format(
            arena, "%s timed out after %g s; look for an endless loop, or raise --timeout", subject,
            job->scheduler->timeout);
        failure = value_error(arena, TIMEOUT_CODE, message);
    } else if (loss.status == EXIT_OUT_OF_MEMORY) {
        const char *message = arena_format(
            arena,
            "%s ran out of memory at the cap of %zu MiB; make it need less, or raise --memory",
            subject, job->scheduler->memory_limit / MEBIBYTE);
        failure = value_error(arena, "memory", message);
    } else {
        failure = value_error(arena, "crash", describe_crash(job, loss));
    }
    bool is_step = job->lane == LANE_STEPS;
    value_set(arena, failure, "file",
              is_step ? rm_get(step_of(job), "source") : rm_get(job->request, "pipeline"));
    value_set(arena, failure, "line", rm_get(step_of(job), "line"));
    if (is_command(job))
        value_set(arena, failure, "file", last_file_read(job));
    return failure;
}

static void set_if_absent(struct arena *arena, rm_value failure, const char *key, const char *text)
{
    if (text && rm_get(failure, key).type == RM_NIL)
        value_set(arena, failure, key, rm_string(text));
}

void failure_locate(const struct job *job, rm_value failure, rm_value site)
{
    struct arena *arena = job->arena;
    bool bad_input = value_is(rm_get(failure, "code"), "input");
    const char *input = value_only_file(rm_get(job->request, "arguments"));
    set_if_absent(arena, failure, "step", job_step_name(job, arena));
    set_if_absent(arena, failure, bad_input ? "file" : "input", input);
    if (site.type == RM_NIL || rm_get(failure, "line").type != RM_NIL)
        return;
    if (rm_get(failure, "file").type == RM_NIL) {
        value_set(arena, failure, "file", rm_get(site, "file"));
        value_set(arena, failure, "line", rm_get(site, "line"));
    } else {
        const char *file = value_text(rm_get(site, "file"), "");
        set_if_absent(arena, failure, "site",
                      arena_format(arena, "%s:%.0f", file, rm_get(site, "line").number));
    }
}

struct cause {
    rm_value first;
    const char *subject, *others;
    size_t count;
};

static const char *subject_of(rm_value failure)
{
    bool in_code = rm_get(failure, "line").type != RM_NIL;
    const char *file = in_code ? NULL : value_text(rm_get(failure, "file"), NULL);
    return value_text(rm_get(failure, "input"), file);
}

static void add_to_cause(struct arena *arena, struct map *causes, rm_value failure)
{
    rm_value line = rm_get(failure, "line");
    rm_value likeness = VALUE_LIST(arena, rm_get(failure, "message"), rm_get(failure, "step"), line,
                                   line.type == RM_NIL ? line : rm_get(failure, "file"));
    struct cause *cause = map_obtain(causes, hash_name(codec_hash(likeness)).text, sizeof *cause);
    const char *subject = subject_of(failure);
    if (cause->count == 0)
        *cause = (struct cause){failure, subject ? subject : "", "", 1};
    else if (subject && strcmp(subject, cause->subject) != 0 && cause->count++ <= OTHERS_NAMED)
        cause->others = arena_format(arena, "%s, %s", cause->others, subject);
}

static void add_circumstance(struct text *text, const char *format, rm_value value)
{
    if (value.type != RM_STRING)
        return;
    text_add(text, text->size == 0 ? " (" : ", ");
    text_format(text, format, value.string);
}

static rm_value finding_of(struct arena *arena, const struct cause *cause)
{
    rm_value finding = value_shallow_copy(arena, cause->first);
    struct text tail = {0};
    add_circumstance(&tail, "in step \"%s\"", rm_get(finding, "step"));
    add_circumstance(&tail, "on %s", rm_get(finding, "input"));
    add_circumstance(&tail, "called at %s", rm_get(finding, "site"));
    if (cause->count > 1)
        add_circumstance(&tail, "likewise %s", rm_string(cause->others + strlen(", ")));
    if (cause->count > OTHERS_NAMED + 1)
        text_format(&tail, " and %zu more", cause->count - OTHERS_NAMED - 1);
    text_add(&tail, tail.size > 0 ? ")" : "");

    const char *message = value_text(rm_get(finding, "message"), "");
    value_set(arena, finding, "message",
              rm_string(arena_format(arena, "%s%s", message, tail.data)));
    value_set(arena, finding, "site", rm_nil());
    set_if_absent(arena, finding, "file", subject_of(finding));
    text_free(&tail);
    return finding;
}

void failures_report(struct arena *arena, rm_value failures, rm_value findings)
{
    struct map causes = {0};
    for (size_t i = 0; i < rm_count(failures); i++)
        add_to_cause(arena, &causes, rm_item(failures, i));
    for (size_t i = 0; i < causes.count; i++)
        value_push(arena, findings, finding_of(arena, causes.entries[i].record));
    map_free(&causes);
}
