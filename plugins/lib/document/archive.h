/* Reads the entries of a ZIP file through libzip. Whatever is wrong fails the step, and the call
 * owns the archive. A plugin that uses this links "zip". */
#pragma once

#include "lib/base/bytes.h"

struct archive;

/* `kind` is "a Krita file" or the like. */
struct archive *archive_open(rm_call *call, rm_value source, const char *kind);

bool archive_has(const struct archive *archive, const char *name);

/* The first name that holds `part`, or NULL. */
const char *archive_find(const struct archive *archive, const char *part);

/* The entry's bytes, with their checksum checked; good until the next read. */
rm_bytes archive_read(struct archive *archive, const char *name);

/* The picture that OpenRaster and Krita files keep beside their layers, or nil. */
rm_value archive_merged_image(struct archive *archive);
