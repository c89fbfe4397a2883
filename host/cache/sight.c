#include "cache/sight.h"

#include <string.h>

#include "cache/stamps.h"
#include "disk/files.h"

struct sight sight_of(const char *path)
{
    struct sight sight = {entry_kind(path)};
    if (sight.kind == ENTRY_FILE || sight.kind == ENTRY_LINK)
        sight.hash = stamps_hash(path);
    return sight;
}

int sight_read_text(const char *path, struct text *content)
{
    int error = file_read(path, content);
    if (error)
        return error;
    size_t size = 0;
    for (size_t i = 0; i < content->size; i++) {
        bool ends_line = i + 1 == content->size || content->data[i + 1] == '\n';
        if (content->data[i] != '\r' || !ends_line)
            content->data[size++] = content->data[i];
    }
    content->size = size;
    content->data[size] = '\0';
    return 0;
}

static struct hash hash_with_crlf(const char *text)
{
    struct hasher hasher = hash_begin();
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        hash_add(hasher, text, (size_t)(end - text));
        hash_add(hasher, "\r\n", strlen("\r\n"));
    }
    hash_add(hasher, text, strlen(text));
    return hash_end(hasher);
}

struct line_end_twins sight_twins(const char *path)
{
    struct line_end_twins twins = {0};
    struct text content = {0};
    if (sight_read_text(path, &content) == 0 && !memchr(content.data, '\0', content.size)) {
        twins.lf = hash_of(content.data, content.size);
        twins.crlf = hash_with_crlf(content.data);
    }
    text_free(&content);
    return twins;
}

bool twins_include(struct line_end_twins twins, struct hash hash)
{
    return !hash_is_missing(hash) && (hash_equal(twins.lf, hash) || hash_equal(twins.crlf, hash));
}
