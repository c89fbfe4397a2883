#include "choices/verdict.h"

#define OPTION_CODE "option"

static bool has_code(rm_value finding, const char *code)
{
    return value_is(rm_get(finding, "code"), code);
}

static bool is_error(rm_value finding)
{
    return value_is(rm_get(finding, "severity"), "error");
}

static bool holds_code(rm_value findings, const char *code)
{
    for (size_t i = 0; i < rm_count(findings); i++) {
        if (has_code(rm_item(findings, i), code))
            return true;
    }
    return false;
}

static bool is_broken(const struct build *build)
{
    for (size_t i = 0; i < build->target_count; i++) {
        if (build->targets[i].value.type == RM_NIL)
            return true;
    }
    return build->project.value.type == RM_NIL;
}

/* `sets` or `names`, of host/lua/rigmill/edits.lua. */
static bool edit_says(const struct build *trial, const char *key)
{
    return value_is_true(rm_get(rm_get(trial->project.value, "edited"), key));
}

static bool is_also_in(const struct build *control, rm_value finding)
{
    const char *message = value_text(rm_get(finding, "message"), "");
    for (size_t i = 0; i < rm_count(control->findings); i++) {
        if (value_is(rm_get(rm_item(control->findings, i), "message"), message))
            return true;
    }
    return false;
}

/* Where the project is broken anyway, an edit may be one mend of several. But a name in it, such as
 * a clip's, has not been checked if the build stops just where it did. */
static bool is_a_reason(const struct build *trial, const struct build *control, rm_value finding)
{
    if (trial->project.value.type == RM_NIL)
        return is_error(finding);
    if (!control)
        return edit_says(trial, "sets") && is_error(finding) && has_code(finding, OPTION_CODE);
    bool is_break = is_error(finding) && is_broken(trial);
    if (is_broken(control))
        return is_break && edit_says(trial, "names") && is_also_in(control, finding);
    return is_break || (has_code(finding, OPTION_CODE) && !is_also_in(control, finding));
}

static void reword(struct arena *arena, rm_value finding, const char *severity, const char *opening)
{
    const char *message = value_text(rm_get(finding, "message"), "");
    value_set(arena, finding, "message", rm_string(arena_format(arena, "%s%s", opening, message)));
    value_set(arena, finding, "severity", rm_string(severity));
}

rm_value verdict_against(struct build *trial, const struct build *control)
{
    struct arena *arena = &trial->arena;
    rm_value reasons = value_table(arena);
    bool is_unchecked = control && is_broken(control);
    for (size_t i = 0; i < rm_count(trial->findings); i++) {
        rm_value finding = rm_item(trial->findings, i), cause = rm_get(finding, "cause");
        if (!is_a_reason(trial, control, finding))
            continue;
        if (cause.type == RM_STRING) { /* the file that it points at never held the choice */
            value_set(arena, finding, "message", cause);
            value_set(arena, finding, "file", rm_nil());
            value_set(arena, finding, "settle", rm_nil());
        }
        reword(arena, finding, "error",
               is_unchecked ? "the choice cannot be checked until this is mended: " : "");
        value_push(arena, reasons, finding);
    }
    return reasons;
}

bool verdict_has_conflict(rm_value errors)
{
    return holds_code(errors, "conflict");
}

rm_value verdict_doubted_targets(struct build *trial)
{
    rm_value names = value_table(&trial->arena);
    bool is_doubted = false;
    for (size_t i = 0; i < trial->target_count; i++) {
        const struct target *target = &trial->targets[i];
        if (target->value.type != RM_NIL && !holds_code(target->findings, OPTION_CODE))
            continue;
        is_doubted = true;
        if (target->name[0] != '\0')
            value_push(&trial->arena, names, rm_string(target->name));
    }
    return is_doubted && edit_says(trial, "sets") ? names : rm_nil();
}

rm_value verdict_remarks(struct build *trial)
{
    rm_value remarks = value_table(&trial->arena);
    for (size_t i = 0; i < rm_count(trial->findings); i++) {
        rm_value finding = rm_item(trial->findings, i);
        bool is_break = is_error(finding) && is_broken(trial);
        if (is_break)
            reword(&trial->arena, finding, "warning", "the build fails: ");
        if (is_break || has_code(finding, OPTION_CODE) || has_code(finding, "overridden"))
            value_push(&trial->arena, remarks, finding);
    }
    return remarks;
}
