/* The members of one object of a file, on their way into a table. A table keeps its keys in order,
 * so setting many in another order would take time by the square of their number. */
#pragma once

#include <rigmill_plugin.h>

/* Zeroed but for `call`, which owns the memory, it is empty. */
struct members {
    rm_call *call;
    struct member *list;
    size_t count, capacity;
};

/* Borrows `key`. Of two members with one key, the later counts. */
void members_add(struct members *members, const char *key, rm_value value);

void members_set_all(struct members *members, rm_value table);
