#include "watch/watch.h"

#include <time.h>

#include "disk/files.h"
#include "disk/places.h"
#include "outputs/outputs.h"
#include "serve/server.h"
#include "system/events.h"
#include "system/signals.h"
#include "terminal/console.h"
#include "terminal/summary.h"
#include "values/codec.h"
#include "watch/scan.h"

/* In milliseconds. */
enum {
    SETTLE_CLOSED = 20,   /* quiet time after the last hint */
    SETTLE_WRITING = 250, /* the same, while a file is still open */
    SETTLE_LIMIT = 2000,  /* a folder that is never quiet is still built */
    POLL_INTERVAL = 250,
    SCANS_APART = 10, /* timed scans take at most a tenth of the time */
};

static struct {
    const struct settings *settings;
    const char *project;  /* absolute, with the links that were typed */
    struct build *build;  /* NULL between builds */
    struct inputs inputs; /* of the last build that finished */
    struct text cause;    /* of the running build */
    struct map shown;     /* the hashes of the last build's findings and log lines */
    uv_timer_t timer;     /* until the next scan */
    uint64_t started, first_hint;
    bool polling, stopped;
    bool cause_is_vague; /* a glob, whose new file only the build finds */
} watcher;

static void on_timer(uv_timer_t *timer);

static void print_line(struct build *build)
{
    char clock[sizeof "00:00:00"];
    time_t now = time(NULL);
    strftime(clock, sizeof clock, "%H:%M:%S", localtime(&now));
    console_print(stdout, COLOUR_DIM, "%s ", clock);
    const char *file = watcher.cause_is_vague ? scan_new_file(&watcher.inputs, &build->seen) : NULL;
    console_print(stdout, COLOUR_BOLD, "%s: ", file ? file : watcher.cause.data);
    summary_print_counts(build, watcher.started);
}

/* The same ten warnings on every save would bury the one that is new. */
static bool is_news(struct map *shown, rm_value message)
{
    struct hash_name name = hash_name(codec_hash(message));
    map_obtain(shown, name.text, 1);
    return !map_find(&watcher.shown, name.text);
}

static void print_news(const struct build *build)
{
    struct map shown = {0};
    for (size_t i = 0; i < rm_count(build->log); i++) {
        if (is_news(&shown, rm_item(build->log, i)))
            console_lines(stderr, rm_item(build->log, i).string);
    }
    for (size_t i = 0; i < rm_count(build->findings); i++) {
        rm_value finding = rm_item(build->findings, i);
        if (is_news(&shown, finding) || value_is(rm_get(finding, "severity"), "error"))
            console_finding(finding);
    }
    map_free(&watcher.shown);
    watcher.shown = shown;
}

static void on_finished(struct build *build)
{
    rm_value summary = summary_json(build);
    server_announce(summary);
    summary_explain(build);
    print_news(build);
    if (watcher.settings->json)
        console_json(summary);
    else
        print_line(build);

    inputs_free(&watcher.inputs);
    watcher.inputs = build->seen;
    build->seen = (struct inputs){0};
    build_free(build);
    watcher.build = NULL;
    if (watcher.first_hint == 0)
        uv_timer_start(&watcher.timer, on_timer, 0, 0); /* to watch what this build newly read */
}

static void start_build(const char *cause, bool vague)
{
    if (watcher.build)
        build_free(watcher.build);
    text_free(&watcher.cause);
    text_add(&watcher.cause, cause);
    watcher.cause_is_vague = vague;
    watcher.started = uv_hrtime();
    watcher.build = build_start(watcher.settings, &output_folder, on_finished);
    watcher.build->preview = server_has_onlookers() ? server_preview : NULL;
    summary_show_progress(&watcher.build);
}

static void fall_back_to_polling(int error)
{
    bool out_of_watches = error == UV_ENOSPC;
    console_print(stderr, COLOUR_YELLOW, "warning: ");
    console_print(stderr, COLOUR_NONE, "folders cannot be watched (%s), so rigmill polls them",
                  out_of_watches ? "raise fs.inotify.max_user_watches" : uv_strerror(error));
    console_end_line(stderr);
    events_close();
    watcher.polling = true;
}

static void on_hint(bool writing)
{
    uint64_t now = uv_now(uv_default_loop());
    if (watcher.first_hint == 0)
        watcher.first_hint = now;
    if (now - watcher.first_hint < SETTLE_LIMIT)
        uv_timer_start(&watcher.timer, on_timer, writing ? SETTLE_WRITING : SETTLE_CLOSED, 0);
}

/* The project was named by way of a link, which now leads to another folder. */
static bool project_has_moved(void)
{
    struct arena arena = {0};
    const char *now = path_absolute(&arena, watcher.project);
    bool moved = strcmp(now, places.project) != 0 && folder_exists(now);
    arena_free(&arena);
    return moved;
}

/* Workers are told the places as they start, so the warm ones are of no more use. */
static void follow_project(void)
{
    if (watcher.build)
        build_free(watcher.build);
    watcher.build = NULL;
    server_stop_work();
    pool_close();
    places_set(watcher.project, places.cache, watcher.settings->out);
    start_build(watcher.settings->project, false);
}

/* A running build reads files whose folders may not be watched yet, so it is scanned by the clock
 * too. A change to anything that it has read supersedes it. */
static void on_timer(uv_timer_t *timer)
{
    uint64_t began = uv_now(timer->loop);
    if (project_has_moved())
        follow_project();
    const struct inputs *inputs = watcher.build ? &watcher.build->seen : &watcher.inputs;
    struct scan scan = scan_inputs(inputs, watcher.project, !watcher.polling);
    bool settled = watcher.polling || watcher.first_hint != 0;
    watcher.first_hint = 0;
    uv_update_time(timer->loop);
    uint64_t interval = POLL_INTERVAL + SCANS_APART * (uv_now(timer->loop) - began);
    if (scan.watch_error)
        fall_back_to_polling(scan.watch_error);
    if (scan.changes.size > 0 && settled)
        start_build(scan.changes.data, scan.only_globs);
    if (scan.changes.size > 0 && !settled)
        on_hint(false); /* it may have caught a save half done */
    else if (watcher.polling || watcher.build || EVENTS_GO_DEEP)
        uv_timer_start(timer, on_timer, interval, 0);
    text_free(&scan.changes);
}

/* The file is known to be whole, so there is nothing to wait for. */
static void on_chosen(void)
{
    start_build(CHOICES_FILE, false);
    uv_timer_start(&watcher.timer, on_timer, POLL_INTERVAL, 0);
}

static void on_interrupt(int signal)
{
    (void)signal;
    if (watcher.stopped)
        return;
    watcher.stopped = true;
    if (watcher.build)
        build_free(watcher.build);
    watcher.build = NULL;
    uv_close((uv_handle_t *)&watcher.timer, NULL);
    events_close();
    server_close();
    pool_close();
}

int watch_run(const struct settings *settings)
{
    watcher.settings = settings;
    watcher.polling = settings->poll;
    if (settings->serve && !server_open(settings, on_chosen))
        return STATUS_FAILED;
    struct arena arena = {0};
    watcher.project = path_join(&arena, path_absolute(&arena, "."), settings->project);
    int error = watcher.polling ? 0 : events_open(on_hint);
    if (error)
        fall_back_to_polling(error);
    signals_on_interrupt(on_interrupt);
    uv_timer_init(uv_default_loop(), &watcher.timer);
    uv_timer_start(&watcher.timer, on_timer, POLL_INTERVAL, 0);
    start_build("first build", false);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    arena_free(&arena);
    return STATUS_OK;
}
