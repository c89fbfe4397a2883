/* /choices: lets the served page, and nobody else, read and change rigmill.json. Requests take
 * turns, and each is an edit of host/choices.
 *
 * GET gives { secret, choices }, with each target's options by its name, and `error` while the file
 * or the pipeline is broken. POST takes
 *     { "target": "hero", "changes": [{ "key": ["clips", "walk", "fps"], "value": 8 }] }
 * A value of null unsets. If a change has `expect` and another value is stored, the answer is 409;
 * null expects none. Success is { undo, choices, changed, findings }, where `undo` lists the
 * changes that reverse this request. Any other status comes with { error }.
 *
 * A POST needs an Origin that equals its Host, and the header X-Rigmill-Secret. The secret is new
 * with each run. No page of another origin can read it, but a program on this machine can. */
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
