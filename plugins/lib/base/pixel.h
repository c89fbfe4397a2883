/* Where each channel lies among the bytes of a pixel. */
#pragma once

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    COLOURS = ALPHA /* how many come before alpha */
};
