#include "system/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/memory.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

void system_die_with_parent(void)
{
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

void system_prepare_worker(size_t memory_limit)
{
    system_die_with_parent();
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

int system_unnamed_file(void)
{
#ifdef MFD_CLOEXEC
    return memfd_create("rigmill", MFD_CLOEXEC);
#else
    FILE *file = tmpfile();
    if (!file)
        return -1;
    int descriptor = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    return descriptor;
#endif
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

struct timespec system_modified_time(const struct stat *status)
{
    return status->st_mtim;
}

struct timespec system_changed_time(const struct stat *status)
{
    return status->st_ctim;
}
