/* /choices: lets the served page, and nobody else, read and change rigmill.json. Requests take
 * turns, and each is an edit of host/choices. docs/choices.md gives the protocol. */
#pragma once

#include "schedule/settings.h"
#include "serve/library.h"

struct change;

/* `stored` is called whenever the file has been changed. */
void changes_open(const struct settings *settings, const char *secret, void (*stored)(void));

/* For each call of the library about one request. `*state` is NULL at the first. */
enum MHD_Result changes_answer(struct MHD_Connection *connection, bool is_post, const char *upload,
                               size_t *upload_size, struct change **state);

/* Once the request is over, in whatever way. */
void changes_forget(struct change *change);

/* Refuses the requests that wait or run. */
void changes_cancel(void);
