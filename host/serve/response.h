/* Decides the answer to one HTTP request. It knows nothing of sockets. */
#pragma once

#include "base/text.h"

/* Absent headers are empty strings. */
struct request {
    const char *method, *url, *host, *origin;
};

/* Appends the whole response, or the head of an event stream, in which case it gives true. */
bool response_write(struct text *out, struct request request);

void response_write_error(struct text *out, int status);
