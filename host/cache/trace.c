/* The record is a list: the outcome, then a string for each input, its state before its name. */
#include "cache/trace.h"

#include <zlib.h>

#include "cache/stamps.h"
#include "disk/places.h"
#include "store/store.h"
#include "values/buffer.h"
#include "values/codec.h"

static bool is_in_store(rm_value *value, void *context)
{
    const struct traces *traces = context;
    return buffer_is_in_cache(buffer_of(*value), traces->distrust);
}

static rm_value read_trace(struct arena *arena, struct hash key)
{
    struct text record = {0};
    rm_value trace = rm_nil();
    bool found =
        store_read_record(key, &record) && codec_decode(arena, record.data, record.size, &trace);
    text_free(&record);
    return found ? trace : rm_nil();
}

struct trace_lookup trace_find(struct traces *traces, struct arena *arena, struct hash key,
                               struct inputs *inputs)
{
    rm_value trace = read_trace(arena, key);
    for (size_t i = 1; i < rm_count(trace); i++) {
        const char *input = rm_item(trace, i).string;
        if (!hash_equal(hash_load(input), inputs_state(traces->seen, input + HASH_SIZE)))
            return (struct trace_lookup){.changed = input + HASH_SIZE};
    }

    rm_value outcome = rm_item(trace, 0);
    if (outcome.type == RM_NIL || !value_walk(&outcome, RM_IMAGE | RM_BLOB, is_in_store, traces))
        return (struct trace_lookup){0};
    for (size_t i = 1; i < rm_count(trace); i++) {
        const char *input = rm_item(trace, i).string;
        inputs_add(inputs, input + HASH_SIZE, hash_load(input));
    }
    return (struct trace_lookup){.hit = true, .outcome = outcome};
}

void trace_store(struct hash key, const struct inputs *inputs, rm_value outcome)
{
    if (inputs->torn)
        return;
    struct arena arena = {0};
    struct text bytes = {0};
    rm_value trace = value_table(&arena);
    value_push(&arena, trace, outcome);
    for (size_t i = 0; i < inputs->states.count; i++) {
        text_append(&bytes, inputs->states.entries[i].record, HASH_SIZE);
        text_add(&bytes, inputs->states.entries[i].key);
        value_push(&arena, trace, value_string(&arena, bytes.data, bytes.size));
        bytes.size = 0;
    }
    codec_encode(&bytes, trace);
    store_write_record(key, &bytes);
    arena_free(&arena);
}

struct hash trace_host_identity(void)
{
    struct hash identity = hash_join(stamps_hash(places.program), hash_of_string(zlibVersion()));
    struct glob module = glob_run(STOCK_PREFIX "host/lua/rigmill/*.lua", NULL);
    for (size_t i = 0; i < module.count; i++)
        identity = hash_join(identity, stamps_hash(places_resolve(&module.arena, module.paths[i])));
    arena_free(&module.arena);
    return identity;
}
