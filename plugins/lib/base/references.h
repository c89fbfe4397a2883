/* Paths that are written inside art, such as an atlas's image or a glTF file's buffer. Art is not
 * trusted, so every reader resolves them here; Lua does through `pipelines.base.references`.
 *
 * Only the text is judged, and the disk is not looked at. So a link that the user made is followed
 * wherever it leads, but ".." cannot climb on from there, since it is taken out of the result. */
#pragma once

#include <rigmill_plugin.h>

/* The path that `written` means in the file at `holder`, or NULL if it leaves the project. A holder
 * that is itself outside the project reaches only into its own folder. The call owns the result. */
const char *reference_resolve(rm_call *call, const char *holder, const char *written);
