/* /events: each build's summary, as a server-sent event. */
#pragma once

#include "serve/library.h"
#include "values/value.h"

/* The last event is sent at once. */
enum MHD_Result stream_answer(struct MHD_Connection *connection);

void stream_announce(rm_value summary);

/* Ends every stream. */
void stream_close(void);
