#include "worker/declarations.h"

#include <stdlib.h>

#include "base/text.h"

struct checker {
    struct arena *arena;
    const char *problem;
};

static size_t count_parameters(const rm_parameter *parameters)
{
    size_t count = 0;
    while (parameters && parameters[count].name)
        count++;
    return count;
}

static const char *join_type_names(struct arena *arena, unsigned types, const char *separator)
{
    const char *names = "";
    for (unsigned type = RM_BOOLEAN; type < RM_OPTIONAL; type <<= 1) {
        if (types & type)
            names = arena_format(arena, "%s%s%s", names, names[0] ? separator : "",
                                 value_type_name((rm_type)type));
    }
    return names;
}

static rm_value parse_fallback(const rm_parameter *parameter)
{
    const char *text = parameter->fallback;
    char *end;
    double number = strtod(text, &end);
    if ((parameter->types & RM_NUMBER) && end != text && *end == '\0')
        return rm_number(number);
    bool is_true = strcmp(text, "true") == 0;
    if ((parameter->types & RM_BOOLEAN) && (is_true || strcmp(text, "false") == 0))
        return rm_boolean(is_true);
    return rm_string(text);
}

static const char *describe_unknown_key(struct arena *arena, const rm_parameter *fields,
                                        const char *key)
{
    struct suggestion suggestion = {.typed = key};
    const char *names = "";
    for (const rm_parameter *field = fields; field->name; field++) {
        if (strcmp(field->name, key) == 0)
            return NULL;
        suggestion_offer(&suggestion, field->name);
    }
    if (suggestion.best)
        return arena_format(arena, "unknown option \"%s\"; did you mean \"%s\"?", key,
                            suggestion.best);
    for (const rm_parameter *field = fields; field->name; field++)
        names = arena_format(arena, "%s%s%s", names, names[0] ? ", " : "", field->name);
    return arena_format(arena, "unknown option \"%s\"; the options are %s", key, names);
}

static rm_value check(struct checker *checker, const rm_parameter *parameter, rm_value value);

static rm_value check_options(struct checker *checker, const rm_parameter *parameter,
                              rm_value given)
{
    rm_value options = value_shallow_copy(checker->arena, given);
    if (rm_count(options) > 0 && !checker->problem)
        checker->problem =
            arena_format(checker->arena, "\"%s\" takes named options, not a list", parameter->name);
    for (size_t i = 0; i < options.table->field_count && !checker->problem; i++) {
        const char *key = value_text(options.table->fields[i].key, "?");
        checker->problem = describe_unknown_key(checker->arena, parameter->fields, key);
    }
    for (const rm_parameter *field = parameter->fields; field->name; field++) {
        rm_value value = check(checker, field, rm_get(options, field->name));
        value_set(checker->arena, options, field->name, value);
    }
    return options;
}

static rm_value check(struct checker *checker, const rm_parameter *parameter, rm_value value)
{
    unsigned types = parameter->types;
    if (parameter->fields && (value.type == RM_NIL || value.type == RM_TABLE))
        return check_options(checker, parameter, value);
    if (value.type == RM_NIL && parameter->fallback)
        return parse_fallback(parameter);
    if (value.type == RM_STRING && (types & (RM_FILE | RM_STRING)) == RM_FILE)
        return value_as(value, RM_FILE);

    bool accepted = value.type == RM_NIL ? types & RM_OPTIONAL : types & value.type;
    if (!accepted && !checker->problem)
        checker->problem = arena_format(
            checker->arena, "\"%s\" must be of type %s, but it is %s", parameter->name,
            join_type_names(checker->arena, types, " or "), value_type_name(value.type));
    return value;
}

struct checked_arguments declarations_check(struct arena *arena, const rm_step *step,
                                            rm_value arguments)
{
    struct checker checker = {arena, NULL};
    size_t count = count_parameters(step->parameters);
    rm_value *values = arena_alloc(arena, count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = check(&checker, &step->parameters[i], rm_item(arguments, i));
    for (size_t i = count; i < rm_count(arguments) && !checker.problem; i++) {
        if (rm_item(arguments, i).type != RM_NIL)
            checker.problem = arena_format(
                arena, "it takes %zu arguments and was given %zu; `rigmill steps` lists them",
                count, rm_count(arguments));
    }
    return (struct checked_arguments){values, checker.problem};
}

static void set_text(struct arena *arena, rm_value table, const char *key, const char *text)
{
    value_set(arena, table, key, text ? rm_string(text) : rm_nil());
}

static rm_value describe_parameters(struct arena *arena, const rm_parameter *parameters)
{
    rm_value list = value_table(arena);
    for (const rm_parameter *parameter = parameters; parameter && parameter->name; parameter++) {
        rm_value entry = value_table(arena);
        bool optional =
            (parameter->types & RM_OPTIONAL) || parameter->fallback || parameter->fields;
        set_text(arena, entry, "name", parameter->name);
        set_text(arena, entry, "type", join_type_names(arena, parameter->types, "|"));
        set_text(arena, entry, "summary", parameter->summary);
        set_text(arena, entry, "default", parameter->fallback);
        value_set(arena, entry, "optional", rm_boolean(optional));
        if (parameter->fields)
            value_set(arena, entry, "fields", describe_parameters(arena, parameter->fields));
        value_push(arena, list, entry);
    }
    return list;
}

rm_value declarations_describe(struct arena *arena, const rm_plugin *plugin)
{
    rm_value steps = value_table(arena);
    for (const rm_step *step = plugin->steps; step->name; step++) {
        rm_value entry = value_table(arena);
        set_text(arena, entry, "name", step->name);
        set_text(arena, entry, "summary", step->summary);
        set_text(arena, entry, "returns", step->returns);
        value_set(arena, entry, "parameters", describe_parameters(arena, step->parameters));
        value_push(arena, steps, entry);
    }
    rm_value description = value_table(arena);
    set_text(arena, description, "summary", plugin->summary);
    value_set(arena, description, "steps", steps);
    return description;
}
