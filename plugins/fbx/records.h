/* An FBX file, binary or text, as a tree of records. Each has a name, values and children. Values
 * are decoded only when asked for. The call owns all that is made here. */
#pragma once

#include "lib/base/cursor.h"

struct record {
    rm_bytes name, values;
    bool is_text;
    struct record *first_child, *next;
};

/* Has what the file gives, and zeros for the rest. */
struct field {
    double number;
    int64_t whole;
    rm_bytes text;
    bool is_number;
};

struct array {
    size_t count;
    double *numbers;
};

/* The record that holds all others. Fails on a file that is not whole, or older than FBX 2011. */
const struct record *records_read(rm_call *call, rm_bytes file);

/* The first child of that name, or NULL. `record` may be NULL too. */
const struct record *record_child(const struct record *record, const char *name);

/* Counts from 0. All zeros past the last. */
struct field record_field(rm_call *call, const struct record *record, int index);

/* Empty if `record` is NULL. */
struct array record_array(rm_call *call, const struct record *record);

/* True too if `record` is NULL. It decodes nothing. */
bool record_is_empty_array(rm_call *call, const struct record *record);

/* Fails unless every array below a record can be read. */
void record_check_arrays(rm_call *call, const struct record *record);

bool text_is(rm_bytes text, const char *word);
