#include "base/text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8.h>

#include "base/memory.h"

enum {
    LONGEST_SUGGESTION = 64,
    LETTERS_PER_SLIP = 5
};

char *text_reserve(struct text *text, size_t extra)
{
    size_t needed = text->size + extra + 1;
    if (needed > text->capacity) {
        text->capacity = needed > text->capacity * 2 ? needed : text->capacity * 2;
        text->data = memory_resize(text->data, text->capacity);
    }
    return text->data + text->size;
}

void text_append(struct text *text, const void *bytes, size_t size)
{
    char *end = text_reserve(text, size);
    if (size > 0)
        memcpy(end, bytes, size);
    end[size] = '\0';
    text->size += size;
}

void text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *formatted;
    if (vasprintf(&formatted, format, arguments) < 0)
        memory_exhausted();
    va_end(arguments);
    text_add(text, formatted);
    free(formatted);
}

void text_drop_front(struct text *text, size_t size)
{
    if (size == 0)
        return;
    text->size -= size;
    memmove(text->data, text->data + size, text->size);
    text->data[text->size] = '\0';
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

static bool is_control(const uint8_t *character, size_t length)
{
    bool upper_control = length == 2 && character[0] == 0xc2 && character[1] < 0xa0;
    return upper_control || (length == 1 && iscntrl(character[0]));
}

void text_add_printable(struct text *text, const char *string, bool keep_lines)
{
    for (size_t left = strlen(string); left > 0;) {
        size_t length = utf8_length(string, left);
        bool layout = keep_lines && (*string == '\n' || *string == '\t');
        if (layout || (length > 0 && !is_control((const uint8_t *)string, length))) {
            text_append(text, string, length);
        } else {
            text_format(text, "\\x%02x", (uint8_t)*string);
            length = 1;
        }
        string += length;
        left -= length;
    }
}

bool starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

/* Compares two runs of digits by value, however long they are, and steps past them. */
static int compare_numbers(const char **left, const char **right)
{
    *left += strspn(*left, "0");
    *right += strspn(*right, "0");
    size_t left_length = strspn(*left, "0123456789");
    size_t right_length = strspn(*right, "0123456789");
    if (left_length != right_length)
        return left_length < right_length ? -1 : 1;
    int order = memcmp(*left, *right, left_length);
    *left += left_length;
    *right += right_length;
    return order;
}

int natural_compare(const char *left, const char *right)
{
    const char *a = left, *b = right;
    int order = 0;
    while (order == 0 && (*a || *b)) {
        if (isdigit((uint8_t)*a) && isdigit((uint8_t)*b))
            order = compare_numbers(&a, &b);
        else
            order = tolower((uint8_t)*a++) - tolower((uint8_t)*b++);
    }
    return order != 0 ? order : strcmp(left, right);
}

static size_t least(size_t one, size_t other)
{
    return one < other ? one : other;
}

static bool same_letter(char a, char b)
{
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

/* Counts insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            size_t replaced = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = least(best, replaced);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t typed_length = strlen(suggestion->typed), length = strlen(candidate);
    if (typed_length > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    bool abbreviated = typed_length >= 3 && starts_with(candidate, suggestion->typed);
    bool close = distance <= 1 + typed_length / LETTERS_PER_SLIP || abbreviated;
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
