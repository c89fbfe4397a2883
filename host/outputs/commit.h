/* What a build means to do to the output folder: the state that outputs.c and staging.c share. The
 * build's arena owns it. */
#pragma once

#include "outputs/manifest.h"
#include "schedule/build.h"
#include "values/buffer.h"

/* One path in the output folder. */
struct output {
    const char *path, *absolute;
    const struct buffer *content;
    const struct target *target; /* the first that wants it */
    const char *staged;          /* NULL if the file there is right already */
    bool listed;                 /* in the old manifest */
    bool kept;                   /* in the new one */
    bool stuck;                  /* stale, but it cannot be removed yet */
};

/* What one target puts there. */
struct delivery {
    struct target *target;
    struct output **outputs;
    size_t count;
    bool whole; /* it replaces all that the target wrote before, not only its diagnostics */
};

struct commit {
    struct build *build;
    struct arena *arena;
    const char *project;
    struct map outputs; /* by path */
    struct delivery *deliveries;
    struct manifest old;
    size_t staged_count;
};

/* The one record of a path, made when it is first asked for. */
struct output *commit_output(struct commit *commit, const char *path);

bool output_is_up_to_date(const struct output *output);

/* Adds an error about a path in the output folder. A refusal also drops the delivery. */
void commit_report(struct commit *commit, rm_value findings, const char *code, const char *path,
                   const char *message);
void commit_refuse(struct commit *commit, struct delivery *delivery, const char *code,
                   const char *path, const char *message);

/* The message for an errno. */
const char *commit_cannot_write(struct commit *commit, int error);
