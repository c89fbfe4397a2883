/* The rigmill plugin ABI. A plugin includes this header, links nothing of rigmill's, and exports
 * one symbol:
 *
 *     static rm_value count(rm_call *call, const rm_value *arguments)
 *     {
 *         return rm_number((double)rm_read(call, arguments[0]).size);
 *     }
 *
 *     RM_PLUGIN("Measures files.",
 *               {"count", "Counts the bytes of a file.", "a number", count,
 *                RM_PARAMETERS({"file", RM_FILE, "What to measure."})});
 *
 * Built as plugins/size.so, that is `rm.size.count(file)` in Lua.
 *
 * Purity.   A step's result is cached. It must depend only on the arguments and on what rm_read
 *           and rm_try_read return, and nothing may be kept from one call to the next.
 * Lifetime. Arguments are borrowed and read-only. They, and all that the host makes for a call,
 *           live until the step ends; the host then frees them. A step may return its arguments.
 * Failure.  rm_fail does not return, and neither does any call here that fails, so there is no
 *           status to check. Hand whatever another library allocated to rm_defer.
 * Threads.  A step runs on the only thread of a worker process. Use `call` on that thread alone.
 * Growth.   Within one RM_ABI_MAJOR, members are only ever added to the end of rm_host.
 */
#ifndef RIGMILL_PLUGIN_H
#define RIGMILL_PLUGIN_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RM_ABI_MAJOR 1
#define RM_ABI_MINOR 0

/* The largest image that rm_new_image makes. */
#define RM_IMAGE_SIDE_LIMIT 32768
#define RM_IMAGE_PIXEL_LIMIT (1 << 27)
#define RM_PIXEL_BYTES 4

#if defined __MINGW32__ && !defined __clang__
#define RM_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define RM_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define RM_NORETURN __attribute__((noreturn))

#ifdef _WIN32
#define RM_EXPORTED __declspec(dllexport)
#else
#define RM_EXPORTED __attribute__((visibility("default")))
#endif

/* Values ------------------------------------------------------------------------------------- */

/* One bit each, so that a parameter can accept several. */
typedef enum rm_type {
    RM_NIL = 0,
    RM_BOOLEAN = 1 << 0,
    RM_NUMBER = 1 << 1,
    RM_STRING = 1 << 2,
    RM_TABLE = 1 << 3,
    RM_FILE = 1 << 4,
    RM_IMAGE = 1 << 5,
    RM_BLOB = 1 << 6,
    RM_STEP = 1 << 7,    /* opaque to plugins */
    RM_OPTIONAL = 1 << 8 /* only in rm_parameter.types: nil is accepted too */
} rm_type;

/* What rm_read accepts. */
#define RM_READABLE (RM_FILE | RM_BLOB | RM_STRING)

typedef struct rm_bytes {
    const uint8_t *data;
    size_t size;
} rm_bytes;

/* 8-bit RGBA with straight alpha, top row first, no padding between rows. */
typedef struct rm_image {
    int width, height;
    uint8_t *pixels;
} rm_image;

/* A step may lower the size of a blob that it made. */
typedef struct rm_blob {
    size_t size;
    uint8_t *data;
} rm_blob;

typedef struct rm_table rm_table;

typedef struct rm_value {
    rm_type type;
    size_t length; /* of `string`, which also ends in a zero byte */
    union {
        bool boolean;
        double number;
        const char *string; /* for RM_FILE, the path relative to the project */
        rm_table *table;
        rm_image *image;
        rm_blob *blob;
    };
} rm_value;

typedef struct rm_field {
    rm_value key; /* a boolean, a number or a string */
    rm_value value;
} rm_field;

/* A Lua table: t[1]...t[count] are `items`, and all else is in `fields`, sorted by key. */
struct rm_table {
    size_t count, field_count;
    rm_value *items;
    rm_field *fields;
};

/* Declaring steps ---------------------------------------------------------------------------- */

typedef struct rm_call rm_call;

typedef struct rm_parameter {
    const char *name;
    unsigned types; /* rm_type bits */
    const char *summary;
    const char *fallback;              /* the default, as typed: "0.5", "true", "nearest" */
    const struct rm_parameter *fields; /* for a table of options: its only legal keys */
} rm_parameter;

typedef struct rm_step {
    const char *name;
    const char *summary;
    const char *returns;
    /* Gets one checked argument for each parameter, with the defaults filled in. */
    rm_value (*run)(rm_call *call, const rm_value *arguments);
    const rm_parameter *parameters;
} rm_step;

typedef struct rm_plugin {
    uint32_t abi_major, abi_minor;
    const char *summary;
    const rm_step *steps;
} rm_plugin;

/* Lists of parameters and of steps end in an entry with no name; these macros add it. */
#define RM_PARAMETERS(...) ((const rm_parameter[]){__VA_ARGS__, {0}})
#define RM_PLUGIN(summary, ...)                                                                    \
    RM_EXPORTED const rm_plugin rigmill_plugin = {RM_ABI_MAJOR, RM_ABI_MINOR, summary,             \
                                                  (const rm_step[]){__VA_ARGS__, {0}}}

/* The host: reach it through the functions below ---------------------------------------------- */

typedef struct rm_host {
    void *(*alloc)(rm_call *call, size_t count, size_t size);
    void (*defer)(rm_call *call, void (*release)(void *), void *resource);
    const char *(*format)(rm_call *call, const char *format, va_list arguments);
    void (*fail)(rm_call *call, const char *message) RM_NORETURN;
    void (*log)(rm_call *call, const char *message);
    void (*report)(rm_call *call, rm_value finding);
    bool (*read)(rm_call *call, const char *path, bool required, rm_bytes *bytes);
    rm_value (*new_image)(rm_call *call, int64_t width, int64_t height);
    rm_value (*new_blob)(rm_call *call, size_t size);
    rm_value (*new_table)(rm_call *call);
    void (*push)(rm_call *call, rm_value table, rm_value item);
    void (*set)(rm_call *call, rm_value table, const char *key, rm_value value);
    rm_value (*adopt_image)(rm_call *call, void *pixels, int64_t width, int64_t height);
    rm_value (*adopt_blob)(rm_call *call, void *bytes, size_t size);
} rm_host;

struct rm_call {
    const rm_host *host;
};

/* Zeroed memory for `count` things, aligned for any standard type. */
static inline void *rm_alloc(rm_call *call, size_t count, size_t size)
{
    return call->host->alloc(call, count, size);
}

/* Calls `release` once the step has ended, however it ends; the last deferred goes first. The
 * step's stack is gone by then, so `resource` must not point into it. */
static inline void rm_defer(rm_call *call, void (*release)(void *), void *resource)
{
    call->host->defer(call, release, resource);
}

RM_PRINTF(2, 3) static inline const char *rm_format(rm_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = call->host->format(call, format, arguments);
    va_end(arguments);
    return text;
}

/* Ends the step. Say the cause and the mend; the host adds the step and its input file. */
#define rm_fail(call, ...) ((call)->host->fail)(call, rm_format(call, __VA_ARGS__))

/* Adds a line to the log, which is cached and replayed with the result. */
#define rm_log(call, ...) ((call)->host->log)(call, rm_format(call, __VA_ARGS__))

/* Making values ------------------------------------------------------------------------------ */

static inline rm_value rm_nil(void)
{
    rm_value value = {RM_NIL, 0, {false}};
    return value;
}

static inline rm_value rm_boolean(bool boolean)
{
    rm_value value = {RM_BOOLEAN, 0, {boolean}};
    return value;
}

static inline rm_value rm_number(double number)
{
    rm_value value = {RM_NUMBER, 0, {false}};
    value.number = number;
    return value;
}

/* Borrows `text`, which must be a literal or memory of this call. */
static inline rm_value rm_string(const char *text)
{
    rm_value value = {RM_STRING, strlen(text), {false}};
    value.string = text;
    return value;
}

/* Copies `length` bytes, which need not end in a zero. */
static inline rm_value rm_copy_string(rm_call *call, const void *text, size_t length)
{
    char *copy = (char *)rm_alloc(call, length + 1, 1);
    if (length > 0)
        memcpy(copy, text, length);
    rm_value value = {RM_STRING, length, {false}};
    value.string = copy;
    return value;
}

/* A transparent image. Fails, before allocating, on a size below 1x1 or past the limits. */
static inline rm_value rm_new_image(rm_call *call, int64_t width, int64_t height)
{
    return call->host->new_image(call, width, height);
}

static inline rm_value rm_new_blob(rm_call *call, size_t size)
{
    return call->host->new_blob(call, size);
}

/* These take over memory from malloc, which saves a copy. They fail if it is NULL or too small.
 * The host frees it even then. */
static inline rm_value rm_adopt_image(rm_call *call, void *pixels, int64_t width, int64_t height)
{
    return call->host->adopt_image(call, pixels, width, height);
}

static inline rm_value rm_adopt_blob(rm_call *call, void *bytes, size_t size)
{
    return call->host->adopt_blob(call, bytes, size);
}

static inline rm_value rm_new_table(rm_call *call)
{
    return call->host->new_table(call);
}

static inline void rm_push(rm_call *call, rm_value table, rm_value item)
{
    call->host->push(call, table, item);
}

/* Borrows `key` as rm_string does. */
static inline void rm_set(rm_call *call, rm_value table, const char *key, rm_value value)
{
    call->host->set(call, table, key, value);
}

/* Raises a finding without ending the step. `severity` is "error", "warning" or "note". Returns
 * the finding's table, in which the step may still set clip, frame, bone, value or threshold. */
static inline rm_value rm_finding(rm_call *call, const char *severity, const char *code,
                                  const char *message)
{
    rm_value finding = rm_new_table(call);
    rm_set(call, finding, "severity", rm_string(severity));
    rm_set(call, finding, "code", rm_string(code));
    rm_set(call, finding, "message", rm_string(message));
    call->host->report(call, finding);
    return finding;
}

/* Reading values ----------------------------------------------------------------------------- */

/* The number of items in a table, and 0 for anything else. */
static inline size_t rm_count(rm_value table)
{
    return table.type == RM_TABLE ? table.table->count : 0;
}

/* Counts from 0. Gives nil past the end. */
static inline rm_value rm_item(rm_value table, size_t index)
{
    return index < rm_count(table) ? table.table->items[index] : rm_nil();
}

/* Gives nil for a missing key, and for anything but a table. */
static inline rm_value rm_get(rm_value table, const char *key)
{
    for (size_t i = 0; table.type == RM_TABLE && i < table.table->field_count; i++) {
        const rm_field *field = &table.table->fields[i];
        if (field->key.type == RM_STRING && strcmp(field->key.string, key) == 0)
            return field->value;
    }
    return rm_nil();
}

/* For values nested too deep for a declaration: fails unless `value` is of one of `types`. */
static inline rm_value rm_expect(rm_call *call, rm_value value, unsigned types, const char *what)
{
    if (!(value.type & types) && !(value.type == RM_NIL && (types & RM_OPTIONAL)))
        rm_fail(call, "%s is %s", what, value.type == RM_NIL ? "missing" : "of the wrong type");
    return value;
}

static inline double rm_number_in(rm_call *call, rm_value value, double low, double high,
                                  const char *what)
{
    double number = rm_expect(call, value, RM_NUMBER, what).number;
    if (!(number >= low && number <= high))
        rm_fail(call, "%s is %.10g; it must be from %.10g to %.10g", what, number, low, high);
    return number;
}

static inline int rm_integer_in(rm_call *call, rm_value value, int low, int high, const char *what)
{
    double number = rm_number_in(call, value, low, high, what);
    if (number != (int)number)
        rm_fail(call, "%s is %.10g; it must be a whole number", what, number);
    return (int)number;
}

/* The bytes of a file, a blob or a string. A file's are tracked as an input of the step. */
static inline rm_bytes rm_read(rm_call *call, rm_value source)
{
    rm_bytes bytes = {NULL, 0};
    rm_expect(call, source, RM_READABLE, "the thing to read");
    if (source.type == RM_FILE) {
        call->host->read(call, source.string, true, &bytes);
    } else if (source.type == RM_BLOB) {
        bytes.data = source.blob->data;
        bytes.size = source.blob->size;
    } else {
        bytes.data = (const uint8_t *)source.string;
        bytes.size = source.length;
    }
    return bytes;
}

/* A tracked read of a path relative to the project. False if there is no such file. */
static inline bool rm_try_read(rm_call *call, const char *path, rm_bytes *bytes)
{
    return call->host->read(call, path, false, bytes);
}

#ifdef __cplusplus
}
#endif

#endif
