#include "outputs/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/places.h"
#include "cache/stamps.h"
#include "outputs/depfile.h"
#include "outputs/staging.h"

static struct delivery plan_delivery(struct commit *commit, struct target *target)
{
    rm_value wanted = rm_get(target->value, "outputs");
    struct delivery delivery = {target,
                                arena_alloc(commit->arena, rm_count(wanted), sizeof(void *))};
    delivery.whole = target->value.type != RM_NIL &&
                     !findings_fail(target->findings, commit->build->settings->strict);
    for (size_t i = 0; i < rm_count(wanted); i++) {
        rm_value entry = rm_item(wanted, i);
        if (!delivery.whole && !value_is_true(rm_get(entry, "diagnostic")))
            continue;
        struct output *output = commit_output(commit, rm_get(entry, "path").string);
        const struct buffer *content = buffer_of(rm_get(entry, "content"));
        if (output->content && !hash_equal(output->content->hash, content->hash)) {
            commit_refuse(commit, &delivery, "output", output->path,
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

/* Whether this build has the last word on an entry of the old manifest. */
static bool is_superseded(const struct commit *commit, const struct manifest_entry *entry)
{
    if (strcmp(entry->project, commit->project) != 0)
        return false;
    for (size_t i = 0; i < commit->build->target_count; i++) {
        if (strcmp(commit->deliveries[i].target->name, entry->target) == 0)
            return commit->deliveries[i].whole;
    }
    return rm_count(commit->build->settings->only) == 0; /* its target has left the project */
}

/* The manifest as it is to be. With `both`, old entries all stay, which covers a killed build. */
static struct manifest next_manifest(struct commit *commit, bool both)
{
    struct manifest next = {0};
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            struct output *output = delivery->outputs[j];
            const char *hash = arena_string(commit->arena, hash_name(output->content->hash).text);
            struct manifest_entry entry = {hash, commit->project, delivery->target->name,
                                           output->path};
            manifest_add(commit->arena, &next, entry);
            output->kept = true;
        }
    }
    for (size_t i = 0; i < commit->old.count; i++) {
        const struct manifest_entry *entry = &commit->old.entries[i];
        bool stays = !is_superseded(commit, entry) || commit_output(commit, entry->path)->stuck;
        commit_output(commit, entry->path)->kept |= stays;
        if (stays || both)
            manifest_add(commit->arena, &next, *entry);
    }
    return next;
}

/* A file that was changed since rigmill wrote it is somebody's work now, and is never stale. */
static bool is_stale(struct commit *commit, const struct manifest_entry *entry)
{
    const struct output *output = commit_output(commit, entry->path);
    return !output->kept && strcmp(hash_name(stamps_hash(output->absolute)).text, entry->hash) == 0;
}

static void remove_empty_parents(struct commit *commit, const char *path)
{
    do
        path = path_parent(commit->arena, path);
    while (strcmp(path, ".") != 0 &&
           (rmdir(path_join(commit->arena, places.out, path)) == 0 || errno == ENOENT));
}

static void remove_stale(struct commit *commit)
{
    for (size_t i = 0; i < commit->old.count; i++) {
        struct output *output = commit_output(commit, commit->old.entries[i].path);
        if (is_stale(commit, &commit->old.entries[i]) && unlink(output->absolute) != 0) {
            output->stuck = true;
            commit_report(commit, commit->build->findings, "output", output->path,
                          arena_format(commit->arena, "it is stale, and cannot be removed: %s",
                                       file_error(errno)));
        }
        if (!output->kept) /* also of a file that a killed build removed, or never moved in */
            remove_empty_parents(commit, output->path);
    }
}

static void check(struct commit *commit)
{
    next_manifest(commit, false);
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            if (!output_is_up_to_date(delivery->outputs[j]))
                commit_report(commit, delivery->target->findings, "stale",
                              delivery->outputs[j]->path,
                              "it is missing or out of date; build without --check");
        }
    }
    for (size_t i = 0; i < commit->old.count; i++) {
        if (is_stale(commit, &commit->old.entries[i]))
            commit_report(commit, commit->build->findings, "stale", commit->old.entries[i].path,
                          "nothing makes it any more; build without --check to remove it");
    }
}

static bool has_files_to_install(const struct commit *commit)
{
    for (size_t i = 0; i < commit->build->target_count; i++) {
        for (size_t j = 0; j < commit->deliveries[i].count; j++) {
            if (commit->deliveries[i].outputs[j]->staged)
                return true;
        }
    }
    return false;
}

static int update(struct commit *commit)
{
    staging_clear(commit);
    for (size_t i = 0; i < commit->build->target_count; i++)
        staging_fill(commit, &commit->deliveries[i]);

    struct manifest both = next_manifest(commit, true);
    int error = has_files_to_install(commit) ? manifest_write(&both) : 0;
    if (!error) {
        remove_stale(commit);
        for (size_t i = 0; i < commit->build->target_count; i++)
            staging_install(commit, &commit->deliveries[i]);
        struct manifest next = next_manifest(commit, false);
        error = next.count + commit->old.count > 0 ? manifest_write(&next) : 0;
    }
    staging_clear(commit);
    return error;
}

static int compare_paths(const void *left, const void *right)
{
    return natural_compare(((const rm_value *)left)->string, ((const rm_value *)right)->string);
}

static void list_outputs(struct commit *commit)
{
    rm_value list = commit->build->outputs;
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            if (delivery->outputs[j]->target == delivery->target)
                value_push(commit->arena, list, rm_string(delivery->outputs[j]->path));
        }
    }
    if (rm_count(list) > 0)
        qsort(list.table->items, rm_count(list), sizeof(rm_value), compare_paths);
}

/* The lock lets two builds share a folder: each finds the other's work whole. */
static int lock_and_commit(struct commit *commit)
{
    bool checking = commit->build->settings->check;
    int error = !checking && commit->outputs.count > 0 ? folder_make(places.out) : 0;
    if (error)
        return error;
    int folder = open(places.out, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        flock(folder, checking ? LOCK_SH : LOCK_EX);
    commit->old = manifest_read(commit->arena);
    for (size_t i = 0; i < commit->old.count; i++)
        commit_output(commit, commit->old.entries[i].path)->listed = true;
    if (checking)
        check(commit);
    else
        error = update(commit);
    if (folder >= 0)
        close(folder);
    return error;
}

/* The project's path below the folder that it shares with the outputs. That tells hero/art from
 * boss/art, and stays the same when the whole tree moves. */
static const char *project_as_seen_from_out(struct arena *arena)
{
    const char *project = arena_format(arena, "%s/", places.project);
    const char *out = arena_format(arena, "%s/", places.out);
    size_t shared = 0;
    for (size_t i = 0; project[i] != '\0' && project[i] == out[i]; i++) {
        if (project[i] == '/')
            shared = i + 1;
    }
    return project[shared] == '\0' ? "" : places.project + shared;
}

static void commit_outputs(struct build *build)
{
    struct commit commit = {build, &build->arena};
    commit.project = project_as_seen_from_out(commit.arena);
    commit.deliveries = arena_alloc(commit.arena, build->target_count, sizeof *commit.deliveries);
    for (size_t i = 0; i < build->target_count; i++)
        commit.deliveries[i] = plan_delivery(&commit, &build->targets[i]);

    int error = lock_and_commit(&commit);
    if (error)
        commit_report(&commit, build->findings, "output", "", commit_cannot_write(&commit, error));
    else
        list_outputs(&commit);
    map_free(&commit.outputs);
}

static void write_depfile(struct build *build)
{
    if (!build->settings->depfile || build->settings->check)
        return;
    int error = depfile_write(build, build->settings->depfile);
    if (!error)
        return;
    rm_value finding = value_error(&build->arena, "output", file_error(error));
    value_set(&build->arena, finding, "file", rm_string(build->settings->depfile));
    value_push(&build->arena, build->findings, finding);
    build->ok = false;
}

const struct destination output_folder = {commit_outputs, write_depfile};
