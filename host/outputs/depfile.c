#include "outputs/depfile.h"

#include <stdlib.h>

#include "disk/files.h"
#include "outputs/saves.h"
#include "system/storage.h"

#define NEXT_DEPENDENCY " \\\n  "

/* The absolute paths of the build's files, and of the folders in which a new file would count. */
static struct map dependencies;

/* To Make, the folder "hero (1)" is a member of an archive, but "hero (1)/." is not. */
static void add_dependency(const char *path)
{
    if (!path_exists(path) || strchr(path, '\n'))
        return;
    struct text name = {0};
    text_format(&name, "%s%s", path, ends_with(path, ")") && folder_exists(path) ? "/." : "");
    map_obtain(&dependencies, name.data, 1);
    text_free(&name);
}

static void add_input(struct arena *arena, const char *name)
{
    if (name[0] == INPUT_FILE) {
        add_dependency(places_resolve(arena, name + 1));
    } else if (input_is_listing(name)) {
        input_look(name, add_dependency);
    } else if (name[0] == INPUT_PROGRAM) {
        const char *program = input_find_program(arena, name + 1);
        add_dependency(program ? program : "");
    }
}

static bool is_under_make(void)
{
    return getenv("MAKELEVEL") != NULL;
}

enum role {
    ROLE_OUTPUT,
    ROLE_DEPENDENCY
};

/* Make reads "a=b" as an assignment, and has no escape for it. It does expand wildcards, so "?"
 * stands for such a character. "%" can be escaped, but only in a target. Ninja knows neither. */
static void add_escaped(struct text *text, const char *before, const char *path, enum role role)
{
    const char *escaped = is_under_make() && role == ROLE_OUTPUT ? " #:$%" : " #:$";
    const char *unspellable = is_under_make() ? "=;%|[]*\\\t" : "";
    size_t root = system_root_length(path); /* both know a drive's colon */
    text_format(text, "%s%.*s", before, (int)root, path);
    path += root;
    for (; *path; path++) {
        if (strchr(escaped, *path))
            text_format(text, "%c%c", *path == '$' ? '$' : '\\', *path);
        else
            text_append(text, strchr(unspellable, *path) ? "?" : path, 1);
    }
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct map_entry *)left)->key, ((const struct map_entry *)right)->key);
}

static void compose(struct build *build, struct text *text)
{
    struct arena *arena = &build->arena;
    add_dependency(places.program);
    for (size_t i = 0; i < build->seen.states.count; i++)
        add_input(arena, build->seen.states.entries[i].key);
    /* They were seen in whatever order the workers ran. Nothing is looked up after this. */
    if (dependencies.count > 0)
        qsort(dependencies.entries, dependencies.count, sizeof *dependencies.entries,
              compare_paths);

    for (size_t i = 0; i < rm_count(build->outputs); i++) {
        const char *output = rm_item(build->outputs, i).string;
        add_escaped(text, i > 0 ? " " : "", path_join(arena, build->settings->out, output),
                    ROLE_OUTPUT);
    }
    text_add(text, ":");
    for (size_t i = 0; i < dependencies.count; i++)
        add_escaped(text, NEXT_DEPENDENCY, dependencies.entries[i].key, ROLE_DEPENDENCY);
    /* With a rule of its own, a source that is deleted does not stop Make. */
    for (size_t i = 0; i < dependencies.count; i++) {
        add_escaped(text, "\n", dependencies.entries[i].key, ROLE_DEPENDENCY);
        text_add(text, ":");
    }
    text_add(text, "\n");
    map_free(&dependencies);
}

/* One rule, and then an empty one for each dependency. By that shape a depfile is still known when
 * all of its targets have been renamed. */
bool depfile_is_ours(const char *text)
{
    const char *line = strchr(text, '\n'), *colon = strstr(text, ":" NEXT_DEPENDENCY);
    if (!colon || colon > line)
        return false;
    struct text rules = {0};
    for (bool goes_on = true; goes_on && line && starts_with(line, "\n  ");) {
        const char *path = line + strlen("\n  ");
        size_t length = strcspn(path, "\n");
        goes_on = length > strlen(" \\") && starts_with(path + length - strlen(" \\"), " \\\n");
        text_format(&rules, "\n%.*s:", (int)(goes_on ? length - strlen(" \\") : length), path);
        line = strchr(path, '\n');
    }
    text_add(&rules, "\n");
    bool is_ours = line && strcmp(line, rules.data) == 0;
    text_free(&rules);
    return is_ours;
}

/* A Makefile may begin with the same target, but it has recipes. */
static bool has_our_target(struct build *build, const char *text)
{
    struct text prefix = {0};
    add_escaped(&prefix, "", arena_format(&build->arena, "%s/", build->settings->out), ROLE_OUTPUT);
    if (ends_with(prefix.data, "//"))
        prefix.data[--prefix.size] = '\0';
    bool is_ours = starts_with(text, prefix.data) && strchr(text, ':') && !strstr(text, "\n\t");
    text_free(&prefix);
    return is_ours;
}

static enum origin origin_of(struct build *build, const struct spot *spot)
{
    struct text text = {0};
    enum origin origin = ORIGIN_USER;
    if (sight_read_text(spot->absolute, &text) != 0)
        return origin;
    if (text.size == 0 || depfile_is_ours(text.data))
        origin = ORIGIN_OURS;
    else if (has_our_target(build, text.data))
        origin = ORIGIN_EDITED;
    text_free(&text);
    return origin;
}

static struct spot spot_of(struct build *build)
{
    const char *typed = build->settings->depfile;
    return saves_spot(&build->arena, path_absolute(&build->arena, "."), typed, NULL);
}

void depfile_review(struct commit *commit)
{
    struct spot spot = spot_of(commit->build);
    const char *way = path_relative(commit->arena, places.out, spot.absolute);
    const struct output *output = map_find(&commit->outputs, way);
    if ((output && output->is_kept) || strcmp(way, MARKER_NAME) == 0)
        guard_refuse(&commit->guard, &spot, REFUSAL_TWICE);
    else
        guard_judge(&commit->guard, &spot, sight_of(spot.absolute),
                    origin_of(commit->build, &spot));
}

/* Make runs a rule until its target is newer than all that it depends on, so an output that came
 * out the same needs a new date. Ninja must not see one, or it would rebuild what uses the output.
 * A new depfile may also have dated a folder that is a dependency. */
static void date_outputs(struct build *build)
{
    rm_value paths = is_under_make() ? build->outputs : build->written;
    for (size_t i = 0; i < rm_count(paths); i++) {
        struct spot spot = spot_in(&build->arena, places.out, "", rm_item(paths, i).string);
        if (spot_stays_inside(&build->arena, &spot))
            system_touch(spot.absolute);
    }
}

/* It is left alone if it is right, or two depfiles in a folder of art would outdate each other. */
static int replace_if_changed(struct guard *guard, const struct spot *spot, const struct text *text)
{
    struct sight sight = sight_of(spot->absolute);
    if (hash_equal(sight.hash, hash_of(text->data, text->size)))
        return 0;
    enum origin origin = origin_of(guard->build, spot);
    guard_judge(guard, spot, sight, origin);
    if (!guard_agrees(guard))
        return 0;
    int error = origin == ORIGIN_EDITED ? guard_keep(guard, spot) : 0;
    return error ? error : file_replace(spot->absolute, text->data, text->size);
}

void depfile_write(struct build *build)
{
    struct guard guard = {build};
    struct spot spot = spot_of(build);
    struct text text = {0};
    compose(build, &text);
    int error = replace_if_changed(&guard, &spot, &text);
    if (error)
        guard_report(&build->arena, build->findings, "error", "output", build->settings->depfile,
                     commit_cannot_write(&build->arena, error));
    build->ok = !findings_fail(build->findings, build->settings->strict);
    if (build->ok)
        date_outputs(build);
    text_free(&text);
    guard_free(&guard);
}
