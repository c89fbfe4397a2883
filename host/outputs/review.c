#include "outputs/review.h"

#include "disk/files.h"
#include "outputs/owners.h"
#include "outputs/page.h"
#include "system/storage.h"

/* Notes how a path and its folders are spelt. Gives the other spelling of one, if there is one. */
static const char *note_spelling(struct commit *commit, struct map *spellings, const char *path)
{
    for (; strcmp(path, ".") != 0; path = path_parent(commit->arena, path)) {
        const char **known =
            map_obtain(spellings, system_fold_case(commit->arena, path), sizeof *known);
        if (*known)
            return strcmp(*known, path) == 0 ? NULL : *known;
        *known = path;
    }
    return NULL;
}

void review_names(struct commit *commit)
{
    struct map spellings = {0};
    commit_settle(commit);
    for (size_t i = 0; i < commit->old.count; i++) {
        const struct output *output = commit->claims[i].output;
        if (output->is_kept && !output->is_delivered && path_exists(output->spot.absolute))
            note_spelling(commit, &spellings, output->spot.path);
    }
    for (size_t i = 0; i < commit->build->target_count; i++) {
        struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            const char *path = delivery->outputs[j]->spot.path;
            const char *other = note_spelling(commit, &spellings, path);
            if (other)
                commit_refuse(commit, delivery, "output", path,
                              arena_format(commit->arena,
                                           "it collides with %s on a disk that ignores letter "
                                           "case; rename one of the two",
                                           other));
        }
    }
    map_free(&spellings);
}

bool review_is_stale(struct commit *commit, struct output *output)
{
    if (!output->claims || output->is_kept || !spot_stays_inside(commit->arena, &output->spot))
        return false;
    output_examine(output);
    return output->sight.kind == ENTRY_FILE &&
           !guard_is_input(&commit->guard, &output->spot, output->sight);
}

static bool holds_stale_files(struct commit *commit, const char *path)
{
    const char *prefix = arena_format(commit->arena, "%s/", path);
    for (size_t i = 0; i < commit->old.count; i++) {
        struct output *output = commit->claims[i].output;
        if (starts_with(output->spot.path, prefix) && review_is_stale(commit, output))
            return true;
    }
    return false;
}

/* Why the rename would fail, as a libuv error. What is stale will be gone by then. */
static int find_obstacle(struct commit *commit, struct output *output)
{
    if (output->sight.kind == ENTRY_FOLDER)
        return holds_stale_files(commit, output->spot.path) ? 0 : UV_EISDIR;
    int error = entry_wait_for_release(output->spot.absolute);
    if (error)
        return error;
    struct output *above = output;
    do
        above = commit_output(commit, path_parent(commit->arena, above->spot.path));
    while (strcmp(above->spot.path, ".") != 0 && entry_kind(above->spot.absolute) == ENTRY_NONE);
    if (!folder_exists(above->spot.absolute))
        return review_is_stale(commit, above) ? 0 : UV_ENOTDIR;
    return entry_check_writable(above->spot.absolute);
}

static enum origin origin_of(struct commit *commit, const struct output *output)
{
    if (!output->claims)
        return ORIGIN_USER;
    for (const struct claim *claim = output->claims; claim; claim = claim->next) {
        if (claim->standing != STANDING_RIVAL || owners_copy_one_file(commit, claim))
            continue;
        if (output->is_shared && (output->is_edited || page_on_disk_is_shared(output)))
            break;
        if (!commit->guard.rival)
            commit->guard.rival = owners_describe(commit, &claim->entry->owner);
        return ORIGIN_RIVAL;
    }
    return output->is_edited ? ORIGIN_EDITED : ORIGIN_OURS;
}

/* On a disk that ignores case, an output that changed only in case finds its stale self there. */
static bool is_respelt(struct commit *commit, const struct output *output)
{
    if (output->claims || output->sight.kind != ENTRY_FILE)
        return false;
    const char *key = system_fold_case(commit->arena, output->spot.path);
    for (size_t i = 0; i < commit->old.count; i++) {
        struct output *old = commit->claims[i].output;
        if (!old->is_kept && strcmp(system_fold_case(commit->arena, old->spot.path), key) == 0 &&
            entries_are_one(old->spot.absolute, output->spot.absolute))
            return review_is_stale(commit, old);
    }
    return false;
}

static void review_file(struct commit *commit, struct delivery *delivery, struct output *output)
{
    output_examine(output);
    if (is_respelt(commit, output)) {
        output->sight = (struct sight){ENTRY_NONE};
        output->is_due = true;
    }
    if (!output->is_due) {
        output->is_source =
            !output->claims && guard_is_input(&commit->guard, &output->spot, output->sight);
        return;
    }
    int obstacle = find_obstacle(commit, output);
    if (obstacle)
        commit_refuse(commit, delivery, "output", output->spot.path,
                      commit_cannot_write(commit->arena, obstacle));
    else
        guard_judge(&commit->guard, &output->spot, output->sight, origin_of(commit, output));
}

void review_files(struct commit *commit)
{
    struct map reviewed = {0};
    commit_settle(commit);
    for (size_t i = 0; i < commit->build->target_count; i++) {
        struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            bool *is_done = map_obtain(&reviewed, delivery->outputs[j]->spot.path, sizeof *is_done);
            if (!*is_done)
                review_file(commit, delivery, delivery->outputs[j]);
            *is_done = delivery->count > 0;
        }
    }
    map_free(&reviewed);
}

void review_check(struct commit *commit)
{
    bool lacks_report = page_report_is_absent(commit);
    commit_settle(commit);
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            struct output *output = delivery->outputs[j];
            if (output->target != delivery->target)
                continue;
            output_examine(output);
            if (output->is_due && !(lacks_report && page_is_in_report(output->spot.path)))
                commit_report(commit, delivery->target->findings, "stale", output->spot.path,
                              "it is missing or out of date; build without --check");
        }
    }
    for (size_t i = 0; i < commit->outputs.count; i++) {
        struct output *output = commit->outputs.entries[i].record;
        if (review_is_stale(commit, output))
            commit_report(commit, commit->build->findings, "stale", output->spot.path,
                          "nothing makes it any more; build without --check to remove it");
    }
}
