/* This folder adds to MinGW's headers what rigmill and musl's sources use of a POSIX system's. */
#pragma once

#include_next <sys/param.h>

#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
