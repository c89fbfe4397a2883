#include "build/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/places.h"
#include "build/manifest.h"
#include "cache/stamps.h"
#include "cache/store.h"
#include "values/buffer.h"

#define STAGING_NAME MARKER_NAME "-staging"

/* One path in the output folder. */
struct output {
    const char *path, *absolute;
    const struct buffer *content;
    const struct target *target; /* the first that wants it */
    const char *staged;          /* NULL if the file there is right already */
    bool listed;                 /* in the old manifest */
    bool kept;                   /* in the new one */
    bool stuck;                  /* stale, but it cannot be removed yet */
};

/* What one target puts there. */
struct delivery {
    struct target *target;
    struct output **outputs;
    size_t count;
    bool whole; /* it replaces all that the target wrote before, not only its diagnostics */
};

struct commit {
    struct build *build;
    struct arena *arena;
    const char *project;
    struct map outputs; /* by path */
    struct delivery *deliveries;
    struct manifest old;
    size_t staged_count;
};

static struct output *output_at(struct commit *commit, const char *path)
{
    struct output *output = map_obtain(&commit->outputs, path, sizeof *output);
    if (!output->path) {
        output->path = path;
        output->absolute = path_join(commit->arena, places.out, path);
    }
    return output;
}

static void report(struct commit *commit, rm_value findings, const char *code, const char *path,
                   const char *message)
{
    rm_value finding = value_error(commit->arena, code, message);
    const char *file = path_join(commit->arena, commit->build->settings->out, path);
    value_set(commit->arena, finding, "file", rm_string(file));
    value_push(commit->arena, findings, finding);
}

static void refuse(struct commit *commit, struct delivery *delivery, const char *code,
                   const char *path, const char *message)
{
    report(commit, delivery->target->findings, code, path, message);
    delivery->count = 0;
    delivery->whole = false;
}

static const char *cannot_write(struct commit *commit, int error)
{
    return arena_format(commit->arena, "it cannot be written: %s", file_error(error));
}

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
        struct output *output = output_at(commit, rm_get(entry, "path").string);
        const struct buffer *content = buffer_of(rm_get(entry, "content"));
        if (output->content && !hash_equal(output->content->hash, content->hash)) {
            refuse(commit, &delivery, "output", output->path,
                   arena_format(commit->arena, "target \"%s\" writes it too; rename one of the two",
                                output->target->name));
            break;
        }
        output->content = content;
        output->target = output->target ? output->target : target;
        delivery.outputs[delivery.count++] = output;
    }
    return delivery;
}

static bool is_up_to_date(const struct output *output)
{
    return hash_equal(stamps_hash(output->absolute), output->content->hash);
}

static bool is_an_input(struct commit *commit, const struct output *output)
{
    struct stat there, input;
    if (output->listed || stat(output->absolute, &there) != 0)
        return false;
    const struct map *seen = &commit->build->seen.states;
    bool found = false;
    for (size_t i = 0; i < seen->count && !found; i++) {
        struct arena arena = {0};
        const char *name = seen->entries[i].key;
        found = name[0] == INPUT_FILE && stat(places_resolve(&arena, name + 1), &input) == 0 &&
                input.st_dev == there.st_dev && input.st_ino == there.st_ino;
        arena_free(&arena);
    }
    return found;
}

static bool holds_listed_files(struct commit *commit, const char *path)
{
    const char *prefix = arena_format(commit->arena, "%s/", path);
    for (size_t i = 0; i < commit->old.count; i++) {
        if (starts_with(commit->old.entries[i].path, prefix))
            return true;
    }
    return false;
}

/* Why the rename would fail, as an errno. What rigmill wrote itself will be gone by then. */
static int find_obstacle(struct commit *commit, const struct output *output)
{
    if (folder_exists(output->absolute))
        return holds_listed_files(commit, output->path) ? 0 : EISDIR;
    const struct output *above = output;
    do
        above = output_at(commit, path_parent(commit->arena, above->path));
    while (strcmp(above->path, ".") != 0 && !path_exists(above->absolute));
    if (!folder_exists(above->absolute))
        return above->listed ? 0 : ENOTDIR;
    return access(above->absolute, W_OK) == 0 ? 0 : errno;
}

static void stage_output(struct commit *commit, struct delivery *delivery, struct output *output)
{
    struct text bytes = {0};
    int obstacle = find_obstacle(commit, output);
    if (obstacle) {
        refuse(commit, delivery, "output", output->path, cannot_write(commit, obstacle));
    } else if (is_an_input(commit, output)) {
        refuse(commit, delivery, "output", output->path,
               "it is a source of this build, and would be overwritten; choose another --out");
    } else if (!store_read_object(output->content->hash, output->content->blob.size, &bytes)) {
        refuse(commit, delivery, LOST_BUFFER_CODE, output->path, LOST_BUFFER_MESSAGE);
    } else {
        const char *staged = arena_format(commit->arena, "%s/" STAGING_NAME "/%zu", places.out,
                                          commit->staged_count++);
        int error = file_write(staged, bytes.data, bytes.size);
        if (error)
            refuse(commit, delivery, "output", output->path, cannot_write(commit, error));
        output->staged = error ? NULL : staged;
    }
    text_free(&bytes);
}

static void stage(struct commit *commit, struct delivery *delivery)
{
    for (size_t i = 0; i < delivery->count; i++) {
        if (!delivery->outputs[i]->staged && !is_up_to_date(delivery->outputs[i]))
            stage_output(commit, delivery, delivery->outputs[i]);
    }
}

static void install(struct commit *commit, struct delivery *delivery)
{
    for (size_t i = 0; i < delivery->count; i++) {
        struct output *output = delivery->outputs[i];
        if (!output->staged)
            continue;
        int error = folder_make_parent(output->absolute);
        if (!error && rename(output->staged, output->absolute) != 0)
            error = errno;
        if (error)
            refuse(commit, delivery, "output", output->path, cannot_write(commit, error));
        else
            value_push(commit->arena, commit->build->written, rm_string(output->path));
        output->staged = NULL;
    }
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
        bool stays = !is_superseded(commit, entry) || output_at(commit, entry->path)->stuck;
        output_at(commit, entry->path)->kept |= stays;
        if (stays || both)
            manifest_add(commit->arena, &next, *entry);
    }
    return next;
}

/* A file that was changed since rigmill wrote it is somebody's work now, and is never stale. */
static bool is_stale(struct commit *commit, const struct manifest_entry *entry)
{
    const struct output *output = output_at(commit, entry->path);
    return !output->kept && strcmp(hash_name(stamps_hash(output->absolute)).text, entry->hash) == 0;
}

static void remove_stale(struct commit *commit)
{
    for (size_t i = 0; i < commit->old.count; i++) {
        const char *path = commit->old.entries[i].path;
        if (!is_stale(commit, &commit->old.entries[i]))
            continue;
        struct output *output = output_at(commit, path);
        output->stuck = unlink(output->absolute) != 0 && errno != ENOENT;
        if (output->stuck)
            report(commit, commit->build->findings, "output", path,
                   arena_format(commit->arena, "it is stale, and cannot be removed: %s",
                                file_error(errno)));
        do
            path = path_parent(commit->arena, path);
        while (strcmp(path, ".") != 0 && rmdir(path_join(commit->arena, places.out, path)) == 0);
    }
}

static void check(struct commit *commit)
{
    next_manifest(commit, false);
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            if (!is_up_to_date(delivery->outputs[j]))
                report(commit, delivery->target->findings, "stale", delivery->outputs[j]->path,
                       "it is missing or out of date; build without --check");
        }
    }
    for (size_t i = 0; i < commit->old.count; i++) {
        if (is_stale(commit, &commit->old.entries[i]))
            report(commit, commit->build->findings, "stale", commit->old.entries[i].path,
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
    const char *staging = path_join(commit->arena, places.out, STAGING_NAME);
    folder_remove(staging);
    for (size_t i = 0; i < commit->build->target_count; i++)
        stage(commit, &commit->deliveries[i]);

    struct manifest both = next_manifest(commit, true);
    int error = has_files_to_install(commit) ? manifest_write(&both) : 0;
    if (!error) {
        remove_stale(commit);
        for (size_t i = 0; i < commit->build->target_count; i++)
            install(commit, &commit->deliveries[i]);
        struct manifest next = next_manifest(commit, false);
        error = next.count + commit->old.count > 0 ? manifest_write(&next) : 0;
    }
    folder_remove(staging);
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
        output_at(commit, commit->old.entries[i].path)->listed = true;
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

void outputs_commit(struct build *build)
{
    struct commit commit = {build, &build->arena};
    commit.project = project_as_seen_from_out(commit.arena);
    commit.deliveries = arena_alloc(commit.arena, build->target_count, sizeof *commit.deliveries);
    for (size_t i = 0; i < build->target_count; i++)
        commit.deliveries[i] = plan_delivery(&commit, &build->targets[i]);

    int error = lock_and_commit(&commit);
    if (error)
        report(&commit, build->findings, "output", "", cannot_write(&commit, error));
    else
        list_outputs(&commit);
    map_free(&commit.outputs);
}
