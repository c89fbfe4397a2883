/* The one judge of whether a file may be written. Every command asks it about all of its files
 * first, and writes none if it refuses one. The caller finds out who wrote what is there. */
#pragma once

#include "cache/sight.h"
#include "disk/places.h"
#include "schedule/build.h"

/* In an output folder. It holds the outputs that were edited by hand. */
#define KEPT_NAME MARKER_NAME "-kept"

/* A path in an output folder. */
struct spot {
    const char *folder, *typed_folder; /* the first is absolute, with its links resolved */
    const char *path, *absolute;
};

struct spot spot_in(struct arena *arena, const char *folder, const char *typed_folder,
                    const char *path);
const char *spot_shown(struct arena *arena, const struct spot *spot); /* as messages name it */

/* False if a link on the way leads out of the folder, or among rigmill's own files. */
bool spot_stays_inside(struct arena *arena, const struct spot *spot);

/* Who wrote the file that is there. */
enum origin {
    ORIGIN_USER,
    ORIGIN_OURS,
    ORIGIN_EDITED, /* ours, and then somebody changed it */
    ORIGIN_RIVAL,  /* another build that shares the folder */
    ORIGIN_REWRITE /* the user's, which the command has read in order to change it */
};

enum refusal {
    REFUSAL_INPUT,
    REFUSAL_LINK,
    REFUSAL_SPECIAL,
    REFUSAL_USER,
    REFUSAL_RIVAL,
    REFUSAL_TWICE,
    REFUSAL_COUNT
};

/* Set `build`, and zero the rest. The build gets the findings, and its arena owns the lists. */
struct guard {
    struct build *build;
    const char *rival;               /* the first build that is in the way, for the message */
    rm_value refused[REFUSAL_COUNT]; /* lists of paths */
    struct map inputs;               /* by hash, lists of paths; filled when first needed */
};

void guard_free(struct guard *guard);

/* The paths, as pipelines write them, of the files with these bytes that the command read. */
rm_value guard_inputs_with(struct guard *guard, struct hash hash);

/* Whether the command read this very file, by whatever name. */
bool guard_is_input(struct guard *guard, const struct spot *spot, struct sight sight);

/* For a file that is to get other bytes than it has. */
void guard_judge(struct guard *guard, const struct spot *spot, struct sight sight,
                 enum origin origin);

void guard_refuse(struct guard *guard, const struct spot *spot, enum refusal refusal);

/* Gives false, with one error for each cause, if any file was refused. */
bool guard_agrees(struct guard *guard);

/* Moves an edited output out of the way, with a warning. Gives 0 or a libuv error. */
int guard_keep(struct guard *guard, const struct spot *spot);

/* Adds a finding about a file to a list. */
void guard_report(struct arena *arena, rm_value findings, const char *severity, const char *code,
                  const char *file, const char *message);

/* "a, b and 12 more", from the item `first` of a list of strings on. */
const char *guard_name_some(struct arena *arena, rm_value paths, size_t first);
