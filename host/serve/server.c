#include "serve/server.h"

#include <uv.h>

#include "base/hash.h"
#include "serve/changes.h"
#include "serve/folder.h"
#include "serve/response.h"
#include "serve/sockets.h"
#include "serve/stream.h"
#include "system/desktop.h"
#include "terminal/console.h"
#include "values/codec.h"

enum {
    DEFAULT_PORT = 7447,
    DEFAULT_PORT_COUNT = 32, /* so that several watchers can run at once */

    /* A socket holds megabytes, so a slow but steady reader seems silent for long. */
    READER_PATIENCE_SECONDS = 600
};

static struct {
    bool is_open;
    struct hash_name secret, run; /* any local page is told the second */
    size_t build_count;
    bool is_pageless; /* the last good build wrote no report */
} server;

/* The path under the output folder, or NULL if the URL is malformed. */
static const char *decode_path(struct arena *arena, const char *url)
{
    if (url[0] != '/')
        return NULL;
    char *path = arena_string(arena, url + 1);
    size_t length = http.http_unescape(path);
    return length == strlen(path) ? path : NULL;
}

static enum MHD_Result answer_reader(struct MHD_Connection *connection, const char *url,
                                     bool is_get)
{
    struct arena arena = {0};
    const char *path = decode_path(&arena, url);
    enum MHD_Result result;
    http.set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT,
                               (unsigned)READER_PATIENCE_SECONDS);
    if (!path)
        result = response_send_error(connection, MHD_HTTP_BAD_REQUEST);
    else if (is_get && strcmp(path, "events") == 0)
        result = stream_answer(connection);
    else
        result = folder_answer(connection, path, server.is_pageless);
    arena_free(&arena);
    return result;
}

static enum MHD_Result on_request(void *unused, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, void **state)
{
    (void)unused, (void)version;
    bool is_get = strcmp(method, "GET") == 0, is_post = strcmp(method, "POST") == 0;
    if (!server.is_open)
        return MHD_NO;
    if (!request_is_for_loopback(connection))
        return response_send_error(connection, MHD_HTTP_FORBIDDEN);
    if ((is_get || is_post) && strcmp(url, "/choices") == 0)
        return changes_answer(connection, is_post, upload, upload_size, (struct change **)state);
    if (!is_get && strcmp(method, "HEAD") != 0)
        return response_send_error(connection, MHD_HTTP_METHOD_NOT_ALLOWED);
    return answer_reader(connection, url, is_get);
}

static void on_completed(void *unused, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode reason)
{
    (void)unused, (void)connection, (void)reason;
    if (*state)
        changes_forget(*state);
    *state = NULL;
}

static bool make_unguessable(struct hash_name *name)
{
    struct hash bits;
    int error = uv_random(NULL, NULL, bits.bytes, sizeof bits.bytes, 0, NULL);
    *name = hash_name(bits);
    return !error;
}

static bool refuse(struct arena *arena, const char *message)
{
    console_print(stderr, COLOUR_RED, "error: ");
    console_print(stderr, COLOUR_NONE, "%s", message);
    console_end_line(stderr);
    arena_free(arena);
    return false;
}

bool server_open(const struct settings *settings, void (*chosen)(void))
{
    struct arena arena = {0};
    const char *problem = library_load();
    if (problem)
        return refuse(&arena, arena_format(&arena, "--serve needs libmicrohttpd: %s", problem));
    if (!make_unguessable(&server.secret) || !make_unguessable(&server.run))
        return refuse(&arena, "--serve needs random numbers, and the system gives none");

    bool is_unsaid = settings->port == PORT_UNSAID;
    int first = is_unsaid ? DEFAULT_PORT : settings->port, port = 0;
    for (int offset = 0; offset < (is_unsaid ? DEFAULT_PORT_COUNT : 1) && port == 0; offset++)
        port = sockets_open(first + offset, on_request, on_completed);
    if (port == 0)
        return refuse(&arena, arena_format(&arena,
                                           "cannot serve on port %d: it is in use, or not "
                                           "allowed; give --serve another port",
                                           first));
    changes_open(settings, server.secret.text, chosen);
    server.is_open = true;
    FILE *stream = settings->json ? stderr : stdout;
    const char *address = arena_format(&arena, "http://127.0.0.1:%d/", port);
    console_print(stream, COLOUR_NONE, "Serving %s", address);
    console_end_line(stream);
    if (settings->is_dropped)
        desktop_open_page(address);
    arena_free(&arena);
    return true;
}

static void note_whether_pageless(rm_value summary)
{
    rm_value outputs = rm_get(summary, "outputs");
    bool has_page = false, was_pageless = server.is_pageless;
    for (size_t i = 0; i < rm_count(outputs); i++)
        has_page |= value_is(rm_item(outputs, i), FRONT_PAGE);
    server.is_pageless = !has_page && (was_pageless || value_is_true(rm_get(summary, "ok")));
    if (server.is_pageless && !was_pageless)
        console_lines(stderr, NO_REPORT_REASON);
}

void server_announce(rm_value summary)
{
    if (!server.is_open)
        return;
    note_whether_pageless(summary);
    struct arena arena = {0};
    rm_value event = value_shallow_copy(&arena, summary);
    value_set(&arena, event, "run", rm_string(server.run.text));
    value_set(&arena, event, "build", rm_number((double)++server.build_count));
    stream_announce(event);
    arena_free(&arena);
}

bool server_has_onlookers(void)
{
    return server.is_open && stream_has_onlookers();
}

void server_preview(rm_value subject, rm_value value)
{
    struct arena arena = {0};
    rm_value event = value_table(&arena);
    value_set(&arena, event, "run", rm_string(server.run.text));
    value_set(&arena, event, "build", rm_number((double)server.build_count + 1));
    value_set(&arena, event, "subject", subject);
    value_set(&arena, event, "value", value);
    event = codec_copy(&arena, event); /* the build's own must stay as they are */
    codec_unfold(&arena, &event);
    stream_preview(event);
    arena_free(&arena);
}

void server_stop_work(void)
{
    changes_cancel();
}

void server_close(void)
{
    if (!server.is_open)
        return;
    server.is_open = false;
    changes_cancel();
    stream_close();
    sockets_close();
}
