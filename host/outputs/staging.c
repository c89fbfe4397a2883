#include "outputs/staging.h"

#include "disk/files.h"
#include "outputs/page.h"
#include "outputs/review.h"
#include "store/copies.h"
#include "store/store.h"

/* Removes the folder, with whatever a refused delivery or a killed build has left there. */
static void clear(struct commit *commit)
{
    folder_remove(path_join(commit->arena, places.out, STAGING_NAME));
}

static const char *next_staged_path(struct commit *commit)
{
    return arena_format(commit->arena, "%s/" STAGING_NAME "/%zu", places.out,
                        commit->staged_count++);
}

/* A copy for each output of the delivery, with no path where none is needed. */
static struct copy *plan_copies(struct commit *commit, struct delivery *delivery)
{
    struct copy *copies = arena_alloc(commit->arena, delivery->count, sizeof *copies);
    for (size_t i = 0; i < delivery->count; i++) {
        const struct output *output = delivery->outputs[i];
        if (output->is_due && !output->staged && !output->is_shared)
            copies[i] = (struct copy){output->content->hash, output->content->blob.size,
                                      next_staged_path(commit)};
    }
    return copies;
}

static void fill(struct commit *commit, struct delivery *delivery)
{
    struct copy *copies = plan_copies(commit, delivery);
    copies_make(copies, delivery->count, commit->build->settings->jobs);
    for (size_t i = 0; i < delivery->count; i++) {
        struct output *output = delivery->outputs[i];
        if (copies[i].error == STORE_LOST)
            commit_refuse(commit, delivery, LOST_BUFFER_CODE, output->spot.path,
                          LOST_BUFFER_MESSAGE);
        else if (copies[i].error)
            commit_refuse(commit, delivery, "output", output->spot.path,
                          commit_cannot_write(commit->arena, copies[i].error));
        else if (copies[i].path)
            output->staged = copies[i].path;
    }
}

/* It comes last, since it lists only the deliveries that have got this far. */
static int fill_page(struct commit *commit, struct output *page)
{
    if (!page || !page->is_due)
        return 0;
    page->staged = next_staged_path(commit);
    return file_write(page->staged, page->content->blob.data, page->content->blob.size);
}

static void remove_empty_parents(struct commit *commit, const char *path)
{
    for (int error = 0; error == 0 || error == UV_ENOENT;) {
        path = path_parent(commit->arena, path);
        if (strcmp(path, ".") == 0)
            return;
        error = entry_remove_empty_folder(path_join(commit->arena, places.out, path));
    }
}

static void remove_if_stale(struct commit *commit, struct output *output)
{
    bool is_stale = review_is_stale(commit, output);
    int error = is_stale ? entry_wait_for_release(output->spot.absolute) : 0;
    if (is_stale && !error)
        error = output->is_edited ? guard_keep(&commit->guard, &output->spot)
                                  : entry_remove_file(output->spot.absolute);
    if (error) {
        output->is_stuck = true;
        commit_report(commit, commit->build->findings, "output", output->spot.path,
                      arena_format(commit->arena, "it is stale, and cannot be removed: %s",
                                   file_error(error)));
    }
    /* Also those of a file that a killed build removed, or never moved in. */
    if (!output->is_kept && spot_stays_inside(commit->arena, &output->spot))
        remove_empty_parents(commit, output->spot.path);
}

/* Staging takes time, in which somebody may have saved over the file. */
static int move_in(struct commit *commit, struct output *output)
{
    struct sight now = sight_of(output->spot.absolute);
    bool has_changed = !hash_equal(now.hash, output->sight.hash);
    int error = 0;
    if (now.kind == ENTRY_FILE && (output->is_edited || has_changed))
        error = guard_keep(&commit->guard, &output->spot);
    if (!error)
        error = entry_move(output->staged, output->spot.absolute);
    if (!error)
        value_push(commit->arena, commit->build->written, rm_string(output->spot.path));
    output->staged = NULL;
    return error;
}

static void install(struct commit *commit, struct delivery *delivery)
{
    for (size_t i = 0; i < delivery->count; i++) {
        struct output *output = delivery->outputs[i];
        int error = output->staged ? move_in(commit, output) : 0;
        if (error) {
            output->is_shared = false; /* so that the list keeps the hash that it still has */
            commit_refuse(commit, delivery, "output", output->spot.path,
                          commit_cannot_write(commit->arena, error));
        }
    }
}

static int write_list(struct commit *commit, bool both)
{
    struct manifest next = commit_next_manifest(commit, both);
    if (next.count + commit->old.count == 0)
        return 0;
    return manifest_write(&next, path_join(commit->arena, places.out, MARKER_NAME),
                          path_join(commit->arena, places.out, STAGING_NAME "/list"));
}

static bool has_files_to_install(struct commit *commit)
{
    for (size_t i = 0; i < commit->outputs.count; i++) {
        const struct output *output = commit->outputs.entries[i].record;
        if (output->staged && (output->is_delivered || output->is_shared))
            return true;
    }
    return false;
}

static int fill_and_install(struct commit *commit)
{
    for (size_t i = 0; i < commit->build->target_count; i++)
        fill(commit, &commit->deliveries[i]);
    commit_settle(commit);
    struct output *page = page_compose(commit);
    int error = fill_page(commit, page);
    if (!error && has_files_to_install(commit))
        error = write_list(commit, true);
    if (error)
        return error;

    for (size_t i = 0; i < commit->old.count; i++) {
        if (commit->claims[i].output->claims == &commit->claims[i])
            remove_if_stale(commit, commit->claims[i].output);
    }
    for (size_t i = 0; i < commit->build->target_count; i++)
        install(commit, &commit->deliveries[i]);
    error = page && page->staged ? move_in(commit, page) : 0;
    return error ? error : write_list(commit, false);
}

int staging_run(struct commit *commit)
{
    clear(commit);
    int error = fill_and_install(commit);
    clear(commit);
    return error;
}
