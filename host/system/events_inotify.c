/* Linux. libuv's own watcher hides queue overflows and the closing of a file, so inotify is read
 * directly. */
#include "system/events.h"

#ifdef __linux__

#include <errno.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>
#include <uv.h>

#include "base/map.h"

#define EVENTS                                                                                     \
    (IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE | IN_MOVE | IN_DELETE_SELF |   \
     IN_MOVE_SELF | IN_ONLYDIR)

enum {
    READ_SIZE = 65536
};

static int descriptor = -1;
static uv_poll_t readable;
static void (*give_hint)(bool writing);
static struct map watches, earlier_watches; /* sets of watch numbers, as text */
static struct map files;                    /* whether each is open, by watch and name */
static size_t open_count;

static void note_event(const struct inotify_event *event)
{
    if (event->len == 0 || (event->mask & (IN_ISDIR | IN_ATTRIB)))
        return;
    struct arena arena = {0};
    bool *open = map_obtain(&files, arena_format(&arena, "%d/%s", event->wd, event->name), 1);
    open_count -= *open;
    *open = event->mask & (IN_CREATE | IN_MODIFY);
    open_count += *open;
    arena_free(&arena);
}

/* An overflow needs no case of its own: like any event, it leads to a scan of everything. */
static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)poll, (void)status, (void)events;
    alignas(struct inotify_event) char bytes[READ_SIZE];
    ssize_t size = read(descriptor, bytes, sizeof bytes);
    bool news = false;
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(bytes + at);
        note_event(event);
        news |= !(event->mask & IN_IGNORED);
        at += (ssize_t)(sizeof *event + event->len);
    }
    if (news)
        give_hint(open_count > 0);
}

int events_open(void (*hint)(bool writing))
{
    descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0)
        return uv_translate_sys_error(errno);
    give_hint = hint;
    uv_poll_init(uv_default_loop(), &readable, descriptor);
    return uv_poll_start(&readable, UV_READABLE, on_readable);
}

void events_close(void)
{
    if (descriptor < 0)
        return;
    uv_close((uv_handle_t *)&readable, NULL);
    close(descriptor);
    descriptor = -1;
}

int events_watch(const char *folder, bool is_deep)
{
    (void)is_deep;
    int watch = inotify_add_watch(descriptor, folder, EVENTS);
    if (watch < 0)
        return uv_translate_sys_error(errno);
    char name[sizeof "-2147483648"];
    snprintf(name, sizeof name, "%d", watch);
    *(int *)map_obtain(&watches, name, sizeof watch) = watch;
    return 0;
}

void events_sweep(void)
{
    for (size_t i = 0; i < earlier_watches.count; i++) {
        if (!map_find(&watches, earlier_watches.entries[i].key))
            inotify_rm_watch(descriptor, *(int *)earlier_watches.entries[i].record);
    }
    map_free(&earlier_watches);
    earlier_watches = watches;
    watches = (struct map){0};
    map_free(&files);
    open_count = 0;
}

#endif
