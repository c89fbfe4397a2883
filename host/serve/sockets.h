/* Runs libmicrohttpd on the libuv loop: it says which sockets it waits for, and libuv polls those.
 * It listens on loopback only. */
#pragma once

#include <stdbool.h>

#include "serve/library.h"

enum {
    PATIENCE_SECONDS = 10 /* of silence, while a request is awaited */
};

/* Gives the port, or 0 if it cannot be had. Asking for 0 takes any that is free. */
int sockets_open(int port, MHD_AccessHandlerCallback on_request,
                 MHD_RequestCompletedCallback on_completed);

/* No connection may be suspended. */
void sockets_close(void);

/* Lets a suspended connection go on, at the loop's next turn. */
void sockets_resume(struct MHD_Connection *connection);

/* The library does not look at a suspended connection, so it would never see the client leave. With
 * this, the connection is resumed once that happens, and `*has_left` is set. */
void sockets_suspend_until_gone(struct MHD_Connection *connection, bool *has_left);
