#include "outputs/commit.h"

#include <sys/stat.h>

#include "base/files.h"
#include "base/places.h"
#include "cache/stamps.h"

struct output *commit_output(struct commit *commit, const char *path)
{
    struct output *output = map_obtain(&commit->outputs, path, sizeof *output);
    if (!output->path) {
        output->path = path;
        output->absolute = path_join(commit->arena, places.out, path);
    }
    return output;
}

void commit_report(struct commit *commit, rm_value findings, const char *code, const char *path,
                   const char *message)
{
    rm_value finding = value_error(commit->arena, code, message);
    const char *file = path_join(commit->arena, commit->build->settings->out, path);
    value_set(commit->arena, finding, "file", rm_string(file));
    value_push(commit->arena, findings, finding);
}

void commit_refuse(struct commit *commit, struct delivery *delivery, const char *code,
                   const char *path, const char *message)
{
    commit_report(commit, delivery->target->findings, code, path, message);
    delivery->count = 0;
    delivery->whole = false;
}

const char *commit_cannot_write(struct commit *commit, int error)
{
    return arena_format(commit->arena, "it cannot be written: %s", file_error(error));
}

bool output_is_up_to_date(const struct output *output)
{
    struct stat status;
    return stat(output->absolute, &status) == 0 &&
           (size_t)status.st_size == output->content->blob.size &&
           hash_equal(stamps_hash(output->absolute), output->content->hash);
}
