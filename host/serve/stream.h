/* /events: each build's summary, as a server-sent event. Games know only those, so previews go only
 * to onlookers: listeners at /events?previews=1. */
#pragma once

#include "serve/library.h"
#include "values/value.h"

/* The last event is sent at once. */
enum MHD_Result stream_answer(struct MHD_Connection *connection);

void stream_announce(rm_value summary);

bool stream_has_onlookers(void);

/* It is not kept for those who connect later. */
void stream_preview(rm_value preview);

/* Ends every stream. */
void stream_close(void);
