/* libmicrohttpd, loaded only for --serve. It brings GnuTLS with it, and linking to the two would
 * add milliseconds to the start of every build and every worker. */
#pragma once

#include <microhttpd.h>

#define HTTP_FUNCTIONS(X)                                                                          \
    X(add_response_header)                                                                         \
    X(create_response_from_buffer)                                                                 \
    X(create_response_from_callback)                                                               \
    X(create_response_from_fd64)                                                                   \
    X(destroy_response)                                                                            \
    X(get_connection_info)                                                                         \
    X(get_daemon_info)                                                                             \
    X(get_fdset2)                                                                                  \
    X(get_reason_phrase_for)                                                                       \
    X(get_timeout)                                                                                 \
    X(http_unescape)                                                                               \
    X(lookup_connection_value)                                                                     \
    X(queue_response)                                                                              \
    X(resume_connection)                                                                           \
    X(run)                                                                                         \
    X(set_connection_option)                                                                       \
    X(set_response_options)                                                                        \
    X(start_daemon)                                                                                \
    X(stop_daemon)                                                                                 \
    X(suspend_connection)

/* `http.run` is MHD_run, and so on. */
struct http_library {
#define DECLARE(name) __typeof__(MHD_##name) *(name);
    HTTP_FUNCTIONS(DECLARE)
#undef DECLARE
};

extern struct http_library http;

/* Gives NULL, or why it cannot be loaded. */
const char *library_load(void);
