#include "lib/base/members.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 4
};

struct member {
    const char *key;
    rm_value value;
    size_t place;
};

void members_add(struct members *members, const char *key, rm_value value)
{
    if (members->count == members->capacity) {
        members->capacity = members->capacity ? 2 * members->capacity : FIRST_CAPACITY;
        struct member *list = rm_alloc(members->call, members->capacity, sizeof *list);
        if (members->count > 0)
            memcpy(list, members->list, members->count * sizeof *list);
        members->list = list;
    }
    members->list[members->count] = (struct member){key, value, members->count};
    members->count++;
}

static int compare(const void *left, const void *right)
{
    const struct member *first = left, *second = right;
    int order = strcmp(first->key, second->key);
    return order ? order : (first->place > second->place) - (first->place < second->place);
}

void members_set_all(struct members *members, rm_value table)
{
    if (members->count > 1)
        qsort(members->list, members->count, sizeof *members->list, compare);
    for (size_t i = 0; i < members->count; i++)
        rm_set(members->call, table, members->list[i].key, members->list[i].value);
}
