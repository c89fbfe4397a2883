#include "values/json.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8.h>

struct writer {
    struct text *out;
    int indent, depth;
};

static void write_value(struct writer *writer, rm_value value);

/* Nearly all numbers are short decimals, for which printf and strtod would be most of the work. */
static bool write_short_number(struct text *out, double number)
{
    enum {
        PLACES = 4, /* with more, printf would turn to an exponent */
        BASE = 10
    };
    const double scale = 1e4, scaled = round(fabs(number) * scale);
    if (!(fabs(number) <= INT_MAX) || scaled / scale != fabs(number))
        return false;
    uint64_t left = (uint64_t)scaled;
    int places = PLACES;
    for (; places > 0 && left % BASE == 0; places--)
        left /= BASE;
    char digits[32], *end = digits + sizeof digits, *first = end;
    for (; left > 0 || places >= 0; left /= BASE) {
        *--first = (char)('0' + left % BASE);
        if (--places == 0)
            *--first = '.';
    }
    if (number < 0)
        *--first = '-';
    text_append(out, first, (size_t)(end - first));
    return true;
}

/* The fewest digits that read back as the same number. */
static void write_number(struct text *out, double number)
{
    if (write_short_number(out, number))
        return;
    char digits[32] = "null";
    for (int precision = DBL_DIG; isfinite(number) && precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    text_add(out, digits);
}

/* How many of the first bytes stand for themselves. */
static size_t plain_length(const char *string, size_t size)
{
    size_t length = 0;
    while (length < size && string[length] >= ' ' && string[length] <= '~' &&
           string[length] != '"' && string[length] != '\\')
        length++;
    return length;
}

static void write_string(struct text *out, const char *string, size_t left)
{
    text_add(out, "\"");
    while (left > 0) {
        size_t plain = plain_length(string, left);
        size_t length = plain > 0 ? plain : utf8_length(string, left);
        uint8_t first = (uint8_t)*string;
        if (length == 0)
            text_add(out, "\\ufffd");
        else if (first == '"' || first == '\\')
            text_format(out, "\\%c", first);
        else if (first == '\n')
            text_add(out, "\\n");
        else if (first < ' ' || first == 0x7f)
            text_format(out, "\\u%04x", first);
        else
            text_append(out, string, length);
        string += length > 0 ? length : 1;
        left -= length > 0 ? length : 1;
    }
    text_add(out, "\"");
}

static void break_line(struct writer *writer)
{
    if (writer->indent > 0)
        text_format(writer->out, "\n%*s", writer->indent * writer->depth, "");
}

static bool holds_only_numbers(const rm_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        if (table->items[i].type != RM_NUMBER)
            return false;
    }
    return true;
}

static void write_array(struct writer *writer, const rm_table *table)
{
    bool one_line = holds_only_numbers(table);
    text_add(writer->out, "[");
    writer->depth++;
    for (size_t i = 0; i < table->count; i++) {
        if (i > 0)
            text_add(writer->out, one_line && writer->indent > 0 ? ", " : ",");
        if (!one_line)
            break_line(writer);
        write_value(writer, table->items[i]);
    }
    writer->depth--;
    if (!one_line)
        break_line(writer);
    text_add(writer->out, "]");
}

static void write_member(struct writer *writer, rm_field member, size_t *written)
{
    if (member.key.type == RM_BOOLEAN)
        return;
    if ((*written)++ > 0)
        text_add(writer->out, ",");
    break_line(writer);
    const char *quote = member.key.type == RM_NUMBER ? "\"" : "";
    text_add(writer->out, quote);
    write_value(writer, member.key);
    text_add(writer->out, quote);
    text_add(writer->out, writer->indent > 0 ? ": " : ":");
    write_value(writer, member.value);
}

static void write_object(struct writer *writer, const rm_table *table)
{
    size_t written = 0;
    text_add(writer->out, "{");
    writer->depth++;
    for (size_t i = 0; i < table->count; i++)
        write_member(writer, (rm_field){rm_number((double)i + 1), table->items[i]}, &written);
    for (size_t i = 0; i < table->field_count; i++)
        write_member(writer, table->fields[i], &written);
    writer->depth--;
    if (written > 0)
        break_line(writer);
    text_add(writer->out, "}");
}

static void write_value(struct writer *writer, rm_value value)
{
    if (value.type == RM_BOOLEAN)
        text_add(writer->out, value.boolean ? "true" : "false");
    else if (value.type == RM_NUMBER)
        write_number(writer->out, value.number);
    else if (value.type & (RM_STRING | RM_FILE))
        write_string(writer->out, value.string, value.length);
    else if (value.type == RM_TABLE && value.table->field_count > 0)
        write_object(writer, value.table);
    else if (value.type == RM_TABLE)
        write_array(writer, value.table);
    else
        text_add(writer->out, "null");
}

void json_write(struct text *out, rm_value value, int indent)
{
    write_value(&(struct writer){out, indent, 0}, value);
}
