#include "system/system.h"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <psapi.h>

#include "base/text.h"
#include "system/storage.h"

enum {
    MEMORY_CHECK_MILLISECONDS = 10,
    STATUS_ABORTED = 0x40000015 /* STATUS_FATAL_APP_EXIT */
};

static size_t memory_cap;

void system_prepare_process(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
}

/* A crash is the host's to report: no debugger or message box may hold the build up. */
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash)
{
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int signal)
{
    (void)signal;
    _Exit(STATUS_ABORTED);
}

/* The console tells all its processes of Ctrl-C. Only the host acts on it. */
static BOOL WINAPI ignore_interrupt(DWORD kind)
{
    return kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT;
}

/* Wine takes a job's cap on memory, and does not keep to it. */
static void watch_memory(void *unused)
{
    (void)unused;
    PROCESS_MEMORY_COUNTERS counters;
    while (GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters)) {
        if (counters.PeakWorkingSetSize > memory_cap)
            TerminateProcess(GetCurrentProcess(), EXIT_OUT_OF_MEMORY);
        uv_sleep(MEMORY_CHECK_MILLISECONDS);
    }
}

/* The job takes in all that this process starts. Its one handle closes when this process ends. */
void system_prepare_worker(size_t memory_limit)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.ProcessMemoryLimit = memory_limit};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                              JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                              JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    SetConsoleCtrlHandler(ignore_interrupt, TRUE);
    SetUnhandledExceptionFilter(on_crash);
    signal(SIGABRT, on_abort);

    memory_cap = memory_limit;
    uv_thread_t watcher;
    if (GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version"))
        uv_thread_create(&watcher, watch_memory, NULL);
}

void system_kill_worker(uv_process_t *worker)
{
    uv_process_kill(worker, SIGKILL);
}

const char *system_crash_cause(struct arena *arena, int signal, int status)
{
    if (signal)
        return NULL;
    switch ((DWORD)status) {
    case EXCEPTION_ACCESS_VIOLATION:
        return "Access violation";
    case EXCEPTION_STACK_OVERFLOW:
        return "Stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        return "Division by zero";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return "Illegal instruction";
    case STATUS_ABORTED:
        return "Aborted";
    default:
        return arena_format(arena, status < 0 ? "exception %#x" : "exit status %d", status);
    }
}

void system_adopt_descriptor(uv_file descriptor)
{
    SetHandleInformation(uv_get_osfhandle(descriptor), HANDLE_FLAG_INHERIT, 0);
}

size_t system_read_arrived(uv_pipe_t *pipe, void *bytes, size_t size)
{
    uv_os_fd_t handle;
    DWORD arrived = 0, count = 0;
    if (uv_fileno((uv_handle_t *)pipe, &handle) != 0 ||
        !PeekNamedPipe(handle, NULL, 0, NULL, &arrived, NULL) || arrived == 0)
        return 0;
    /* The lowest bit of the event keeps the news of this read from libuv's loop. */
    HANDLE event = CreateEventW(NULL, TRUE, FALSE, NULL);
    OVERLAPPED reading = {.hEvent = (char *)event + 1};
    if (ReadFile(handle, bytes, arrived < size ? arrived : (DWORD)size, NULL, &reading) ||
        GetLastError() == ERROR_IO_PENDING)
        GetOverlappedResult(handle, &reading, &count, TRUE);
    CloseHandle(event);
    return count;
}

/* libuv has made it one that does not wait. */
bool system_socket_is_quiet(uv_os_sock_t socket)
{
    char byte;
    return recv(socket, &byte, 1, MSG_PEEK) < 0 && WSAGetLastError() == WSAEWOULDBLOCK;
}

int system_unnamed_file(uv_file *descriptor)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    *descriptor = -1;
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"rig", 0, path))
        return uv_translate_sys_error((int)GetLastError());
    *descriptor = _wopen(path, _O_RDWR | _O_BINARY | _O_NOINHERIT | _O_TEMPORARY | _O_SHORT_LIVED);
    return *descriptor < 0 ? uv_translate_sys_error((int)_doserrno) : 0;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static const char *why_not_loaded(DWORD error)
{
    if (error == ERROR_MOD_NOT_FOUND)
        return "it, or a DLL that it needs, was not found";
    if (error == ERROR_PROC_NOT_FOUND)
        return "it needs a function that no DLL has";
    return error == ERROR_BAD_EXE_FORMAT ? "it is no DLL for 64-bit Windows"
                                         : uv_strerror(uv_translate_sys_error((int)error));
}

/* The current folder is not searched: it may have come with a download. */
void *system_load_library(const char *path, const char **cause)
{
    struct arena arena = {0};
    DWORD places = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS;
    if (system_root_length(path) > 0) {
        const char *bare = has_extension(path, ".dll") ? "" : "."; /* or that is added */
        path = arena_format(&arena, "%s%s", system_native_path(&arena, path), bare);
        places |= LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR;
    }
    HMODULE library = LoadLibraryExA(path, NULL, places);
    *cause = library ? NULL : why_not_loaded(GetLastError());
    arena_free(&arena);
    return library;
}

void *system_library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}

size_t system_allocated_size(void *memory)
{
    return _msize(memory);
}

/* What is missing has every attribute. */
const char *system_program_at(struct arena *arena, const char *path)
{
    static const char *const extensions[] = {".exe", ".com", ".bat", ".cmd"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        const char *missing = has_extension(path, extensions[i]) ? "" : extensions[i];
        const char *file = arena_format(arena, "%s%s", path, missing);
        if (!(GetFileAttributesA(system_native_path(arena, file)) & FILE_ATTRIBUTE_DIRECTORY))
            return file;
    }
    return NULL;
}

/* cmd.exe reads a batch file's arguments as commands. Between quotes, only these are still special.
 */
static const char *run_through_shell(struct arena *arena, uv_process_options_t *options)
{
    if (starts_with(options->cwd, "\\\\"))
        return "cmd runs no batch file in a folder on the network; start the program that the "
               "batch file does";
    const char *line = "";
    for (char **word = options->args; *word; word++) {
        if (strpbrk(*word, "\"%\r\n"))
            return "a batch file cannot be given \", % or a line end safely; rename the file that "
                   "holds one, or start the program that the batch file does";
        const char *padding = ends_with(*word, "\\") ? "\\" : ""; /* or it escapes the quote */
        line = arena_format(arena, "%s%s\"%s%s\"", line, line[0] ? " " : "", *word, padding);
    }
    char folder[MAX_PATH] = "";
    GetSystemDirectoryA(folder, sizeof folder);
    options->file = arena_format(arena, "%s\\cmd.exe", folder);
    options->args = arena_alloc(arena, 2, sizeof *options->args);
    options->args[0] = arena_format(arena, "cmd.exe /d /v:off /s /c \"%s\"", line);
    options->flags |= UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS;
    return NULL;
}

const char *system_prepare_program(struct arena *arena, uv_process_options_t *options)
{
    options->cwd = system_native_path(arena, options->cwd);
    if (starts_with(options->cwd, SYSTEM_LONG_PREFIX))
        return "Windows starts no program in a folder with so long a path; move the project up";
    options->file = system_native_path(arena, options->file);
    options->args[0] = (char *)options->file;
    bool is_batch = has_extension(options->file, ".bat") || has_extension(options->file, ".cmd");
    return is_batch ? run_through_shell(arena, options) : NULL;
}
