/* What the host and a worker say to each other, over a socket, in codec messages.
 *
 * The host sends a request: a table whose `kind` is "project", "plan", "command" or "step". The
 * worker answers with lists, each headed by one of the kinds below, and MESSAGE_DONE comes last.
 * An outcome is a table of `value` or `failure`, `findings` and `log`. */
#pragma once

#define WORKER_FLAG "--worker" /* followed by project, cache, out and the memory limit */

enum {
    WORKER_DESCRIPTOR = 3
};

enum message_kind {
    MESSAGE_INPUT, /* name, state: sent at once, so that a job that dies has still told of it */
    MESSAGE_ENTER, /* name: the plugin step to blame for a crash */
    MESSAGE_CALL,  /* step, arguments, site: makes the plan's next future, counting from 1 */
    MESSAGE_WAIT,  /* future, or nil for all: the reply holds `value` or `findings`, or `failed` */
    MESSAGE_DONE   /* outcome */
};
