#include "system/system.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

void system_prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

/* Each worker leads a process group, which takes in the programs that it starts. */
void system_kill_worker(uv_process_t *worker)
{
    kill(-worker->pid, SIGKILL);
}

static void on_parent_gone(int signal)
{
    (void)signal;
    kill(-getpid(), SIGKILL);
}

void system_prepare_worker(size_t memory_limit)
{
    signal(SIGHUP, on_parent_gone);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGHUP);
#endif
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifdef __SANITIZE_ADDRESS__
    (void)memory_limit; /* the sanitizer's shadow memory would count against it */
#else
    setrlimit(RLIMIT_DATA, &(struct rlimit){memory_limit, memory_limit});
#endif
#ifdef __GLIBC__
    /* Reusing a canvas's memory is far cheaper than faulting it in again for every frame. */
    mallopt(M_MMAP_THRESHOLD, (int)(32 * MEBIBYTE));
    mallopt(M_TRIM_THRESHOLD, (int)(64 * MEBIBYTE));
#endif
}

const char *system_crash_cause(struct arena *arena, int signal, int status)
{
    if (!signal)
        return arena_format(arena, "exit status %d", status);
    return signal == SIGKILL ? NULL : strsignal(signal);
}

void system_adopt_descriptor(uv_file descriptor)
{
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, 0);
}

size_t system_read_arrived(uv_pipe_t *pipe, void *bytes, size_t size)
{
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)pipe, &socket) != 0)
        return 0;
    ssize_t count = recv(socket, bytes, size, MSG_DONTWAIT);
    return count > 0 ? (size_t)count : 0;
}

bool system_socket_is_quiet(uv_os_sock_t socket)
{
    char byte;
    return recv(socket, &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

int system_unnamed_file(uv_file *descriptor)
{
#ifdef MFD_CLOEXEC
    *descriptor = memfd_create("rigmill", MFD_CLOEXEC);
#else
    FILE *file = tmpfile();
    *descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    if (file)
        fclose(file);
#endif
    return *descriptor < 0 ? uv_translate_sys_error(errno) : 0;
}

void *system_load_library(const char *path, const char **cause)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    *cause = library ? NULL : dlerror();
    return library;
}

void *system_library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

size_t system_allocated_size(void *memory)
{
#ifdef __GLIBC__
    return malloc_usable_size(memory);
#else
    (void)memory;
    return SIZE_MAX;
#endif
}

const char *system_program_at(struct arena *arena, const char *path)
{
    (void)arena;
    struct stat status;
    bool is_file = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    return is_file && access(path, X_OK) == 0 ? path : NULL;
}

const char *system_prepare_program(struct arena *arena, uv_process_options_t *options)
{
    (void)arena, (void)options;
    return NULL;
}
