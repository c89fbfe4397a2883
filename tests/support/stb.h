/* stb_image as it comes, and its writer: the peer and the reference for rigmill's own decoding. */
#pragma once

#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
