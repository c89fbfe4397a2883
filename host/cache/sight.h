/* What is at a path that is about to be written. */
#pragma once

#include "base/hash.h"
#include "base/text.h"
#include "disk/entries.h"

struct sight {
    enum entry_kind kind;
    struct hash hash; /* of its bytes, through a link too */
};

struct sight sight_of(const char *path);

/* A checkout may have changed the line ends of a text file, which is no edit. */
struct line_end_twins {
    struct hash lf, crlf; /* both missing unless the file is text */
};

struct line_end_twins sight_twins(const char *path);
bool twins_include(struct line_end_twins twins, struct hash hash);

/* Reads a file as file_read does, with every line ending in LF. */
int sight_read_text(const char *path, struct text *content);
