#include "outputs/staging.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/places.h"
#include "store/copies.h"
#include "store/store.h"

void staging_clear(struct commit *commit)
{
    folder_remove(path_join(commit->arena, places.out, STAGING_NAME));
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
        above = commit_output(commit, path_parent(commit->arena, above->path));
    while (strcmp(above->path, ".") != 0 && !path_exists(above->absolute));
    if (!folder_exists(above->absolute))
        return above->listed ? 0 : ENOTDIR;
    return access(above->absolute, W_OK) == 0 ? 0 : errno;
}

static bool may_write(struct commit *commit, struct delivery *delivery, const struct output *output)
{
    int obstacle = find_obstacle(commit, output);
    const char *problem = obstacle ? commit_cannot_write(commit, obstacle) : NULL;
    if (!problem && is_an_input(commit, output))
        problem = "it is a source of this build, and would be overwritten; choose another --out";
    if (problem)
        commit_refuse(commit, delivery, "output", output->path, problem);
    return !problem;
}

/* A copy for each output of the delivery, with no path where none is needed. */
static struct copy *plan_copies(struct commit *commit, struct delivery *delivery)
{
    struct copy *copies = arena_alloc(commit->arena, delivery->count, sizeof *copies);
    for (size_t i = 0; i < delivery->count; i++) {
        const struct output *output = delivery->outputs[i];
        if (output->staged || output_is_up_to_date(output) || !may_write(commit, delivery, output))
            continue;
        const char *path = arena_format(commit->arena, "%s/" STAGING_NAME "/%zu", places.out,
                                        commit->staged_count++);
        copies[i] = (struct copy){output->content->hash, output->content->blob.size, path};
    }
    return copies;
}

void staging_fill(struct commit *commit, struct delivery *delivery)
{
    struct copy *copies = plan_copies(commit, delivery);
    copies_make(copies, delivery->count, commit->build->settings->jobs);
    for (size_t i = 0; i < delivery->count; i++) {
        struct output *output = delivery->outputs[i];
        if (copies[i].error == STORE_LOST)
            commit_refuse(commit, delivery, LOST_BUFFER_CODE, output->path, LOST_BUFFER_MESSAGE);
        else if (copies[i].error)
            commit_refuse(commit, delivery, "output", output->path,
                          commit_cannot_write(commit, copies[i].error));
        else if (copies[i].path)
            output->staged = copies[i].path;
    }
}

void staging_install(struct commit *commit, struct delivery *delivery)
{
    for (size_t i = 0; i < delivery->count; i++) {
        struct output *output = delivery->outputs[i];
        if (!output->staged)
            continue;
        int error = folder_make_parent(output->absolute);
        if (!error && rename(output->staged, output->absolute) != 0)
            error = errno;
        if (error)
            commit_refuse(commit, delivery, "output", output->path,
                          commit_cannot_write(commit, error));
        else
            value_push(commit->arena, commit->build->written, rm_string(output->path));
        output->staged = NULL;
    }
}
