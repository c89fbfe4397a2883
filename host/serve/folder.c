#include "serve/folder.h"

#include <string.h>
#include <strings.h>

#include "disk/descriptors.h"
#include "disk/entries.h"
#include "disk/files.h"
#include "disk/places.h"
#include "serve/response.h"

#define HTML "text/html; charset=utf-8"

/* Stands in for the report until there is one, and shows the errors that are in its way. */
#define WAITING_PAGE                                                                               \
    "<!doctype html><meta charset=utf-8><meta name=color-scheme content='light dark'>"             \
    "<title>rigmill</title><body style='font:15px system-ui;margin:3em'>"                          \
    "<p>%s<pre style='white-space:pre-wrap'></pre><script>"                                        \
    "new EventSource('/events').addEventListener('build', (event) => {"                            \
    "  const build = JSON.parse(event.data);"                                                      \
    "  if (build.outputs.includes('" FRONT_PAGE "')) location = '/" FRONT_PAGE "';"                \
    "  else if (build.ok) document.querySelector('p').textContent = '" NO_REPORT_REASON "';"       \
    "  document.querySelector('pre').textContent = build.findings"                                 \
    "    .map((f) => [f.file, f.line, ' ' + f.message].filter(Boolean).join(':')).join('\\n');"    \
    "});</script>"

static const char *content_type(const char *path)
{
    static const char *const types[][2] = {{".html", HTML},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".mjs", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".wasm", "application/wasm"},
                                           {".png", "image/png"},
                                           {".apng", "image/apng"},
                                           {".jpg", "image/jpeg"},
                                           {".webp", "image/webp"},
                                           {".glb", "model/gltf-binary"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    }
    return "application/octet-stream";
}

const char *folder_resolve(struct arena *arena, const char *path)
{
    if (!path_is_contained(path) || path[0] == '.' || strstr(path, "/."))
        return NULL;
    const char *real = path_absolute(arena, path_join(arena, places.out, path));
    return starts_with(real, arena_format(arena, "%s/", places.out)) ? real : NULL;
}

/* An output is replaced by rename, so a reader gets the whole of the one that it began. */
static struct MHD_Response *open_output(struct arena *arena, const char *path)
{
    const char *real = folder_resolve(arena, path);
    uv_file descriptor;
    if (!real || descriptor_open(real, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK, &descriptor) != 0)
        return NULL;
    uv_stat_t status;
    struct MHD_Response *response = NULL;
    if (descriptor_status(descriptor, &status) == 0 && entry_kind_of(&status) == ENTRY_FILE)
        response = http.create_response_from_fd64(status.st_size, descriptor);
    if (!response)
        descriptor_close(descriptor);
    return response;
}

static enum MHD_Result lead_to_report(struct MHD_Connection *connection)
{
    struct MHD_Response *response = response_of_text("");
    if (response)
        http.add_response_header(response, "Location", "/" FRONT_PAGE);
    return response_send(connection, MHD_HTTP_FOUND, response, HTML, AUDIENCE_LOCAL_PAGES);
}

static enum MHD_Result answer(struct arena *arena, struct MHD_Connection *connection,
                              const char *path, bool is_pageless)
{
    bool at_root = path[0] == '\0';
    if (at_root && path_exists(path_join(arena, places.out, FRONT_PAGE)))
        return lead_to_report(connection);
    if (at_root || ends_with(path, "/"))
        path = path_join(arena, path, "index.html");
    struct MHD_Response *file = open_output(arena, path);
    if (file)
        return response_send(connection, MHD_HTTP_OK, file, content_type(path),
                             AUDIENCE_LOCAL_PAGES);
    if (!at_root && strcmp(path, FRONT_PAGE) != 0)
        return response_send_error(connection, MHD_HTTP_NOT_FOUND);
    const char *reason = is_pageless ? NO_REPORT_REASON : "There is no report yet.";
    return response_send(connection, at_root ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND,
                         response_of_text(arena_format(arena, WAITING_PAGE, reason)), HTML,
                         AUDIENCE_LOCAL_PAGES);
}

enum MHD_Result folder_answer(struct MHD_Connection *connection, const char *path, bool is_pageless)
{
    struct arena arena = {0};
    enum MHD_Result result = answer(&arena, connection, path, is_pageless);
    arena_free(&arena);
    return result;
}
