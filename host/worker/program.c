#include "worker/program.h"

#include "disk/descriptors.h"
#include "disk/files.h"
#include "disk/places.h"
#include "store/trim.h"
#include "system/storage.h"
#include "system/system.h"
#include "values/buffer.h"
#include "worker/tracked.h"

#define OUT_MARK "{out}"

enum {
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNALLED = 128 /* plus the signal, as shells have it */
};

/* By descriptor. Files, unlike pipes, cannot fill up and block either side. */
static const char *const streams[] = {"stdin", "stdout", "stderr"};

char *program_scratch_folder(struct arena *arena, uv_pid_t process)
{
    return arena_format(arena, "%s/store/" SCRATCH_PREFIX "%ld", places.cache, (long)process);
}

static char *expand(struct arena *arena, const char *argument, const char *out)
{
    const char *mark = strstr(argument, OUT_MARK);
    if (!mark)
        return arena_string(arena, argument);
    return arena_format(arena, "%.*s%s%s", (int)(mark - argument), argument, out,
                        expand(arena, mark + strlen(OUT_MARK), out));
}

/* A list that ends in NULL. */
static char **expand_all(struct arena *arena, rm_value list, const char *out)
{
    char **words = arena_alloc(arena, rm_count(list) + 1, sizeof *words);
    for (size_t i = 0; i < rm_count(list); i++)
        words[i] = expand(arena, value_text(rm_item(list, i), ""), out);
    return words;
}

static void on_exit_of_program(uv_process_t *process, int64_t status, int signal)
{
    *(int *)process->data = signal ? STATUS_SIGNALLED + signal : (int)status;
    uv_close((uv_handle_t *)process, NULL);
}

/* On a loop of its own, since a step waits for it. */
static int spawn_and_wait(const uv_process_options_t *options)
{
    int status = STATUS_NOT_STARTED;
    uv_loop_t loop;
    uv_process_t process = {.data = &status};
    if (uv_loop_init(&loop) != 0)
        return status;
    if (uv_spawn(&loop, &process, options) != 0)
        uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return status;
}

static uv_process_options_t describe(struct arena *arena, const char *program, rm_value request,
                                     const char *scratch)
{
    const char *out = system_native_path(arena, path_join(arena, scratch, "out"));
    return (uv_process_options_t){.exit_cb = on_exit_of_program,
                                  .file = program,
                                  .args = expand_all(arena, request, out),
                                  .env = expand_all(arena, rm_get(request, "environment"), out),
                                  .cwd = places.project};
}

static int run_and_wait(struct arena *arena, uv_process_options_t options, const char *scratch)
{
    uv_stdio_container_t files[COUNT_OF(streams)];
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        const char *path = path_join(arena, scratch, streams[i]);
        files[i].flags = UV_INHERIT_FD;
        error |= descriptor_open(path, UV_FS_O_RDWR | UV_FS_O_CREAT, &files[i].data.fd);
    }
    options.stdio_count = COUNT_OF(files);
    options.stdio = files;
    int status = error ? STATUS_NOT_STARTED : spawn_and_wait(&options);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        descriptor_close(files[i].data.fd);
    return status;
}

static rm_value fetch(struct arena *arena, const char *folder, const char *name)
{
    struct text content = {0};
    if (file_read(path_join(arena, folder, name), &content) != 0)
        return rm_nil();
    rm_value blob = buffer_new(arena, content.size, 0, 0);
    memcpy(blob.blob->data, content.data, content.size);
    text_free(&content);
    return blob;
}

static void gather(struct arena *arena, rm_value result, rm_value outputs, const char *scratch)
{
    rm_value files = value_table(arena);
    for (size_t i = 0; i < rm_count(outputs); i++) {
        const char *name = value_text(rm_item(outputs, i), "");
        value_set(arena, files, name, fetch(arena, path_join(arena, scratch, "out"), name));
    }
    value_set(arena, result, "files", files);
    value_set(arena, result, "stdout", fetch(arena, scratch, "stdout"));
    value_set(arena, result, "stderr", fetch(arena, scratch, "stderr"));
}

static int prepare(struct arena *arena, const char *scratch, rm_value input)
{
    folder_remove(scratch);
    int error = folder_make(path_join(arena, scratch, "out"));
    if (!error && input.type == RM_STRING)
        error = file_write(path_join(arena, scratch, "stdin"), input.string, input.length);
    return error;
}

rm_value program_run(struct arena *arena, rm_value request)
{
    const char *name = value_text(rm_item(request, 0), "");
    const char *scratch = program_scratch_folder(arena, uv_os_getpid());
    tracked_look(INPUT_PROGRAM, name);
    const char *program = input_find_program(arena, name);
    int error = prepare(arena, scratch, rm_get(request, "stdin"));

    uv_process_options_t options = describe(arena, program, request, scratch);
    const char *problem = error ? file_error(error) : NULL;
    if (!program)
        problem = "it was not found; install it or mend PATH";
    else if (!problem)
        problem = system_prepare_program(arena, &options);

    rm_value result = value_table(arena);
    if (problem) {
        value_set(arena, result, "problem", rm_string(problem));
    } else {
        int status = run_and_wait(arena, options, scratch);
        tracked_look_again();
        value_set(arena, result, "status", rm_number(status));
        gather(arena, result, rm_get(request, "outputs"), scratch);
    }
    folder_remove(scratch);
    return result;
}
