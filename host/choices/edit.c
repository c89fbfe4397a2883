#include "choices/edit.h"

#include "base/entries.h"
#include "base/files.h"
#include "base/places.h"
#include "system/disk.h"

#define OPTION_CODE "option"

enum {
    ATTEMPT_LIMIT = 1000 /* each that is lost, another edit has won */
};

static void ignore_results(struct build *build)
{
    (void)build;
}

static const struct destination nowhere = {ignore_results, ignore_results};

static bool has_code(rm_value finding, const char *code)
{
    return value_is(rm_get(finding, "code"), code);
}

static bool is_error(rm_value finding)
{
    return value_is(rm_get(finding, "severity"), "error");
}

static bool has_error(const struct build *build, const char *code)
{
    for (size_t i = 0; i < rm_count(build->findings); i++) {
        if (is_error(rm_item(build->findings, i)) && has_code(rm_item(build->findings, i), code))
            return true;
    }
    return false;
}

/* A check that fails a build does not count: it may be just what the user is working on. */
static bool is_broken(const struct build *build)
{
    for (size_t i = 0; i < build->target_count; i++) {
        if (build->targets[i].value.type == RM_NIL)
            return true;
    }
    return build->project.value.type == RM_NIL;
}

static void finish(struct edit *edit, enum edit_result result)
{
    edit->result = result;
    edit->finished(edit);
}

/* An error that points at the refused value points at nothing, since the file never held that. */
static void refuse(struct edit *edit)
{
    struct build *trial = edit->trial;
    for (size_t i = 0; i < rm_count(trial->findings); i++) {
        rm_value finding = rm_item(trial->findings, i), cause = rm_get(finding, "cause");
        if (!is_error(finding))
            continue;
        if (cause.type == RM_STRING) {
            value_set(&trial->arena, finding, "message", cause);
            value_set(&trial->arena, finding, "file", rm_nil());
        }
        value_push(&trial->arena, edit->findings, finding);
    }
    finish(edit, has_error(trial, "conflict") ? EDIT_CONFLICT : EDIT_REFUSED);
}

static void refuse_file(struct edit *edit, const char *cause)
{
    struct arena *arena = &edit->trial->arena;
    rm_value finding =
        value_error(arena, "output", arena_format(arena, "cannot write it: %s", cause));
    value_set(arena, finding, "file", rm_string(CHOICES_FILE));
    value_push(arena, edit->findings, finding);
    finish(edit, EDIT_REFUSED);
}

/* What the build had to say of options, and what else still breaks it. */
static void keep_remarks(struct edit *edit)
{
    struct build *trial = edit->trial;
    for (size_t i = 0; i < rm_count(trial->findings); i++) {
        rm_value finding = rm_item(trial->findings, i);
        bool is_break = is_error(finding) && is_broken(trial);
        if (is_break)
            value_set(&trial->arena, finding, "severity", rm_string("warning"));
        if (is_break || has_code(finding, OPTION_CODE) || has_code(finding, "overridden"))
            value_push(&trial->arena, edit->findings, finding);
    }
}

static bool is_as_read(const char *path, rm_value before)
{
    struct text now = {0};
    int error = file_read(path, &now);
    bool is_same = before.type == RM_NIL ? error == UV_ENOENT
                                         : !error && now.size == before.length &&
                                               memcmp(now.data, before.string, now.size) == 0;
    text_free(&now);
    return is_same;
}

/* Gives 0, UV_EAGAIN if the file is no longer as it was read, or another libuv error. */
static int replace_file(const char *path, rm_value edited)
{
    rm_value after = rm_get(edited, "after");
    int lock = system_lock_folder(places.project, false);
    int error = is_as_read(path, rm_get(edited, "before"))
                    ? file_replace(path, after.string, after.length)
                    : UV_EAGAIN;
    system_unlock_folder(lock);
    return error;
}

static void store(struct edit *edit)
{
    const char *path = places_resolve(&edit->trial->arena, CHOICES_FILE);
    bool is_needed = rm_get(edit->edited, "after").type != RM_NIL;
    if (is_needed && entry_kind(path) == ENTRY_LINK) {
        refuse_file(edit, "it is a link; put the file itself there");
        return;
    }
    int error = is_needed ? replace_file(path, edit->edited) : 0;
    if (error == UV_EAGAIN && ++edit->attempts < ATTEMPT_LIMIT) {
        edit_stop(edit);
        edit_start(edit);
    } else if (error) {
        refuse_file(edit, file_error(error));
    } else {
        keep_remarks(edit);
        finish(edit, is_needed ? EDIT_STORED : EDIT_NEEDLESS);
    }
}

static void on_control_finished(struct build *control)
{
    struct edit *edit = CONTAINER_OF(control->settings, struct edit, control_settings);
    if (is_broken(control))
        store(edit);
    else
        refuse(edit);
}

/* The edit is to blame only if the targets that broke are whole without it. */
static void start_control(struct edit *edit)
{
    struct build *trial = edit->trial;
    edit->control_settings = edit->trial_settings;
    edit->control_settings.edit = rm_nil();
    edit->control_settings.only = value_table(&trial->arena);
    for (size_t i = 0; i < trial->target_count; i++) {
        const struct target *target = &trial->targets[i];
        if (target->value.type == RM_NIL && target->name[0] != '\0')
            value_push(&trial->arena, edit->control_settings.only, rm_string(target->name));
    }
    edit->control = build_start(&edit->control_settings, &nowhere, on_control_finished);
}

static void on_trial_finished(struct build *trial)
{
    struct edit *edit = CONTAINER_OF(trial->settings, struct edit, trial_settings);
    edit->findings = value_table(&trial->arena);
    edit->edited = rm_get(trial->project.value, "edited");
    bool sets = value_is_true(rm_get(edit->edited, "sets"));
    if (edit->edited.type == RM_NIL || (sets && has_error(trial, OPTION_CODE)))
        refuse(edit);
    else if (is_broken(trial))
        start_control(edit);
    else
        store(edit);
}

void edit_start(struct edit *edit)
{
    edit->trial_settings = *edit->settings;
    edit->trial_settings.builds = true;
    edit->trial_settings.only = rm_nil();
    edit->trial_settings.edit = edit->request;
    edit->trial = build_start(&edit->trial_settings, &nowhere, on_trial_finished);
}

void edit_stop(struct edit *edit)
{
    if (edit->control)
        build_free(edit->control);
    if (edit->trial)
        build_free(edit->trial);
    edit->trial = edit->control = NULL;
}
