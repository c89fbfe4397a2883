/* Gives readers in Lua the rule that those in C follow for a path inside art. */
#include "lib/base/references.h"

static rm_value resolve(rm_call *call, const rm_value *arguments)
{
    rm_value written = arguments[1];
    if (strlen(written.string) != written.length)
        rm_fail(call, "the file name \"%s...\" holds a zero byte; mend it", written.string);
    const char *path = reference_resolve(call, arguments[0].string, written.string);
    return path ? rm_string(path) : rm_nil();
}

RM_PLUGIN("Resolves the paths that are written inside art.",
          {"resolve", "Finds the file that one file names, unless that leaves the project.",
           "a path, or nil", resolve,
           RM_PARAMETERS({"holder", RM_STRING, "The path of the file that names it."},
                         {"written", RM_STRING, "The path as it is written there."})});
