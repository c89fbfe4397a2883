#include "outputs/owners.h"

#include "disk/files.h"
#include "outputs/page.h"

#define DEFAULT_PIPELINE "pipeline.lua"

/* Begins a source that was a path when it was listed, and so can be missed later. */
#define PATH_MARK "./"

/* What is known of one build in the old list. */
struct party {
    const struct owner *owner;
    bool is_gone;
    bool is_adopted; /* vague, and taken for this build */
    bool has_files;  /* outside the report */
    rm_value left;   /* the files to warn of */
};

static const char *last_assigned(struct commit *commit, const char *prefix, const char *fallback)
{
    rm_value set = commit->build->settings->set;
    for (size_t i = rm_count(set); i-- > 0;) {
        if (starts_with(rm_item(set, i).string, prefix))
            return rm_item(set, i).string + strlen(prefix);
    }
    return fallback;
}

static const char *option(struct commit *commit, const char *target, const char *key)
{
    const char *prefix = arena_format(commit->arena, "%s.%s=", target, key);
    return last_assigned(commit, prefix, last_assigned(commit, prefix + strlen(target) + 1, ""));
}

/* One spelling for "bat", "./bat/" and its absolute path, on any machine. */
static const char *tidy_path(struct arena *arena, const char *typed)
{
    if (path_is_absolute(typed))
        return path_relative(arena, places.project, path_absolute(arena, typed));
    while (starts_with(typed, "./"))
        typed += strlen("./");
    size_t length = strlen(typed);
    while (length > 0 && typed[length - 1] == '/')
        length--;
    return arena_copy(arena, typed, length);
}

static const char *source_of(struct commit *commit, const char *target)
{
    const char *source = tidy_path(commit->arena, option(commit, target, "source"));
    if (source[0] == '\0' || strcmp(source, ".") == 0)
        return "";
    bool is_path = path_exists(places_resolve(commit->arena, source));
    return is_path ? arena_format(commit->arena, PATH_MARK "%s", source) : source;
}

struct owner owners_this_build(struct commit *commit, const char *target)
{
    const char *pipeline = commit->build->settings->pipeline;
    bool is_file = pipeline && strpbrk(pipeline, "./") && strcmp(pipeline, DEFAULT_PIPELINE) != 0;
    const char *name = option(commit, target, "name");
    const char *default_name = target[0] != '\0' ? target : path_name(places.project);
    return (struct owner){.project = path_relative(commit->arena, places.out, places.project),
                          .pipeline = is_file ? tidy_path(commit->arena, pipeline) : "",
                          .source = source_of(commit, target),
                          .name = strcmp(name, default_name) == 0 ? "" : name};
}

static bool holds_outputs(struct commit *commit, const char *folder)
{
    const char *prefix = arena_format(commit->arena, "%s/", folder);
    for (size_t i = 0; i < commit->old.count; i++) {
        if (starts_with(commit->old.entries[i].path, prefix))
            return true;
    }
    return false;
}

/* How many folders a vague entry could mean. One that outputs were written to is not among them. */
static size_t count_candidates(struct commit *commit, const char *project)
{
    if (project[0] == '\0')
        return 1; /* one that holds the output folder */
    struct arena *arena = commit->arena;
    const char *above =
        holds_outputs(commit, project) ? path_parent(arena, places.out) : places.out;
    size_t count = 0;
    for (const char *last = ""; strcmp(above, last) != 0; above = path_parent(arena, above)) {
        count += folder_exists(path_join(arena, above, project));
        last = above;
    }
    return count;
}

static bool is_gone(struct commit *commit, const struct owner *owner)
{
    struct arena *arena = commit->arena;
    if (owner->is_vague)
        return count_candidates(commit, owner->project) == 0;
    const char *project = path_join(arena, places.out, owner->project);
    const char *source = starts_with(owner->source, PATH_MARK) ? owner->source : "";
    return !folder_exists(project) || !path_exists(path_join(arena, project, owner->pipeline)) ||
           !path_exists(path_join(arena, project, source));
}

/* The first format named a project by its path below the folder that also held the outputs. */
static bool could_be_this_build(struct commit *commit, const struct owner *owner)
{
    if (!owner->is_vague)
        return false;
    const char *way = path_relative(commit->arena, places.out, places.project);
    if (strcmp(way, owner->project) == 0)
        return true; /* an older rigmill has written the list again, less the later fields */
    while (strcmp(way, "..") == 0 || starts_with(way, "../"))
        way += strlen("..") + (way[strlen("..")] == '/');
    return strcmp(way, owner->project) == 0;
}

/* With nothing else to go by, a vague entry is that of the project's plain build. */
static bool is_plainly_this_build(struct commit *commit, const struct owner *owner)
{
    struct owner self = owners_this_build(commit, "");
    bool is_plain = self.pipeline[0] == '\0' && self.source[0] == '\0' && self.name[0] == '\0';
    return is_plain && could_be_this_build(commit, owner) &&
           count_candidates(commit, owner->project) == 1;
}

static struct party *party_of(struct commit *commit, const struct owner *owner)
{
    struct text key = {0};
    text_format(&key, "%d\n%s\n%s\n%s\n%s", owner->is_vague, owner->project, owner->pipeline,
                owner->source, owner->name);
    struct party *party = map_obtain(&commit->parties, key.data, sizeof *party);
    text_free(&key);
    if (!party->owner)
        *party = (struct party){.owner = owner,
                                .is_gone = is_gone(commit, owner),
                                .is_adopted = is_plainly_this_build(commit, owner),
                                .left = value_table(commit->arena)};
    return party;
}

static void survey(struct commit *commit, const struct claim *claim)
{
    struct party *party = claim->party;
    if (page_is_in_report(claim->entry->path))
        return;
    if (claim->output->content && could_be_this_build(commit, party->owner))
        party->is_adopted = true;
    if (party->is_gone && !claim->output->content &&
        entry_kind(claim->output->spot.absolute) == ENTRY_FILE)
        party->has_files = true;
}

static bool is_this_build(struct commit *commit, const struct claim *claim)
{
    if (claim->party->is_adopted)
        return true;
    struct owner self =
        claim->delivery ? claim->delivery->owner : owners_this_build(commit, claim->entry->target);
    return owner_compare(&self, &claim->entry->owner) == 0;
}

/* The report of a build that is gone goes with its last file. */
static enum standing standing_of(struct commit *commit, const struct claim *claim)
{
    if (is_this_build(commit, claim))
        return STANDING_OURS;
    if (!claim->party->is_gone)
        return STANDING_RIVAL;
    bool is_there = entry_kind(claim->output->spot.absolute) == ENTRY_FILE;
    return is_there && claim->party->has_files ? STANDING_ORPHAN : STANDING_LAPSED;
}

void owners_read_claims(struct commit *commit)
{
    struct map deliveries = {0};
    for (size_t i = 0; i < commit->build->target_count; i++) {
        struct delivery *delivery = &commit->deliveries[i];
        *(struct delivery **)map_obtain(&deliveries, delivery->target->name, sizeof(void *)) =
            delivery;
    }
    commit->claims = arena_alloc(commit->arena, commit->old.count, sizeof *commit->claims);
    for (size_t i = 0; i < commit->old.count; i++) {
        const struct manifest_entry *entry = &commit->old.entries[i];
        struct output *output = commit_output(commit, entry->path);
        struct delivery **delivery = map_find(&deliveries, entry->target);
        commit->claims[i] = (struct claim){.entry = entry,
                                           .output = output,
                                           .delivery = delivery ? *delivery : NULL,
                                           .party = party_of(commit, &entry->owner),
                                           .next = output->claims};
        output->claims = &commit->claims[i];
        survey(commit, output->claims);
    }
    for (size_t i = 0; i < commit->old.count; i++)
        commit->claims[i].standing = standing_of(commit, &commit->claims[i]);
    map_free(&deliveries);
}

static bool is_within(struct arena *arena, const char *folder, const char *path)
{
    const char *way =
        path_relative(arena, path_absolute(arena, folder), path_absolute(arena, path));
    return strcmp(way, ".") == 0 || path_is_contained(way);
}

/* A source is one build's alone, and so is a project unless both run the same pipeline in it. */
static bool is_common(struct arena *arena, const struct owner *self, const struct owner *rival,
                      const char *input)
{
    const char *path = places_resolve(arena, input);
    if (self->source[0] != '\0' && is_within(arena, places_resolve(arena, self->source), path))
        return false;
    bool runs_the_same =
        strcmp(self->project, rival->project) == 0 && strcmp(self->pipeline, rival->pipeline) == 0;
    return runs_the_same || !is_within(arena, places.project, path);
}

bool owners_copy_one_file(struct commit *commit, const struct claim *rival)
{
    const struct claim *ours = rival->output->claims;
    while (ours && ours->standing != STANDING_OURS)
        ours = ours->next;
    if (!ours || strcmp(ours->entry->hash, rival->entry->hash) != 0)
        return false;
    rm_value inputs = guard_inputs_with(&commit->guard, buffer_hash(rival->output->content));
    for (size_t i = 0; i < rm_count(inputs); i++) {
        if (is_common(commit->arena, &ours->entry->owner, &rival->entry->owner,
                      rm_item(inputs, i).string))
            return true;
    }
    return false;
}

static const char *with_flag(struct arena *arena, const char *before, const char *flag,
                             const char *value)
{
    return value[0] == '\0' ? before : arena_format(arena, "%s %s%s", before, flag, value);
}

const char *owners_describe(struct commit *commit, const struct owner *owner)
{
    struct arena *arena = commit->arena;
    const char *words = owner->project[0] != '\0' ? owner->project : "a folder above";
    if (!owner->is_vague) {
        const char *project = path_absolute(arena, path_join(arena, places.out, owner->project));
        words = path_relative(arena, path_absolute(arena, "."), project);
    }
    words = with_flag(arena, words, "--pipeline ", owner->pipeline);
    words = with_flag(arena, words, "--set source=", owner->source);
    return with_flag(arena, words, "--set name=", owner->name);
}

void owners_warn_of_orphans(struct commit *commit)
{
    struct arena *arena = commit->arena;
    for (size_t i = 0; i < commit->old.count; i++) {
        const struct claim *claim = &commit->claims[i];
        if (claim->standing == STANDING_ORPHAN && !claim->output->content &&
            !page_is_in_report(claim->entry->path))
            value_push(arena, claim->party->left,
                       rm_string(spot_shown(arena, &claim->output->spot)));
    }
    for (size_t i = 0; i < commit->parties.count; i++) {
        const struct party *party = commit->parties.entries[i].record;
        if (rm_count(party->left) == 0)
            continue;
        const char *message = arena_format(
            arena, "the build that wrote it (%s) is gone; delete %s, or bring it back",
            owners_describe(commit, party->owner), guard_name_some(arena, party->left, 0));
        guard_report(arena, commit->build->findings, "warning", "leftover",
                     rm_item(party->left, 0).string, message);
    }
}
