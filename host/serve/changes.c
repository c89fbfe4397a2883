#include "serve/changes.h"

#include <stdlib.h>
#include <strings.h>

#include "choices/edit.h"
#include "serve/response.h"
#include "serve/sockets.h"
#include "values/json.h"

#define BODY_SIZE_LIMIT MEBIBYTE
#define TOO_LARGE "the request is larger than the limit of 1 MiB; send fewer changes at once"

struct change {
    struct MHD_Connection *connection;
    bool is_post;
    struct text body;
    struct arena arena;
    struct edit edit;
    unsigned status; /* 0 until there is an answer */
    struct text answer;
    struct change *next; /* in the queue */
};

static struct {
    const struct settings *settings;
    const char *secret;
    void (*stored)(void);
    struct change *queue; /* the first is running; all are suspended */
} changes;

static void on_edited(struct edit *edit);

void changes_open(const struct settings *settings, const char *secret, void (*stored)(void))
{
    changes.settings = settings;
    changes.secret = secret;
    changes.stored = stored;
}

/* It takes as long wherever the two differ. */
static bool is_secret(const char *given)
{
    size_t length = strlen(changes.secret);
    if (strlen(given) != length)
        return false;
    unsigned differences = 0;
    for (size_t i = 0; i < length; i++)
        differences |= (unsigned char)given[i] ^ (unsigned char)changes.secret[i];
    return differences == 0;
}

/* A browser names the origin of every POST, and of every read from another origin that could be
 * looked at. The port is not compared with ours, since it may be forwarded. */
static bool is_from_own_page(struct MHD_Connection *connection, bool is_post)
{
    const char *origin = request_header(connection, "Origin");
    const char *site = request_header(connection, "Sec-Fetch-Site");
    if (site[0] != '\0' && strcmp(site, "same-origin") != 0)
        return false;
    if (origin[0] == '\0')
        return !is_post;
    return starts_with(origin, "http://") &&
           strcasecmp(origin + strlen("http://"), request_header(connection, "Host")) == 0;
}

static void set_answer(struct change *change, unsigned status, rm_value answer)
{
    change->status = status;
    json_write(&change->answer, answer, 0);
}

static void set_error(struct change *change, unsigned status, const char *message)
{
    rm_value answer = value_table(&change->arena);
    value_set(&change->arena, answer, "error", rm_string(message));
    set_answer(change, status, answer);
}

static const char *first_error(struct change *change)
{
    rm_value finding = rm_item(change->edit.findings, 0);
    const char *file = value_text(rm_get(finding, "file"), NULL);
    const char *message = value_text(rm_get(finding, "message"), "the build failed");
    return file ? arena_format(&change->arena, "%s: %s", file, message) : message;
}

/* The secret is given even while the project is broken, since it outlasts that. */
static void answer_reading(struct change *change)
{
    struct arena *arena = &change->arena;
    rm_value answer = value_table(arena), choices = rm_get(change->edit.edited, "choices");
    if (choices.type == RM_NIL) {
        choices = value_table(arena);
        value_add_field(arena, choices, rm_boolean(true), rm_boolean(true)); /* an empty object */
        value_set(arena, answer, "error", rm_string(first_error(change)));
    }
    value_set(arena, answer, "secret", rm_string(changes.secret));
    value_set(arena, answer, "choices", choices);
    set_answer(change, MHD_HTTP_OK, answer);
}

static void answer_edit(struct change *change)
{
    const struct edit *edit = &change->edit;
    if (edit->result == EDIT_CONFLICT || edit->result == EDIT_REFUSED) {
        set_error(change, edit->result == EDIT_CONFLICT ? MHD_HTTP_CONFLICT : MHD_HTTP_BAD_REQUEST,
                  first_error(change));
        return;
    }
    rm_value answer = value_table(&change->arena);
    value_set(&change->arena, answer, "undo", rm_get(edit->edited, "undo"));
    value_set(&change->arena, answer, "choices", rm_get(edit->edited, "choices"));
    value_set(&change->arena, answer, "changed", rm_boolean(edit->result == EDIT_STORED));
    value_set(&change->arena, answer, "findings", edit->findings);
    set_answer(change, MHD_HTTP_OK, answer);
}

static void start_first(void)
{
    struct change *change = changes.queue;
    if (!change)
        return;
    rm_value request = value_table(&change->arena);
    if (change->is_post)
        value_set(&change->arena, request, "body",
                  value_string(&change->arena, change->body.data, change->body.size));
    change->edit = (struct edit){changes.settings, request, on_edited};
    edit_start(&change->edit);
}

static void release_first(void)
{
    struct change *change = changes.queue;
    changes.queue = change->next;
    edit_stop(&change->edit);
    sockets_resume(change->connection);
}

static void on_edited(struct edit *edit)
{
    struct change *change = CONTAINER_OF(edit, struct change, edit);
    bool is_stored = edit->result == EDIT_STORED;
    if (change->is_post)
        answer_edit(change);
    else
        answer_reading(change);
    release_first();
    if (is_stored)
        changes.stored();
    start_first();
}

static void enqueue(struct change *change)
{
    struct change **link = &changes.queue;
    while (*link)
        link = &(*link)->next;
    *link = change;
    http.suspend_connection(change->connection);
    if (change == changes.queue)
        start_first();
}

static struct change *admit(struct MHD_Connection *connection, bool is_post)
{
    struct change *change = memory_zeroed(1, sizeof *change);
    change->connection = connection;
    change->is_post = is_post;
    text_add(&change->body, "");
    if (!is_from_own_page(connection, is_post))
        set_error(change, MHD_HTTP_FORBIDDEN, "only rigmill's own page may ask this");
    else if (is_post && !is_secret(request_header(connection, "X-Rigmill-Secret")))
        set_error(change, MHD_HTTP_FORBIDDEN, "the secret is not this run's; reload the page");
    else if (strtoull(request_header(connection, "Content-Length"), NULL, 10) > BODY_SIZE_LIMIT)
        set_error(change, MHD_HTTP_CONTENT_TOO_LARGE, TOO_LARGE);
    return change;
}

enum MHD_Result changes_answer(struct MHD_Connection *connection, bool is_post, const char *upload,
                               size_t *upload_size, struct change **state)
{
    bool is_new = *state == NULL;
    struct change *change = is_new ? (*state = admit(connection, is_post)) : *state;
    if (*upload_size > 0) {
        text_append(&change->body, upload, *upload_size);
        *upload_size = 0;
        return change->body.size > BODY_SIZE_LIMIT ? MHD_NO : MHD_YES; /* it came in chunks */
    }
    if (change->status != 0)
        return response_send_json(connection, change->status, change->answer.data);
    if (!is_new)
        enqueue(change);
    return MHD_YES;
}

void changes_forget(struct change *change)
{
    text_free(&change->body);
    text_free(&change->answer);
    arena_free(&change->arena);
    free(change);
}

void changes_cancel(void)
{
    while (changes.queue) {
        set_error(changes.queue, MHD_HTTP_SERVICE_UNAVAILABLE, "rigmill has stopped; try again");
        release_first();
    }
}
