#include "outputs/commit.h"

#include "disk/files.h"

struct output *commit_output(struct commit *commit, const char *path)
{
    struct output *output = map_obtain(&commit->outputs, path, sizeof *output);
    if (!output->spot.path)
        output->spot = spot_in(commit->arena, places.out, commit->build->settings->out, path);
    return output;
}

/* Whether this build has the last word on an entry of the old list. */
static bool is_superseded(const struct commit *commit, const struct claim *claim)
{
    if (claim->output->is_stuck)
        return false;
    if (claim->standing != STANDING_OURS)
        return claim->standing == STANDING_LAPSED;
    if (claim->delivery)
        return claim->delivery->whole;
    return rm_count(commit->build->settings->only) == 0; /* its target has left the project */
}

void commit_settle(struct commit *commit)
{
    for (size_t i = 0; i < commit->outputs.count; i++) {
        struct output *output = commit->outputs.entries[i].record;
        output->is_delivered = output->is_kept = false;
    }
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++)
            delivery->outputs[j]->is_delivered = delivery->outputs[j]->is_kept = true;
    }
    for (size_t i = 0; i < commit->old.count; i++)
        commit->claims[i].output->is_kept |= !is_superseded(commit, &commit->claims[i]);
}

static const char *content_name(struct commit *commit, const struct output *output)
{
    return arena_string(commit->arena, hash_name(buffer_hash(output->content)).text);
}

/* Another build shares a file with this one for as long as both want the same bytes there. */
static void carry_over(struct commit *commit, struct manifest *next, const struct claim *claim)
{
    const struct output *output = claim->output;
    struct manifest_entry entry = *claim->entry;
    if (output->is_shared)
        entry.hash = content_name(commit, output);
    if (!output->is_delivered || strcmp(entry.hash, content_name(commit, output)) == 0)
        manifest_add(commit->arena, next, entry);
}

struct manifest commit_next_manifest(struct commit *commit, bool both)
{
    struct manifest next = {0};
    commit_settle(commit);
    for (size_t i = 0; i < commit->build->target_count; i++) {
        const struct delivery *delivery = &commit->deliveries[i];
        for (size_t j = 0; j < delivery->count; j++) {
            const struct output *output = delivery->outputs[j];
            struct manifest_entry entry = {content_name(commit, output), delivery->target->name,
                                           output->spot.path, delivery->owner};
            if (!output->is_source)
                manifest_add(commit->arena, &next, entry);
        }
    }
    for (size_t i = 0; i < commit->old.count; i++) {
        if (both)
            manifest_add(commit->arena, &next, commit->old.entries[i]);
        if (!is_superseded(commit, &commit->claims[i]))
            carry_over(commit, &next, &commit->claims[i]);
    }
    return next;
}

static bool is_listed_as(const struct output *output, struct hash hash)
{
    struct hash_name name = hash_name(hash);
    for (const struct claim *claim = output->claims; claim; claim = claim->next) {
        if (!hash_is_missing(hash) && strcmp(claim->entry->hash, name.text) == 0)
            return true;
    }
    return false;
}

void output_examine(struct output *output)
{
    struct hash wanted = output->content ? buffer_hash(output->content) : (struct hash){{0}};
    output->sight = sight_of(output->spot.absolute);
    output->is_due = output->content && !hash_equal(output->sight.hash, wanted);
    output->is_edited = false;
    bool is_right = output->content && !output->is_due;
    if (is_right || output->sight.kind != ENTRY_FILE || is_listed_as(output, output->sight.hash))
        return;
    struct line_end_twins twins = sight_twins(output->spot.absolute);
    if (twins_include(twins, wanted))
        output->is_due = false;
    else if (output->claims)
        output->is_edited = !is_listed_as(output, twins.lf) && !is_listed_as(output, twins.crlf);
}

void commit_report(struct commit *commit, rm_value findings, const char *code, const char *path,
                   const char *message)
{
    const char *file = path_join(commit->arena, commit->build->settings->out, path);
    guard_report(commit->arena, findings, "error", code, file, message);
}

void commit_refuse(struct commit *commit, struct delivery *delivery, const char *code,
                   const char *path, const char *message)
{
    commit_report(commit, delivery->target->findings, code, path, message);
    delivery->count = 0;
    delivery->whole = false;
}

const char *commit_cannot_write(struct arena *arena, int error)
{
    return arena_format(arena, "it cannot be written: %s", file_error(error));
}
