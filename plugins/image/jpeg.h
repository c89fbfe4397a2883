/* Walks the markers of a JPEG, to learn its size and that it is whole. */
#pragma once

#include <rigmill_plugin.h>

struct jpeg_header {
    int width, height; /* within the limits on images */
};

bool jpeg_has_signature(rm_bytes file);

/* Fails the step on a file that is cut short, or of a kind that stb_image does not read. */
struct jpeg_header jpeg_check(rm_call *call, rm_bytes file);
