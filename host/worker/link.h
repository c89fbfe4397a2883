/* A worker's end of its socket. In a foreground run it is never opened, and sending does nothing.
 */
#pragma once

#include "values/value.h"
#include "worker/protocol.h"

void link_open(void);
bool link_is_open(void);

/* A queued message leaves with the next one that is sent. */
void link_queue(rm_value message);
void link_send(rm_value message);

/* Names the plugin step that is being entered; "" for none. */
void link_note(const char *step);

/* Waits for the host. Ends the process if the host has gone. */
rm_value link_receive(struct arena *arena);
