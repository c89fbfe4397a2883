#include "serve/library.h"

#include "system/system.h"

struct http_library http;

const char *library_load(void)
{
    const char *cause;
    void *library = system_load_library(SYSTEM_HTTP_LIBRARY, &cause);
    if (!library)
        return cause;
#define FIND(name)                                                                                 \
    http.name = system_library_symbol(library, "MHD_" #name);                                      \
    cause = http.name ? cause : "it has no MHD_" #name;
    HTTP_FUNCTIONS(FIND)
#undef FIND
    return cause;
}
