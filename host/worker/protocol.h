/* What the host and a worker say to each other, over a socket, in codec messages.
 *
 * The host sends a request: a table whose `kind` is "project", "plan", "command" or "step". The
 * worker answers with lists, each headed by one of the kinds below, and MESSAGE_DONE comes last.
 * An outcome is a table of `value` or `failure`, `findings` and `log`.
 *
 * A worker also keeps a note in a file: the name of the plugin step to blame if it should crash.
 * That changes several times a millisecond, and as a message it would wake the host each time. */
#pragma once

#define WORKER_FLAG "--worker" /* followed by project, cache, out and the memory limit */

enum {
    WORKER_DESCRIPTOR = 3,
    NOTE_DESCRIPTOR = 4,
    NOTE_SIZE = 256
};

enum message_kind {
    MESSAGE_INPUT, /* name, state: sent at once, so that a job that dies has still told of it */
    MESSAGE_CALL,  /* step, arguments, site: makes the plan's next future, counting from 1 */
    MESSAGE_WAIT,  /* future, or nil for all: the reply holds `value` or `findings`, or `failed` */
    MESSAGE_PREVIEW, /* future, subject: the reply is empty, and waits only if anyone looks on */
    MESSAGE_DONE     /* outcome */
};
