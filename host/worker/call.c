#include "worker/call.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdlib.h>

#include "disk/files.h"
#include "system/system.h"
#include "values/buffer.h"
#include "values/codec.h"
#include "worker/declarations.h"
#include "worker/link.h"
#include "worker/plugins.h"
#include "worker/tracked.h"

struct call {
    rm_call public;
    struct arena *arena;
    const char *name; /* "plugin.step" */
    const char *file; /* the input to blame, or NULL */
    rm_value outcome, findings, log;
    jmp_buf escape;
};

static struct call *call_of(rm_call *public)
{
    return CONTAINER_OF(public, struct call, public);
}

static struct arena *arena_of(rm_call *public)
{
    return call_of(public)->arena;
}

static _Noreturn void fail_as(struct call *call, const char *code, const char *file,
                              const char *message)
{
    rm_value failure = value_error(call->arena, code, arena_string(call->arena, message));
    value_set(call->arena, failure, "step", rm_string(call->name));
    if (file)
        value_set(call->arena, failure, "file", rm_string(arena_string(call->arena, file)));
    value_set(call->arena, call->outcome, "failure", failure);
    longjmp(call->escape, 1);
}

static void *host_alloc(rm_call *call, size_t count, size_t size)
{
    return arena_alloc(arena_of(call), count, size);
}

static void host_defer(rm_call *call, void (*release)(void *), void *resource)
{
    arena_defer(arena_of(call), release, resource);
}

static const char *host_format(rm_call *call, const char *format, va_list arguments)
{
    return arena_vformat(arena_of(call), format, arguments);
}

RM_NORETURN static void host_fail(rm_call *call, const char *message)
{
    fail_as(call_of(call), "input", call_of(call)->file, message);
}

static void host_log(rm_call *call, const char *message)
{
    value_push(arena_of(call), call_of(call)->log, rm_string(message));
}

static void host_report(rm_call *public, rm_value finding)
{
    struct call *call = call_of(public);
    if (call->file)
        value_set(call->arena, finding, "file", rm_string(call->file));
    value_push(call->arena, call->findings, finding);
}

static bool host_read(rm_call *call, const char *path, bool required, rm_bytes *bytes)
{
    struct text content = {0};
    int error = tracked_read(path, &content);
    if (error && (required || (error != UV_ENOENT && error != UV_ENOTDIR)))
        fail_as(call_of(call), "input", path, file_error(error));
    arena_defer(arena_of(call), free, content.data);
    *bytes = (rm_bytes){(const uint8_t *)content.data, content.size};
    return !error;
}

/* Gives the bytes that such an image takes. */
static size_t check_image(rm_call *call, int64_t width, int64_t height)
{
    if (width < 1 || height < 1)
        rm_fail(call, "an image of %" PRId64 "x%" PRId64 " is empty; the least is 1x1", width,
                height);
    if (width > RM_IMAGE_SIDE_LIMIT || height > RM_IMAGE_SIDE_LIMIT ||
        width * height > RM_IMAGE_PIXEL_LIMIT)
        rm_fail(call,
                "an image of %" PRId64 "x%" PRId64 " is past the limit of %d pixels a side and "
                "%d in all; make it smaller",
                width, height, RM_IMAGE_SIDE_LIMIT, RM_IMAGE_PIXEL_LIMIT);
    return (size_t)(width * height) * RM_PIXEL_BYTES;
}

static size_t check_blob(rm_call *call, size_t size)
{
    if (size > FILE_SIZE_LIMIT)
        rm_fail(call, "a result of %zu bytes is past the limit of 1 GiB; split the work", size);
    return size;
}

static rm_value host_new_image(rm_call *call, int64_t width, int64_t height)
{
    return buffer_new(arena_of(call), check_image(call, width, height), (int)width, (int)height);
}

static rm_value host_new_blob(rm_call *call, size_t size)
{
    return buffer_new(arena_of(call), check_blob(call, size), 0, 0);
}

static void check_memory(rm_call *call, void *memory, size_t size)
{
    if (!memory)
        rm_fail(call, "out of memory for %zu bytes; raise --memory", size);
    if (system_allocated_size(memory) < size)
        rm_fail(call, "the memory to adopt is too small for %zu bytes; allocate that many", size);
}

/* Both adopt first, so that the memory is freed if a check fails. */
static rm_value host_adopt_image(rm_call *call, void *pixels, int64_t width, int64_t height)
{
    size_t size = (size_t)width * (size_t)height * RM_PIXEL_BYTES;
    rm_value image = buffer_adopt(arena_of(call), pixels, size, (int)width, (int)height);
    check_memory(call, pixels, check_image(call, width, height));
    return image;
}

static rm_value host_adopt_blob(rm_call *call, void *bytes, size_t size)
{
    if (!bytes && size == 0) /* as malloc may give for no bytes */
        return host_new_blob(call, 0);
    rm_value blob = buffer_adopt(arena_of(call), bytes, size, 0, 0);
    check_memory(call, bytes, check_blob(call, size));
    return blob;
}

static rm_value host_new_table(rm_call *call)
{
    return value_table(arena_of(call));
}

static void host_push(rm_call *call, rm_value table, rm_value item)
{
    value_push(arena_of(call), rm_expect(call, table, RM_TABLE, "rm_push's table"), item);
}

static void host_set(rm_call *call, rm_value table, const char *key, rm_value value)
{
    value_set(arena_of(call), rm_expect(call, table, RM_TABLE, "rm_set's table"), key, value);
}

static const rm_host host = {host_alloc,       host_defer,     host_format, host_fail,
                             host_log,         host_report,    host_read,   host_new_image,
                             host_new_blob,    host_new_table, host_push,   host_set,
                             host_adopt_image, host_adopt_blob};

static const rm_step *find_step(struct call *call, const char *plugin, const char *name)
{
    struct plugin_lookup found = plugins_find(call->arena, plugin);
    if (!found.plugin)
        fail_as(call, found.path ? "plugin" : "argument", found.path, found.problem);

    struct suggestion suggestion = {.typed = name};
    for (const rm_step *step = found.plugin->steps; step->name; step++) {
        if (strcmp(step->name, name) == 0)
            return step;
        suggestion_offer(&suggestion, step->name);
    }
    const char *mend = suggestion.best
                           ? arena_format(call->arena, "did you mean \"%s\"?", suggestion.best)
                           : arena_format(call->arena, "`rigmill steps %s` lists them", plugin);
    fail_as(call, "argument", NULL,
            arena_format(call->arena, "plugin \"%s\" has no step \"%s\"; %s", plugin, name, mend));
}

static bool load_buffer(rm_value *value, void *context)
{
    (void)context;
    return buffer_load(buffer_of(*value));
}

static void run(struct call *call, const char *plugin, const char *name, rm_value arguments)
{
    link_note(call->name);
    const rm_step *step = find_step(call, plugin, name);
    codec_unfold(call->arena, &arguments);
    struct checked_arguments checked = declarations_check(call->arena, step, arguments);
    if (checked.problem)
        fail_as(call, "argument", NULL, checked.problem);
    if (!value_walk(&arguments, RM_IMAGE | RM_BLOB, load_buffer, NULL))
        fail_as(call, LOST_BUFFER_CODE, NULL, LOST_BUFFER_MESSAGE);

    call->file = value_only_file(arguments);
    if (rm_count(arguments) > 0 && step->parameters && checked.values[0].type == RM_FILE)
        call->file = checked.values[0].string;
    value_set(call->arena, call->outcome, "value", step->run(&call->public, checked.values));
}

rm_value call_step(struct arena *arena, const char *plugin, const char *step, rm_value arguments)
{
    struct call *call = arena_alloc(arena, 1, sizeof *call);
    *call = (struct call){.public = {&host},
                          .arena = arena,
                          .name = arena_format(arena, "%s.%s", plugin, step),
                          .outcome = value_table(arena),
                          .findings = value_table(arena),
                          .log = value_table(arena)};
    value_set(arena, call->outcome, "findings", call->findings);
    value_set(arena, call->outcome, "log", call->log);
    if (setjmp(call->escape) == 0)
        run(call, plugin, step, arguments);
    return call->outcome;
}
