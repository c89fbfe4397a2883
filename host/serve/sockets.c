#include "serve/sockets.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "system/system.h"

enum {
    CONNECTION_LIMIT = 64
};

struct polled {
    uv_poll_t poll;
    MHD_socket socket;
    struct MHD_Connection *connection; /* NULL for the socket that listens */
    bool *has_left;                    /* while it is suspended until the client leaves */
    struct polled *next;
};

static struct MHD_Daemon *server;
static struct polled *all_polled;
static uv_timer_t timer;

static void on_ready(uv_poll_t *poll, int status, int events);
static void on_timer(uv_timer_t *due);

static void run(void)
{
    http.run(server);
    fd_set reading, writing, failing;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_ZERO(&failing);
    http.get_fdset2(server, &reading, &writing, &failing, NULL, FD_SETSIZE);
    for (struct polled *polled = all_polled; polled; polled = polled->next) {
        bool reads = polled->has_left || FD_ISSET(polled->socket, &reading);
        bool writes = FD_ISSET(polled->socket, &writing);
        uv_poll_start(&polled->poll, (reads ? UV_READABLE : 0) | (writes ? UV_WRITABLE : 0),
                      on_ready);
    }
    MHD_UNSIGNED_LONG_LONG milliseconds;
    if (http.get_timeout(server, &milliseconds) == MHD_YES)
        uv_timer_start(&timer, on_timer, milliseconds, 0);
}

static void on_timer(uv_timer_t *due)
{
    (void)due;
    run();
}

/* A client that has sent its request has nothing more to say, but that it is gone. */
static void on_ready(uv_poll_t *poll, int status, int events)
{
    (void)status, (void)events;
    struct polled *polled = CONTAINER_OF(poll, struct polled, poll);
    if (polled->has_left && !system_socket_is_quiet(polled->socket)) {
        *polled->has_left = true;
        sockets_resume(polled->connection);
    }
    run();
}

static struct polled *add_polled(MHD_socket socket, struct MHD_Connection *connection)
{
    struct polled *polled = memory_zeroed(1, sizeof *polled);
    if (uv_poll_init_socket(uv_default_loop(), &polled->poll, socket) != 0) {
        free(polled); /* it is then served when another is ready, or times out */
        return NULL;
    }
    polled->socket = socket;
    polled->connection = connection;
    polled->next = all_polled;
    all_polled = polled;
    return polled;
}

static void on_closed(uv_handle_t *poll)
{
    free(CONTAINER_OF(poll, struct polled, poll));
}

static struct polled **link_to(const struct MHD_Connection *connection)
{
    struct polled **link = &all_polled;
    while (*link && (*link)->connection != connection)
        link = &(*link)->next;
    return link;
}

static void remove_polled(const struct MHD_Connection *connection)
{
    struct polled **link = link_to(connection), *polled = *link;
    if (!polled)
        return;
    *link = polled->next;
    uv_close((uv_handle_t *)&polled->poll, on_closed);
}

/* The library tells of a close before it closes the socket, which is the order that libuv needs. */
static void on_connection(void *unused, struct MHD_Connection *connection, void **context,
                          enum MHD_ConnectionNotificationCode change)
{
    (void)unused, (void)context;
    if (change == MHD_CONNECTION_NOTIFY_STARTED)
        add_polled(
            http.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
            connection);
    else
        remove_polled(connection);
}

/* The library's own way would cut a path short at "%00". */
static size_t leave_escaped(void *unused, struct MHD_Connection *connection, char *text)
{
    (void)unused, (void)connection;
    return strlen(text);
}

int sockets_open(int port, MHD_AccessHandlerCallback on_request,
                 MHD_RequestCompletedCallback on_completed)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    // clang-format off
    server = http.start_daemon(MHD_ALLOW_SUSPEND_RESUME, (uint16_t)port, NULL, NULL, on_request, NULL,
        MHD_OPTION_SOCK_ADDR, &address,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)CONNECTION_LIMIT,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)PATIENCE_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, NULL,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_END);
    // clang-format on
    if (!server)
        return 0;
    uv_timer_init(uv_default_loop(), &timer);
    add_polled(http.get_daemon_info(server, MHD_DAEMON_INFO_LISTEN_FD)->listen_fd, NULL);
    run();
    return http.get_daemon_info(server, MHD_DAEMON_INFO_BIND_PORT)->port;
}

void sockets_close(void)
{
    remove_polled(NULL);
    http.run(server); /* for those that were just resumed */
    http.stop_daemon(server);
    uv_close((uv_handle_t *)&timer, NULL);
}

void sockets_resume(struct MHD_Connection *connection)
{
    struct polled *polled = *link_to(connection);
    if (polled)
        polled->has_left = NULL;
    http.resume_connection(connection);
    uv_timer_start(&timer, on_timer, 0, 0);
}

void sockets_suspend_until_gone(struct MHD_Connection *connection, bool *has_left)
{
    struct polled *polled = *link_to(connection);
    if (polled)
        polled->has_left = has_left;
    http.suspend_connection(connection);
}
