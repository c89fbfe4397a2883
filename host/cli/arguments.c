#include "cli/arguments.h"

#include <stdlib.h>
#include <uv.h>

#include "disk/files.h"
#include "system/desktop.h"
#include "system/storage.h"

#define DEFAULT_MEBIBYTES 4096

enum {
    DEFAULT_TIMEOUT_SECONDS = 60,
    PORT_LIMIT = 65535,
    JOB_LIMIT = 1024,
    LEAST_MEBIBYTES = 16,
    NUMBER_LIMIT = 1000000000
};

struct parser {
    struct arena *arena;
    struct settings *settings;
    char **next;
    const char *name;     /* of the option being read */
    const char *attached; /* its value, if it was written --name=value or -j4 */
    const char *problem;
};

static const char *take_text(struct parser *parser)
{
    const char *text = parser->attached ? parser->attached : *parser->next;
    if (!parser->attached && text && starts_with(text, "--"))
        text = NULL; /* the next option; a value that begins so is written after "=" */
    if (!parser->attached && text)
        parser->next++;
    if (!text || text[0] == '\0')
        parser->problem = arena_format(parser->arena, "%s needs a value", parser->name);
    return text ? text : "";
}

static double take_number(struct parser *parser, double low, double high)
{
    const char *text = take_text(parser);
    if (text[0] == '\0')
        return low;
    char *end;
    double number = strtod(text, &end);
    if (*end == '\0' && number >= low && number <= high)
        return number;
    parser->problem = arena_format(parser->arena, "%s takes a number from %g to %.0f, not \"%s\"",
                                   parser->name, low, high, text);
    return low;
}

static void take_assignment(struct parser *parser)
{
    const char *text = take_text(parser);
    if (!strchr(text, '=') || text[0] == '=')
        parser->problem = arena_format(parser->arena, "--set takes KEY=VALUE, not \"%s\"", text);
    value_push(parser->arena, parser->settings->set, rm_string(text));
}

static void take_targets(struct parser *parser)
{
    value_push(parser->arena, parser->settings->only, rm_string(take_text(parser)));
}

static void take_port(struct parser *parser)
{
    const char *text = parser->attached ? parser->attached : *parser->next;
    bool given = parser->attached || (text && text[0] && text[strspn(text, "0123456789")] == '\0');
    parser->settings->serve = true;
    parser->settings->port = given ? (int)take_number(parser, 0, PORT_LIMIT) : PORT_UNSAID;
}

static bool is(const struct parser *parser, const char *name)
{
    return strcmp(parser->name, name) == 0;
}

static bool take_switch(struct parser *parser)
{
    struct settings *settings = parser->settings;
    const struct {
        const char *name;
        bool *value;
    } switches[] = {{"--strict", &settings->strict}, {"--check", &settings->check},
                    {"--force", &settings->force},   {"--explain", &settings->explain},
                    {"--json", &settings->json},     {"--poll", &settings->poll},
                    {"--help", &settings->help},     {"-h", &settings->help}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (!is(parser, switches[i].name))
            continue;
        if (parser->attached)
            parser->problem = arena_format(parser->arena, "%s takes no value", parser->name);
        *switches[i].value = true;
        return true;
    }
    return false;
}

static bool take_option(struct parser *parser)
{
    struct settings *settings = parser->settings;
    if (is(parser, "--out") || (settings->builds && is(parser, "-o")))
        settings->out = take_text(parser);
    else if (is(parser, "--cache"))
        settings->cache = take_text(parser);
    else if (is(parser, "--pipeline"))
        settings->pipeline = take_text(parser);
    else if (is(parser, "--depfile"))
        settings->depfile = take_text(parser);
    else if (is(parser, "--set"))
        take_assignment(parser);
    else if (is(parser, "--unset"))
        value_push(parser->arena, settings->unset, rm_string(take_text(parser)));
    else if (is(parser, "--only"))
        take_targets(parser);
    else if (is(parser, "--serve"))
        take_port(parser);
    else if (is(parser, "-j") || is(parser, "--jobs"))
        settings->jobs = (size_t)take_number(parser, 1, JOB_LIMIT);
    else if (is(parser, "--timeout"))
        settings->timeout = take_number(parser, 0.001, NUMBER_LIMIT);
    else if (is(parser, "--memory"))
        settings->memory_limit =
            (size_t)take_number(parser, LEAST_MEBIBYTES, NUMBER_LIMIT) * MEBIBYTE;
    else
        return take_switch(parser);
    return true;
}

static void take_word(struct parser *parser)
{
    const char *word = *parser->next++;
    size_t length = starts_with(word, "-j") ? strlen("-j") : strcspn(word, "=");
    parser->name = arena_copy(parser->arena, word, length);
    parser->attached = word[length] == '\0' ? NULL : word + length + (word[length] == '=');
    if (strcmp(word, "--") == 0) {
        for (parser->next--; *parser->next; parser->next++)
            value_push(parser->arena, parser->settings->words, rm_string(*parser->next));
    } else if (take_option(parser)) {
        return;
    } else if (!parser->settings->command) {
        parser->settings->command = word;
        parser->settings->builds =
            strcmp(word, "build") == 0 || strcmp(word, "watch") == 0 || strcmp(word, "set") == 0;
    } else {
        value_push(parser->arena, parser->settings->words, rm_string(word));
    }
}

static const char *describe_unknown_option(struct arena *arena, const char *word)
{
    static const char *const names[] = {
        "--out",   "--cache",   "--pipeline", "--depfile", "--set",    "--only",
        "--serve", "--jobs",    "--memory",   "--timeout", "--strict", "--check",
        "--json",  "--explain", "--poll",     "--help",    "--force",  "--unset"};
    struct suggestion suggestion = {.typed = arena_copy(arena, word, strcspn(word, "="))};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_offer(&suggestion, names[i]);
    if (suggestion.best)
        return arena_format(arena, "unknown option %s; did you mean %s?", word, suggestion.best);
    if (starts_with(word, "--"))
        return arena_format(arena,
                            "unknown option %s; a pipeline's option is given as --set %s=VALUE, "
                            "and `rigmill build --help` lists the others",
                            word, suggestion.typed + strlen("--"));
    return arena_format(arena, "unknown option %s; `rigmill build --help` lists them", word);
}

static void take_default_out(struct arena *arena, struct settings *settings, bool has_project)
{
    settings->out_is_named = settings->out != NULL;
    if (!settings->out)
        settings->out = has_project ? path_join(arena, settings->project, "out") : "out";
}

/* `set` takes the project's folder, if that is not the current one, and then assignments. */
static const char *take_choices(struct arena *arena, struct settings *settings)
{
    rm_value words = settings->words;
    bool options_ended = false, has_project = false;
    settings->words = value_table(arena);
    for (size_t i = 0; i < rm_count(words); i++) {
        const char *word = rm_item(words, i).string, *equals = strchr(word, '=');
        bool is_first = !has_project && rm_count(settings->words) == 0;
        if (!options_ended && strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && word[0] == '-') {
            return describe_unknown_option(arena, word);
        } else if (is_first && (!equals || folder_exists(word))) {
            settings->project = word;
            has_project = true;
        } else if (!equals || equals == word) {
            return arena_format(arena, "set takes KEY=VALUE, not \"%s\"", word);
        } else {
            value_push(arena, settings->words, rm_string(word));
        }
    }
    take_default_out(arena, settings, has_project);
    if (settings->help)
        return NULL;
    if (settings->check || settings->depfile || rm_count(settings->only) > 0)
        return "--check, --depfile and --only belong to `rigmill build`";
    bool is_idle = rm_count(settings->words) + rm_count(settings->unset) == 0;
    return is_idle ? "usage: rigmill set [DIR] KEY=VALUE... [--unset KEY]" : NULL;
}

/* `build` and `watch` take one word at most: the project's folder. */
static const char *take_project(struct arena *arena, struct settings *settings)
{
    bool options_ended = false;
    size_t count = 0;
    for (size_t i = 0; i < rm_count(settings->words); i++) {
        const char *word = rm_item(settings->words, i).string;
        if (!options_ended && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!options_ended && word[0] == '-')
            return describe_unknown_option(arena, word);
        else if (!options_ended && strchr(word, '=') && !path_exists(word))
            return arena_format(arena, "\"%s\" is not a folder; put --set before each option",
                                word);
        else if (count++ > 0)
            return arena_format(arena, "%s takes one folder, and \"%s\" is a second",
                                settings->command, word);
        else
            settings->project = word;
    }
    take_default_out(arena, settings, count > 0);
    return NULL;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] != '\0' ? value : NULL;
}

static void take_environment(struct parser *parser)
{
    struct settings *settings = parser->settings;
    parser->name = "RIGMILL_CACHE_LIMIT";
    parser->attached = variable(parser->name);
    double mebibytes = parser->attached ? take_number(parser, 1, NUMBER_LIMIT) : DEFAULT_MEBIBYTES;
    settings->cache_limit = (size_t)mebibytes * MEBIBYTE;
    const char *cache = variable("RIGMILL_CACHE");
    settings->cache =
        cache ? system_plain_path(parser->arena, cache) : system_cache_folder(parser->arena);
}

const char *arguments_parse(struct arena *arena, char **arguments, struct settings *settings)
{
    *settings = (struct settings){.words = value_table(arena),
                                  .project = ".",
                                  .set = value_table(arena),
                                  .unset = value_table(arena),
                                  .only = value_table(arena),
                                  .jobs = uv_available_parallelism(),
                                  .memory_limit = DEFAULT_MEBIBYTES * MEBIBYTE,
                                  .timeout = DEFAULT_TIMEOUT_SECONDS};
    settings->is_dropped = desktop_is_drop(arguments);
    char *for_a_drop[] = {
        "watch", "--serve", "--", arguments[0], arguments[0] ? arguments[1] : NULL, NULL};
    struct parser parser = {arena, settings, settings->is_dropped ? for_a_drop : arguments};
    take_environment(&parser);
    const char *problem = parser.problem;
    while (*parser.next) { /* past a problem too, since --json may follow it */
        take_word(&parser);
        problem = problem ? problem : parser.problem;
    }
    if (problem || !settings->command)
        return problem;

    bool watching = strcmp(settings->command, "watch") == 0;
    if (!watching && (settings->serve || settings->poll))
        return "--serve and --poll belong to `rigmill watch`";
    if (strcmp(settings->command, "set") == 0)
        return take_choices(arena, settings);
    if (rm_count(settings->unset) > 0)
        return "--unset belongs to `rigmill set`";
    if (settings->builds)
        return take_project(arena, settings);
    settings->out = settings->out ? settings->out : "";
    return NULL;
}
