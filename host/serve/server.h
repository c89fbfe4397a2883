/* The preview server: the output folder over HTTP, and each build's summary as a server-sent event
 * at /events. It listens on loopback only. */
#pragma once

#include <stdio.h>

#include "values/value.h"

/* Prints the address to `stream`, or why there is none. Port 0 takes any that is free, and
 * PORT_UNSAID the first that is from the default on. */
bool server_open(int port, FILE *stream);

/* Both do nothing unless the server is open. */
void server_announce(rm_value summary);
void server_close(void);
