/* What every answer has in common: who may ask, and who may read it. */
#pragma once

#include "serve/library.h"
#include "values/value.h"

/* Who may read an answer in a browser. */
enum audience {
    AUDIENCE_OWN_PAGES,
    AUDIENCE_LOCAL_PAGES /* a game on another port of this machine, too */
};

/* An absent header is an empty string. */
const char *request_header(struct MHD_Connection *connection, const char *name);

/* Any other name could be a stranger's domain that has been pointed at this machine. */
bool request_is_for_loopback(struct MHD_Connection *connection);

/* Each queues an answer. This one also lets go of `response`, which may be NULL for a failure. */
enum MHD_Result response_send(struct MHD_Connection *connection, unsigned status,
                              struct MHD_Response *response, const char *type,
                              enum audience audience);
enum MHD_Result response_send_error(struct MHD_Connection *connection, unsigned status);
enum MHD_Result response_send_json(struct MHD_Connection *connection, unsigned status,
                                   const char *json);

/* It copies the text. */
struct MHD_Response *response_of_text(const char *text);
