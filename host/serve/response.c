#include "serve/response.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

const char *request_header(struct MHD_Connection *connection, const char *name)
{
    const char *value = http.lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value ? value : "";
}

static bool is_loopback(const char *authority)
{
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncasecmp(authority, names[i], strlen(names[i])) != 0)
            continue;
        const char *port = authority + strlen(names[i]);
        return port[0] == '\0' ||
               (port[0] == ':' && port[1 + strspn(port + 1, "0123456789")] == '\0');
    }
    return false;
}

bool request_is_for_loopback(struct MHD_Connection *connection)
{
    return is_loopback(request_header(connection, "Host"));
}

/* Without a policy, any site could run the report's data as a script of its own, and read it; or
 * show the page in a frame, and steer the user's clicks. */
static void add_policies(struct MHD_Connection *connection, struct MHD_Response *response,
                         enum audience audience)
{
    const char *origin = request_header(connection, "Origin");
    bool is_shared = audience == AUDIENCE_LOCAL_PAGES;
    if (is_shared && starts_with(origin, "http://") && is_loopback(origin + strlen("http://")))
        http.add_response_header(response, "Access-Control-Allow-Origin", origin);
    else
        http.add_response_header(response, "Cross-Origin-Resource-Policy",
                                 is_shared ? "same-site" : "same-origin");
    http.add_response_header(response, "Content-Security-Policy",
                             "frame-ancestors 'self' http://localhost:* http://127.0.0.1:*");
    http.add_response_header(response, "X-Content-Type-Options", "nosniff");
    http.add_response_header(response, "Cache-Control", "no-store");
}

enum MHD_Result response_send(struct MHD_Connection *connection, unsigned status,
                              struct MHD_Response *response, const char *type,
                              enum audience audience)
{
    if (!response)
        return MHD_NO;
    add_policies(connection, response, audience);
    http.add_response_header(response, "Content-Type", type);
    http.add_response_header(response, "Connection", "close");
    enum MHD_Result result = http.queue_response(connection, status, response);
    http.destroy_response(response);
    return result;
}

struct MHD_Response *response_of_text(const char *text)
{
    return http.create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
}

enum MHD_Result response_send_error(struct MHD_Connection *connection, unsigned status)
{
    return response_send(connection, status, response_of_text(http.get_reason_phrase_for(status)),
                         "text/plain", AUDIENCE_OWN_PAGES);
}

enum MHD_Result response_send_json(struct MHD_Connection *connection, unsigned status,
                                   const char *json)
{
    return response_send(connection, status, response_of_text(json), "application/json",
                         AUDIENCE_OWN_PAGES);
}
