/* The cache folder. Objects are bytes named by their hash; records are checksummed bytes named by
 * a key. Every file arrives by rename and is checked when read, so any number of processes can
 * share the folder, and anything in it can be damaged or deleted at any time. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

char *store_path(struct arena *arena, struct hash name);

/* Writers give 0 or a libuv error. Readers fill an empty text, and delete what they find damaged.
 */
int store_write_object(struct hash hash, const void *bytes, size_t size);
bool store_read_object(struct hash hash, size_t size, struct text *content);
int store_write_record(struct hash key, struct text *content); /* frees the content */
bool store_read_record(struct hash key, struct text *content);

/* Checks an object, and with `copy` writes it to that path. Gives 0, a libuv error or STORE_LOST.
 */
#define STORE_LOST 1
int store_copy_object(struct hash hash, const char *copy);

/* These read nothing, and mark the entry as recently used. */
bool store_has_object(struct hash hash, size_t size);
bool store_has_record(struct hash key);
