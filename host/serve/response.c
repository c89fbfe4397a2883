#include "serve/response.h"

#include <ctype.h>
#include <http_parser.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "base/places.h"

#define FRONT_PAGE "report/index.html"

static void write_head(struct text *out, int status, const char *origin)
{
    text_format(out, "HTTP/1.1 %d %s\r\n", status, http_status_str((enum http_status)status));
    text_add(out, "Connection: close\r\nCache-Control: no-store\r\n");
    text_add(out, "X-Content-Type-Options: nosniff\r\n");
    if (origin[0] != '\0')
        text_format(out, "Access-Control-Allow-Origin: %s\r\n", origin);
    else /* or any site could run the report's data as a script of its own, and read it */
        text_add(out, "Cross-Origin-Resource-Policy: same-site\r\n");
}

void response_write_error(struct text *out, int status)
{
    const char *words = http_status_str((enum http_status)status);
    write_head(out, status, "");
    text_format(out, "Content-Type: text/plain\r\nContent-Length: %zu\r\n\r\n%s\n",
                strlen(words) + 1, words);
}

/* Any other name could be a stranger's domain that has been pointed at this machine. */
static bool is_loopback(const char *authority)
{
    static const char *const names[] = {"localhost", "127.0.0.1", "[::1]"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strncasecmp(authority, names[i], strlen(names[i])) != 0)
            continue;
        const char *port = authority + strlen(names[i]);
        return port[0] == '\0' ||
               (port[0] == ':' && port[1 + strspn(port + 1, "0123456789")] == '\0');
    }
    return false;
}

/* A game on another local port may read the files and the events; other sites may not. */
static const char *allowed_origin(const char *origin)
{
    bool local = starts_with(origin, "http://") && is_loopback(origin + strlen("http://"));
    return local ? origin : "";
}

/* The path under the output folder, or NULL if the URL is malformed. */
static const char *decode_path(struct arena *arena, const char *url)
{
    if (*url++ != '/')
        return NULL;
    char *path = arena_copy(arena, url, strcspn(url, "?#"));
    char *end = path;
    for (const char *next = path; *next; next++) {
        if (*next != '%') {
            *end++ = *next;
            continue;
        }
        if (!isxdigit((unsigned char)next[1]) || !isxdigit((unsigned char)next[2]))
            return NULL;
        *end = (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16);
        if (*end++ == '\0')
            return NULL;
        next += 2;
    }
    *end = '\0';
    return path;
}

static const char *content_type(const char *path)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".mjs", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".json", "application/json"},
                                           {".wasm", "application/wasm"},
                                           {".png", "image/png"},
                                           {".apng", "image/apng"},
                                           {".jpg", "image/jpeg"},
                                           {".glb", "model/gltf-binary"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcasecmp(extension, types[i][0]) == 0)
            return types[i][1];
    }
    return "application/octet-stream";
}

/* Links are followed only as far as they stay inside the output folder. */
static bool read_output(struct arena *arena, const char *path, struct text *content)
{
    if (!path_is_contained(path) || path[0] == '.' || strstr(path, "/."))
        return false;
    const char *real = path_absolute(arena, path_join(arena, places.out, path));
    return starts_with(real, arena_format(arena, "%s/", places.out)) &&
           file_read(real, content) == 0;
}

/* Before the first good build there is no report, so a page waits for one. */
static const char waiting_page[] =
    "<!doctype html><meta charset=utf-8><meta name=color-scheme content='light dark'>"
    "<title>rigmill</title><body style='font:15px system-ui;margin:3em'>"
    "<p>There is no report yet.<pre style='white-space:pre-wrap'></pre><script>"
    "new EventSource('/events').addEventListener('build', (event) => {"
    "  const build = JSON.parse(event.data);"
    "  if (build.outputs.includes('" FRONT_PAGE "')) location = '/" FRONT_PAGE "';"
    "  document.querySelector('pre').textContent = build.findings"
    "    .map((f) => [f.file, f.line, ' ' + f.message].filter(Boolean).join(':')).join('\\n');"
    "});</script>";

static void write_body(struct text *out, struct request request, const char *path, const char *body,
                       size_t size)
{
    write_head(out, HTTP_STATUS_OK, allowed_origin(request.origin));
    text_format(out, "Content-Type: %s\r\nContent-Length: %zu\r\n\r\n", content_type(path), size);
    if (strcmp(request.method, "HEAD") != 0)
        text_append(out, body, size);
}

static void write_file(struct text *out, struct request request, struct arena *arena,
                       const char *path)
{
    struct text content = {0};
    bool at_root = path[0] == '\0';
    if (at_root || path[strlen(path) - 1] == '/')
        path = path_join(arena, path, "index.html");
    if (at_root && path_exists(path_join(arena, places.out, FRONT_PAGE))) {
        write_head(out, HTTP_STATUS_FOUND, "");
        text_add(out, "Location: /" FRONT_PAGE "\r\nContent-Length: 0\r\n\r\n");
    } else if (read_output(arena, path, &content)) {
        write_body(out, request, path, content.data, content.size);
    } else if (at_root) {
        write_body(out, request, path, waiting_page, strlen(waiting_page));
    } else {
        response_write_error(out, HTTP_STATUS_NOT_FOUND);
    }
    text_free(&content);
}

bool response_write(struct text *out, struct request request)
{
    struct arena arena = {0};
    const char *path = decode_path(&arena, request.url);
    bool is_get = strcmp(request.method, "GET") == 0;
    bool streaming = false;
    if (!is_loopback(request.host)) {
        response_write_error(out, HTTP_STATUS_FORBIDDEN);
    } else if (!is_get && strcmp(request.method, "HEAD") != 0) {
        response_write_error(out, HTTP_STATUS_METHOD_NOT_ALLOWED);
    } else if (!path) {
        response_write_error(out, HTTP_STATUS_BAD_REQUEST);
    } else if (is_get && strcmp(path, "events") == 0) {
        write_head(out, HTTP_STATUS_OK, allowed_origin(request.origin));
        text_add(out, "Content-Type: text/event-stream\r\n\r\nretry: 500\n\n");
        streaming = true;
    } else {
        write_file(out, request, &arena, path);
    }
    arena_free(&arena);
    return streaming;
}
