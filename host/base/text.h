/* A growing run of bytes, and what the host needs to know about strings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/memory.h"

/* A zeroed text is empty. Once anything was added, `data` ends in a zero byte. */
struct text {
    char *data;
    size_t size, capacity;
};

char *text_reserve(struct text *text, size_t extra); /* returns the end; the size is unchanged */
void text_append(struct text *text, const void *bytes, size_t size);
void text_add(struct text *text, const char *string);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_drop_front(struct text *text, size_t size);
void text_free(struct text *text);

/* Adds users' text so that it cannot steer a terminal: control codes are spelled out. */
void text_add_printable(struct text *text, const char *string, bool keep_lines);

bool starts_with(const char *string, const char *prefix);
bool ends_with(const char *string, const char *suffix);

/* Orders as people do: "Walk 2" before "walk 10". Only equal strings compare equal. */
int natural_compare(const char *left, const char *right);

/* Finds the name that was probably meant: set `typed`, offer each candidate, read `best`. */
struct suggestion {
    const char *typed, *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
