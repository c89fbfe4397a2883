/* What a build means to do to the output folder: the state that the files here share. The build's
 * arena owns it. */
#pragma once

#include "cache/manifest.h"
#include "outputs/guard.h"
#include "values/buffer.h"

/* One path in the output folder. */
struct output {
    struct spot spot;
    struct buffer *content;      /* NULL if this build does not write it */
    const struct target *target; /* the first that wants it */
    struct claim *claims;        /* what the old list says of it */
    bool is_shared;              /* the report's page, which any build may write */

    struct sight sight; /* what the review found there */
    bool is_edited;
    bool is_source;     /* copied onto itself; it stays the user's, and is not listed */
    bool is_due;        /* it is to get other bytes */
    const char *staged; /* where those wait */

    bool is_delivered; /* this build answers for its bytes in the new list */
    bool is_kept;      /* some build has it in the new list */
    bool is_stuck;     /* stale, but it cannot be removed yet */
};

/* What one target puts there. */
struct delivery {
    struct target *target;
    struct owner owner;
    struct output **outputs;
    size_t count;
    bool whole; /* it replaces all that the target wrote before, not only its diagnostics */
};

/* Whose an entry of the old list is. */
enum standing {
    STANDING_OURS,
    STANDING_RIVAL,
    STANDING_ORPHAN, /* its build is gone */
    STANDING_LAPSED  /* likewise, and nothing is left to warn of */
};

struct claim {
    const struct manifest_entry *entry;
    enum standing standing;
    struct output *output;
    const struct delivery *delivery; /* of this build's target of that name, if there is one */
    struct party *party;
    struct claim *next; /* on the same output */
};

struct commit {
    struct build *build;
    struct arena *arena;
    struct guard guard;
    struct map outputs; /* by path */
    struct map parties; /* the builds in the old list */
    struct delivery *deliveries;
    struct manifest old;
    struct claim *claims; /* one for each entry of that */
    size_t staged_count;
};

/* The one record of a path, made when it is first asked for. */
struct output *commit_output(struct commit *commit, const char *path);

/* Works out `is_delivered` and `is_kept`; again whenever a delivery may have been dropped. */
void commit_settle(struct commit *commit);

/* The list as it is to be. With `both`, old entries all stay, which covers a killed build. */
struct manifest commit_next_manifest(struct commit *commit, bool both);

/* Looks at the file, and sets `sight`, `is_edited` and `is_due`. */
void output_examine(struct output *output);

/* Adds an error about a path in the output folder. A refusal also drops the delivery. */
void commit_report(struct commit *commit, rm_value findings, const char *code, const char *path,
                   const char *message);
void commit_refuse(struct commit *commit, struct delivery *delivery, const char *code,
                   const char *path, const char *message);

/* The message for a libuv error. */
const char *commit_cannot_write(struct arena *arena, int error);
