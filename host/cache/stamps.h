/* Remembers files' hashes by their metadata, so that an unchanged file is not read again.
 * A hash is reused only while the inode, the size and both times match, and the file's last change
 * was safely older than the hashing. */
#pragma once

#include "base/hash.h"

/* The hash of the file at an absolute path. */
struct hash stamps_hash(const char *path);

/* What stands for the hash of a file that could not be read: missing, or a mark of the errno. */
struct hash stamps_hash_of_error(int error);

/* Stamps are kept in the cache from one build of a project to the next. */
void stamps_load(void);
void stamps_save(void);
