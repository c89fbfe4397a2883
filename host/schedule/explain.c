#include "schedule/explain.h"

#include <stdlib.h>

#include "schedule/failures.h"
#include "store/store.h"
#include "values/codec.h"

struct inquiry {
    struct history *history;
    const struct job *job;
    struct arena *arena;
    struct hash call;   /* which call this is: its step and its first file */
    const char *reason; /* the first fact that is new */
};

static int compare_hashes(const void *left, const void *right)
{
    return memcmp(left, right, HASH_SIZE);
}

void history_open(struct history *history, struct hash key)
{
    *history = (struct history){.key = key};
    store_read_record(key, &history->before);
}

/* Records a fact, and tells whether it is the first that the last build did not have. */
static bool is_first_news(struct inquiry *inquiry, struct hash fact)
{
    const struct text *before = &inquiry->history->before;
    fact = hash_join(inquiry->call, fact);
    text_append(&inquiry->history->now, fact.bytes, HASH_SIZE);
    if (inquiry->reason)
        return false;
    return before->size == 0 ||
           !bsearch(&fact, before->data, before->size / HASH_SIZE, HASH_SIZE, compare_hashes);
}

static bool note_file(rm_value *file, void *context)
{
    struct inquiry *inquiry = context;
    const char *name = input_name(inquiry->arena, INPUT_FILE, file->string);
    struct hash state = inputs_state(inquiry->job->scheduler->traces.seen, name);
    if (is_first_news(inquiry, hash_join(hash_of_string(name), state)))
        inquiry->reason = arena_format(inquiry->arena, "%s changed", file->string);
    return true;
}

static void note_argument(struct inquiry *inquiry, rm_value argument, size_t position)
{
    struct hash place = codec_hash(rm_number((double)position));
    bool is_options = argument.type == RM_TABLE && rm_count(argument) == 0;
    struct hash whole = is_options ? place : codec_hash(argument);
    for (size_t i = 0; is_options && i < argument.table->field_count; i++) {
        rm_field field = argument.table->fields[i];
        struct hash fact = hash_join(codec_hash(field.key), codec_hash(field.value));
        whole = hash_join(whole, fact);
        if (is_first_news(inquiry, hash_join(place, fact)))
            inquiry->reason = arena_format(inquiry->arena, "\"%s\" changed in its arguments",
                                           value_text(field.key, "a field"));
    }
    if (is_first_news(inquiry, hash_join(place, whole)))
        inquiry->reason = arena_format(inquiry->arena, "its argument %zu changed", position);
}

static const char *describe_input(struct arena *arena, const char *name)
{
    const char *kind = name[0] == INPUT_GLOB       ? "the files matching "
                       : name[0] == INPUT_FOLDER   ? "the files in "
                       : name[0] == INPUT_PROGRAM  ? "the program "
                       : name[0] == INPUT_VARIABLE ? "the variable "
                                                   : "";
    return arena_format(arena, "%s%s changed", kind, name + 1);
}

const char *history_note(struct history *history, const struct job *job, struct arena *arena)
{
    rm_value arguments = rm_get(job->request, "arguments");
    const char *file = value_first_file(arguments);
    const char *label =
        arena_format(arena, "%s%s%s", job_step_name(job, arena), file ? " " : "", file ? file : "");
    struct inquiry inquiry = {history, job, arena, hash_of_string(label), NULL};
    if (job->changed)
        inquiry.reason = describe_input(arena, job->changed);
    if (is_first_news(&inquiry, inquiry.call))
        inquiry.reason = "it is new to this cache";
    if (is_first_news(&inquiry, job->scheduler->identity))
        inquiry.reason = "rigmill itself changed";
    value_walk(&arguments, RM_FILE, note_file, &inquiry);
    rm_value step = value_as(rm_get(job->request, "step"), RM_TABLE);
    if (is_first_news(&inquiry, codec_hash(step)))
        inquiry.reason = arena_format(arena, "%s, or a value that the step captures, changed",
                                      value_text(rm_get(step, "file"), "its code"));
    for (size_t i = 0; i < rm_count(arguments); i++)
        note_argument(&inquiry, rm_item(arguments, i), i + 1);
    return arena_format(arena, "%s: %s", label,
                        inquiry.reason ? inquiry.reason : "the cache holds no result for it");
}

static size_t sort_without_repeats(struct hash *facts, size_t count)
{
    qsort(facts, count, sizeof *facts, compare_hashes);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (!hash_equal(facts[i], facts[kept - 1]))
            facts[kept++] = facts[i];
    }
    return kept;
}

void history_save(struct history *history, bool complete)
{
    struct text *now = &history->now;
    if (now->size == 0)
        return;
    if (!complete)
        text_append(now, history->before.data, history->before.size);
    now->size = HASH_SIZE * sort_without_repeats((struct hash *)now->data, now->size / HASH_SIZE);
    store_write_record(history->key, now);
}

void history_free(struct history *history)
{
    text_free(&history->before);
    text_free(&history->now);
}
