/* Every system but Linux, through libuv. A watch may be deaf after its folder was replaced, so
 * each scan starts new ones before the old are ended. */
#include "system/events.h"

#if !defined(__linux__) || defined(RIGMILL_PORTABLE_EVENTS) /* the tests build it everywhere */

#include <stdlib.h>
#include <uv.h>

#include "base/memory.h"
#include "system/storage.h"

struct watch {
    uv_fs_event_t handle;
    struct watch *next;
};

static void (*give_hint)(bool writing);
static struct watch *watches, *earlier_watches;

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status)
{
    (void)handle, (void)name, (void)events, (void)status;
    give_hint(false);
}

static void on_closed(uv_handle_t *handle)
{
    free(CONTAINER_OF(handle, struct watch, handle));
}

int events_open(void (*hint)(bool writing))
{
    give_hint = hint;
    return 0;
}

int events_watch(const char *folder, bool is_deep)
{
    struct watch *watch = memory_zeroed(1, sizeof *watch);
    watch->next = watches;
    watches = watch;
    struct arena arena = {0};
    uv_fs_event_init(uv_default_loop(), &watch->handle);
    int error = uv_fs_event_start(&watch->handle, on_event, system_native_path(&arena, folder),
                                  is_deep ? UV_FS_EVENT_RECURSIVE : 0);
    arena_free(&arena);
    return error;
}

void events_sweep(void)
{
    for (struct watch *watch = earlier_watches; watch; watch = watch->next)
        uv_close((uv_handle_t *)&watch->handle, on_closed);
    earlier_watches = watches;
    watches = NULL;
}

void events_close(void)
{
    events_sweep();
    events_sweep();
}

#endif
