/* What the first bytes of a file say about it. `kind` is "a GIF" or the like. */
#pragma once

#include <rigmill_plugin.h>

bool signature_is(rm_bytes file, size_t offset, const char *signature);

/* Fails if the file is empty or a Git LFS pointer: its content never arrived. */
void signature_check_present(rm_call *call, rm_bytes file, const char *kind);

/* The same, and fails unless it has the signature. */
void signature_expect(rm_call *call, rm_bytes file, size_t offset, const char *signature,
                      const char *kind);

/* Text without the byte order mark that some editors put before UTF-8. */
rm_bytes signature_skip_mark(rm_bytes text);
