#include "serve/stream.h"

#include <stdlib.h>

#include "serve/response.h"
#include "serve/sockets.h"
#include "values/json.h"

enum {
    BLOCK_SIZE = 65536,
    BACKLOG_SIZE_LIMIT = 16 * 1048576 /* of events that a listener has not read */
};

struct listener {
    struct MHD_Connection *connection;
    struct text backlog;
    bool is_suspended, has_left, is_onlooker;
    struct listener *next;
};

static struct listener *listeners;
static struct text last_event;

static ssize_t on_writable(void *context, uint64_t position, char *bytes, size_t room)
{
    (void)position;
    struct listener *listener = context;
    size_t size = listener->backlog.size < room ? listener->backlog.size : room;
    if (listener->has_left)
        return (ssize_t)MHD_CONTENT_READER_END_OF_STREAM;
    if (size == 0) {
        listener->is_suspended = true;
        sockets_suspend_until_gone(listener->connection, &listener->has_left);
        return 0;
    }
    memcpy(bytes, listener->backlog.data, size);
    text_drop_front(&listener->backlog, size);
    return (ssize_t)size;
}

static void on_ended(void *context)
{
    struct listener *listener = context, **link = &listeners;
    while (*link != listener)
        link = &(*link)->next;
    *link = listener->next;
    text_free(&listener->backlog);
    free(listener);
}

enum MHD_Result stream_answer(struct MHD_Connection *connection)
{
    struct listener *listener = memory_zeroed(1, sizeof *listener);
    *listener = (struct listener){connection, .next = listeners};
    listener->is_onlooker =
        http.lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "previews") != NULL;
    listeners = listener;
    text_add(&listener->backlog, "retry: 500\n\n");
    text_append(&listener->backlog, last_event.data, last_event.size);
    struct MHD_Response *response = http.create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_SIZE, on_writable, listener, on_ended);
    if (response) /* without chunks, so that a game can read it line by line from a socket */
        http.set_response_options(response, MHD_RF_HTTP_VERSION_1_0_ONLY, MHD_RO_END);
    else
        on_ended(listener);
    return response_send(connection, MHD_HTTP_OK, response, "text/event-stream",
                         AUDIENCE_LOCAL_PAGES);
}

/* One that has left was resumed as it did. */
static void wake(struct listener *listener)
{
    if (listener->is_suspended && !listener->has_left)
        sockets_resume(listener->connection);
    listener->is_suspended = false;
}

static void write_event(struct text *event, const char *name, rm_value data)
{
    text_format(event, "event: %s\ndata: ", name);
    json_write(event, data, 0);
    text_add(event, "\n\n");
}

static void tell(struct listener *listener, const struct text *event)
{
    wake(listener);
    listener->has_left |= listener->backlog.size > BACKLOG_SIZE_LIMIT;
    if (!listener->has_left)
        text_append(&listener->backlog, event->data, event->size);
}

void stream_announce(rm_value summary)
{
    last_event.size = 0;
    write_event(&last_event, "build", summary);
    for (struct listener *listener = listeners; listener; listener = listener->next)
        tell(listener, &last_event);
}

bool stream_has_onlookers(void)
{
    for (const struct listener *listener = listeners; listener; listener = listener->next) {
        if (listener->is_onlooker && !listener->has_left)
            return true;
    }
    return false;
}

/* One that is behind goes without, since previews must not be what costs it its connection. */
void stream_preview(rm_value preview)
{
    struct text event = {0};
    write_event(&event, "preview", preview);
    for (struct listener *listener = listeners; listener; listener = listener->next) {
        if (listener->is_onlooker && listener->backlog.size + event.size <= BACKLOG_SIZE_LIMIT / 2)
            tell(listener, &event);
    }
    text_free(&event);
}

void stream_close(void)
{
    for (struct listener *listener = listeners; listener; listener = listener->next) {
        wake(listener);
        listener->has_left = true;
    }
}
