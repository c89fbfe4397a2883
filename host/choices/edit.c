#include "choices/edit.h"

#include "choices/verdict.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "system/storage.h"

enum {
    ATTEMPT_LIMIT = 1000 /* each that is lost, another edit has won */
};

static void ignore_results(struct build *build)
{
    (void)build;
}

static const struct destination nowhere = {ignore_results, ignore_results};

static void finish(struct edit *edit, enum edit_result result)
{
    edit->result = result;
    edit->finished(edit);
}

static void refuse(struct edit *edit, rm_value reasons)
{
    edit->findings = reasons;
    finish(edit, verdict_has_conflict(reasons) ? EDIT_CONFLICT : EDIT_REFUSED);
}

static void refuse_file(struct edit *edit, const char *cause)
{
    struct arena *arena = &edit->trial->arena;
    rm_value finding =
        value_error(arena, "output", arena_format(arena, "cannot write it: %s", cause));
    value_set(arena, finding, "file", rm_string(CHOICES_FILE));
    refuse(edit, VALUE_LIST(arena, finding));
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
        edit->findings = verdict_remarks(edit->trial);
        finish(edit, is_needed ? EDIT_STORED : EDIT_NEEDLESS);
    }
}

static void on_control_finished(struct build *control)
{
    struct edit *edit = CONTAINER_OF(control->settings, struct edit, control_settings);
    rm_value reasons = verdict_against(edit->trial, control);
    if (rm_count(reasons) > 0)
        refuse(edit, reasons);
    else
        store(edit);
}

static void on_trial_finished(struct build *trial)
{
    struct edit *edit = CONTAINER_OF(trial->settings, struct edit, trial_settings);
    edit->edited = rm_get(trial->project.value, "edited");
    rm_value reasons = verdict_against(trial, NULL), doubted = verdict_doubted_targets(trial);
    if (rm_count(reasons) > 0) {
        refuse(edit, reasons);
    } else if (doubted.type != RM_NIL) {
        edit->control_settings = edit->trial_settings;
        edit->control_settings.edit = rm_nil();
        edit->control_settings.only = doubted;
        edit->control = build_start(&edit->control_settings, &nowhere, on_control_finished);
    } else {
        store(edit);
    }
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
