#include "serve/server.h"

#include <http_parser.h>
#include <stdlib.h>
#include <strings.h>
#include <uv.h>

#include "schedule/settings.h"
#include "serve/response.h"
#include "terminal/console.h"
#include "values/json.h"

enum {
    DEFAULT_PORT = 7447,
    DEFAULT_PORT_COUNT = 32, /* so that several watchers can run at once */
    CONNECTION_LIMIT = 64,
    REQUEST_SIZE_LIMIT = 16384,
    PATIENCE_MILLISECONDS = 10000,     /* for a request to arrive, and for a response to be taken */
    BACKLOG_SIZE_LIMIT = 16 * 1048576, /* of events that a listener has not read */
    HANDLE_COUNT = 2
};

enum phase {
    READING,
    ANSWERED,
    STREAMING,
    CLOSING
};

struct connection {
    uv_tcp_t socket;
    uv_timer_t patience;
    uv_shutdown_t shutdown;
    int open_handles;
    enum phase phase;
    http_parser parser;
    size_t received;
    struct text url, header, host, origin;
    bool in_value;
    struct connection *next;
};

struct sending {
    uv_write_t request;
    struct text bytes;
};

static uv_tcp_t *listener;
static bool listening;
static struct connection *connections;
static size_t connection_count;
static struct text last_event;

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    if (--connection->open_handles > 0)
        return;
    struct connection **link = &connections;
    while (*link != connection)
        link = &(*link)->next;
    *link = connection->next;
    text_free(&connection->url);
    text_free(&connection->header);
    text_free(&connection->host);
    text_free(&connection->origin);
    free(connection);
}

static void hang_up(struct connection *connection)
{
    if (connection->phase == CLOSING)
        return;
    connection->phase = CLOSING;
    connection_count--;
    uv_close((uv_handle_t *)&connection->socket, on_closed);
    uv_close((uv_handle_t *)&connection->patience, on_closed);
}

static void on_sent(uv_write_t *request, int status)
{
    struct sending *sending = CONTAINER_OF(request, struct sending, request);
    if (status < 0)
        hang_up(request->data);
    text_free(&sending->bytes);
    free(sending);
}

static void send_copy(struct connection *connection, const struct text *bytes)
{
    struct sending *sending = memory_zeroed(1, sizeof *sending);
    text_append(&sending->bytes, bytes->data, bytes->size);
    sending->request.data = connection;
    uv_buf_t buffer = {.base = sending->bytes.data, .len = sending->bytes.size};
    int error =
        uv_write(&sending->request, (uv_stream_t *)&connection->socket, &buffer, 1, on_sent);
    if (error)
        on_sent(&sending->request, error);
}

static void on_impatient(uv_timer_t *patience)
{
    hang_up(patience->data);
}

static void on_shut_down(uv_shutdown_t *shutdown, int status)
{
    struct connection *connection = shutdown->handle->data;
    if (status < 0 || !uv_is_readable(shutdown->handle))
        hang_up(connection);
}

/* Closing at once could lose the answer to a client that is still sending, so the client closes. */
static void answer(struct connection *connection, struct text *response, bool streaming)
{
    connection->phase = streaming ? STREAMING : ANSWERED;
    if (streaming) {
        text_append(response, last_event.data, last_event.size);
        uv_timer_stop(&connection->patience);
    } else {
        uv_timer_start(&connection->patience, on_impatient, PATIENCE_MILLISECONDS, 0);
    }
    send_copy(connection, response);
    if (connection->phase == ANSWERED)
        uv_shutdown(&connection->shutdown, (uv_stream_t *)&connection->socket, on_shut_down);
    text_free(response);
}

static void refuse(struct connection *connection, int status)
{
    struct text response = {0};
    response_write_error(&response, status);
    answer(connection, &response, false);
}

static int on_url(http_parser *parser, const char *bytes, size_t size)
{
    text_append(&((struct connection *)parser->data)->url, bytes, size);
    return 0;
}

static int on_header_name(http_parser *parser, const char *bytes, size_t size)
{
    struct connection *connection = parser->data;
    if (connection->in_value)
        connection->header.size = 0;
    connection->in_value = false;
    text_append(&connection->header, bytes, size);
    return 0;
}

static int on_header_value(http_parser *parser, const char *bytes, size_t size)
{
    struct connection *connection = parser->data;
    connection->in_value = true;
    if (strcasecmp(connection->header.data, "Host") == 0)
        text_append(&connection->host, bytes, size);
    if (strcasecmp(connection->header.data, "Origin") == 0)
        text_append(&connection->origin, bytes, size);
    return 0;
}

static const char *string_of(const struct text *text)
{
    return text->data ? text->data : "";
}

static int on_headers_complete(http_parser *parser)
{
    struct connection *connection = parser->data;
    struct request request = {http_method_str(parser->method), string_of(&connection->url),
                              string_of(&connection->host), string_of(&connection->origin)};
    struct text response = {0};
    bool streaming = response_write(&response, request);
    answer(connection, &response, streaming);
    return -1; /* one request a connection */
}

static void on_allocate(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer)
{
    (void)socket, (void)suggested;
    static char bytes[REQUEST_SIZE_LIMIT];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *socket, ssize_t count, const uv_buf_t *buffer)
{
    static const http_parser_settings callbacks = {.on_url = on_url,
                                                   .on_header_field = on_header_name,
                                                   .on_header_value = on_header_value,
                                                   .on_headers_complete = on_headers_complete};
    struct connection *connection = socket->data;
    bool still_sending = connection->phase == ANSWERED && socket->write_queue_size > 0;
    if (count < 0 && !(count == UV_EOF && still_sending))
        hang_up(connection);
    if (count <= 0 || connection->phase != READING)
        return;
    connection->received += (size_t)count;
    if (connection->received > REQUEST_SIZE_LIMIT) {
        refuse(connection, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE);
        return;
    }
    http_parser_execute(&connection->parser, &callbacks, buffer->base, (size_t)count);
    if (connection->phase == READING && connection->parser.http_errno != HPE_OK)
        refuse(connection, HTTP_STATUS_BAD_REQUEST);
}

static void on_connection(uv_stream_t *server, int status)
{
    if (status < 0)
        return;
    struct connection *connection = memory_zeroed(1, sizeof *connection);
    uv_tcp_init(server->loop, &connection->socket);
    uv_timer_init(server->loop, &connection->patience);
    http_parser_init(&connection->parser, HTTP_REQUEST);
    connection->socket.data = connection->patience.data = connection->parser.data = connection;
    connection->open_handles = HANDLE_COUNT;
    connection->next = connections;
    connections = connection;
    connection_count++;

    uv_stream_t *socket = (uv_stream_t *)&connection->socket;
    if (uv_accept(server, socket) != 0 || connection_count > CONNECTION_LIMIT) {
        hang_up(connection);
        return;
    }
    uv_tcp_nodelay(&connection->socket, true);
    uv_timer_start(&connection->patience, on_impatient, PATIENCE_MILLISECONDS, 0);
    uv_read_start(socket, on_allocate, on_read);
}

static void on_listener_closed(uv_handle_t *handle)
{
    free(handle);
}

/* A libuv handle can be bound only once, and tells of a taken port only when it listens. */
static int listen_on(int port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    listener = memory_zeroed(1, sizeof *listener);
    uv_tcp_init(uv_default_loop(), listener);
    int error = uv_tcp_bind(listener, (struct sockaddr *)&address, 0);
    error = error ? error : uv_listen((uv_stream_t *)listener, CONNECTION_LIMIT, on_connection);
    if (error)
        uv_close((uv_handle_t *)listener, on_listener_closed);
    return error;
}

bool server_open(int port, FILE *stream)
{
    struct sockaddr_in address;
    int size = sizeof address;
    int last = port == PORT_UNSAID ? DEFAULT_PORT + DEFAULT_PORT_COUNT - 1 : port;
    port = port == PORT_UNSAID ? DEFAULT_PORT : port;
    int error = listen_on(port);
    while (error == UV_EADDRINUSE && port < last)
        error = listen_on(++port);
    error = error ? error : uv_tcp_getsockname(listener, (struct sockaddr *)&address, &size);
    listening = !error;
    if (error) {
        console_print(stderr, COLOUR_RED, "error: ");
        console_print(stderr, COLOUR_NONE, "cannot serve on port %d: %s; give --serve another port",
                      port, uv_strerror(error));
        console_end_line(stderr);
        return false;
    }
    console_print(stream, COLOUR_NONE, "Serving http://127.0.0.1:%d/", ntohs(address.sin_port));
    console_end_line(stream);
    return true;
}

void server_announce(rm_value summary)
{
    if (!listening)
        return;
    last_event.size = 0;
    text_add(&last_event, "event: build\ndata: ");
    json_write(&last_event, summary, 0);
    text_add(&last_event, "\n\n");
    for (struct connection *connection = connections; connection; connection = connection->next) {
        if (connection->phase != STREAMING)
            continue;
        if (connection->socket.write_queue_size > BACKLOG_SIZE_LIMIT)
            hang_up(connection);
        else
            send_copy(connection, &last_event);
    }
}

void server_close(void)
{
    if (!listening)
        return;
    listening = false;
    uv_close((uv_handle_t *)listener, on_listener_closed);
    for (struct connection *connection = connections; connection; connection = connection->next)
        hang_up(connection);
}
