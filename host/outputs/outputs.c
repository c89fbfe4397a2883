#include "outputs/outputs.h"

#include <stdlib.h>

#include "disk/files.h"
#include "outputs/depfile.h"
#include "outputs/owners.h"
#include "outputs/page.h"
#include "outputs/review.h"
#include "outputs/saves.h"
#include "outputs/staging.h"
#include "system/storage.h"

static struct delivery plan_delivery(struct commit *commit, struct target *target)
{
    rm_value wanted = rm_get(target->value, "outputs");
    struct delivery delivery = {target, owners_this_build(commit, target->name),
                                arena_alloc(commit->arena, rm_count(wanted), sizeof(void *))};
    delivery.whole = target->value.type != RM_NIL &&
                     !findings_fail(target->findings, commit->build->settings->strict);
    for (size_t i = 0; i < rm_count(wanted); i++) {
        rm_value entry = rm_item(wanted, i);
        if (!delivery.whole && !value_is_true(rm_get(entry, "diagnostic")))
            continue;
        struct output *output = commit_output(commit, rm_get(entry, "path").string);
        struct buffer *content = buffer_of(rm_get(entry, "content"));
        if (output->content && !hash_equal(output->content->hash, content->hash)) {
            commit_refuse(commit, &delivery, "output", output->spot.path,
                          arena_format(commit->arena,
                                       "target \"%s\" writes it too; rename one of the two",
                                       output->target->name));
            break;
        }
        output->content = content;
        output->target = output->target ? output->target : target;
        delivery.outputs[delivery.count++] = output;
    }
    return delivery;
}

static int compare_paths(const void *left, const void *right)
{
    return natural_compare(((const rm_value *)left)->string, ((const rm_value *)right)->string);
}

static void list_outputs(struct commit *commit)
{
    rm_value list = commit->build->outputs;
    commit_settle(commit);
    for (size_t i = 0; i < commit->outputs.count; i++) {
        const struct output *output = commit->outputs.entries[i].record;
        if (output->is_delivered)
            value_push(commit->arena, list, rm_string(output->spot.path));
    }
    if (rm_count(list) > 0)
        qsort(list.table->items, rm_count(list), sizeof(rm_value), compare_paths);
}

/* The list's own name may be taken by a file of the user's. */
static void review_list(struct commit *commit)
{
    if (commit->old.is_a_list)
        return;
    struct spot spot = commit_output(commit, MARKER_NAME)->spot;
    struct sight sight = sight_of(spot.absolute);
    if (!hash_equal(sight.hash, hash_of_string("")))
        guard_judge(&commit->guard, &spot, sight, ORIGIN_USER);
}

static int update(struct commit *commit)
{
    review_list(commit);
    review_files(commit);
    if (commit->build->settings->depfile)
        depfile_review(commit);
    if (!guard_agrees(&commit->guard))
        return 0;
    int error = staging_run(commit);
    if (!error)
        list_outputs(commit);
    return error;
}

/* The lock lets two builds share a folder: each finds the other's work whole. */
static int lock_and_commit(struct commit *commit)
{
    bool checking = commit->build->settings->check;
    int error = !checking && commit->outputs.count > 0 ? folder_make(places.out) : 0;
    if (error)
        return error;
    int lock = system_lock_folder(places.out, checking);
    commit->old = manifest_read(commit->arena, path_join(commit->arena, places.out, MARKER_NAME));
    owners_read_claims(commit);
    owners_warn_of_orphans(commit);
    review_names(commit);
    page_compose(commit);
    if (checking) {
        review_check(commit);
        list_outputs(commit);
    } else {
        error = update(commit);
    }
    system_unlock_folder(lock);
    return error;
}

/* Nobody named the default folder, so a link there may have come with a download. */
static bool is_led_astray(struct commit *commit)
{
    const char *way = path_relative(commit->arena, places.project, places.out);
    return !commit->build->settings->out_is_named && !path_is_contained(way);
}

static void commit_build(struct build *build)
{
    struct commit commit = {build, &build->arena, {build}};
    if (is_led_astray(&commit)) {
        guard_report(commit.arena, build->findings, "error", "output", build->settings->out,
                     "it is a link that leaves the project; remove it, or name it with --out");
        return;
    }
    commit.deliveries = arena_alloc(commit.arena, build->target_count, sizeof *commit.deliveries);
    for (size_t i = 0; i < build->target_count; i++)
        commit.deliveries[i] = plan_delivery(&commit, &build->targets[i]);

    int error = lock_and_commit(&commit);
    if (error)
        commit_report(&commit, build->findings, "output", "",
                      commit_cannot_write(commit.arena, error));
    guard_free(&commit.guard);
    map_free(&commit.parties);
    map_free(&commit.outputs);
}

static void commit_outputs(struct build *build)
{
    if (build->settings->builds)
        commit_build(build);
    else
        saves_commit(build);
}

static void write_depfile(struct build *build)
{
    if (build->settings->depfile && !build->settings->check)
        depfile_write(build);
}

const struct destination output_folder = {commit_outputs, write_depfile};
