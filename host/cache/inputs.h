/* An input is one thing that a job learned about the world. It is named by a letter for its kind
 * followed by its subject, such as "G*.png", and its state is a hash. */
#pragma once

#include "base/map.h"
#include "cache/glob.h"
#include "values/value.h"

enum input_kind {
    INPUT_FILE = 'F',
    INPUT_GLOB = 'G',
    INPUT_FOLDER = 'D',  /* the names of all that it holds */
    INPUT_PROGRAM = 'P', /* the bytes of what a search of PATH finds */
    INPUT_VARIABLE = 'V' /* of the environment */
};

char *input_name(struct arena *arena, enum input_kind kind, const char *subject);

/* Whether an input is a list of files, and not the content of one. */
bool input_is_listing(const char *name);

/* The state of an input now. `observe` may be NULL. */
struct hash input_look(const char *name, folder_observer *observe);

/* The absolute path of a program, or NULL. */
const char *input_find_program(struct arena *arena, const char *program);

/* Inputs with the states in which they were seen. A zeroed set is empty. */
struct inputs {
    struct map states; /* of struct hash */
    bool torn;         /* one was seen in two states, so the set describes no single moment */
};

void inputs_add(struct inputs *inputs, const char *name, struct hash state);
void inputs_merge(struct inputs *inputs, const struct inputs *others);
void inputs_free(struct inputs *inputs);

/* The state in `seen`, which is looked up and added if it is not there. */
struct hash inputs_state(struct inputs *seen, const char *name);
