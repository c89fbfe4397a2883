/* The preview server: the output folder over HTTP, each build's summary as a server-sent event at
 * /events, and the project's choices at /choices. */
#pragma once

#include "schedule/settings.h"

/* Prints the address, or why there is none. `chosen` is called when a page has changed a choice. */
bool server_open(const struct settings *settings, void (*chosen)(void));

/* These do nothing unless the server is open. */
void server_announce(rm_value summary);
bool server_has_onlookers(void); /* who have asked for previews */
void server_preview(rm_value subject, rm_value value);
void server_stop_work(void); /* before the workers are closed */
void server_close(void);
