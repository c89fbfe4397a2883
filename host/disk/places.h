/* Where this process finds things. Set once at start, in the host and in each worker. */
#pragma once

#include "base/memory.h"

/* A project path that begins so names one of rigmill's own files, wherever it is installed. */
#define STOCK_PREFIX "rigmill:"

/* The list of what rigmill wrote in a folder. The names of its other files there begin so too. */
#define MARKER_NAME ".rigmill"

/* The options that the user has chosen, in the project's folder. */
#define CHOICES_FILE "rigmill.json"

/* All are absolute. */
struct places {
    const char *program;
    const char *stock;   /* holds pipelines/ and host/ */
    const char *plugins; /* holds the stock plugins */
    const char *project;
    const char *cache;
    const char *out; /* empty when the command has no output folder */
};

extern struct places places;

void places_set(const char *project, const char *cache, const char *out);

/* The absolute form of a path as pipelines write it. */
char *places_resolve(struct arena *arena, const char *path);
