#include "lib/base/names.h"

#include <utf8.h>

const char *name_checked(rm_call *call, const char *name)
{
    if (!utf8_is_valid(name))
        rm_fail(call, "the name \"%s\" is not UTF-8; rename it, or save its file as UTF-8", name);
    return name;
}
