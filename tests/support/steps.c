#include "support/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "disk/files.h"
#include "disk/places.h"
#include "values/buffer.h"
#include "worker/call.h"

struct step_result step_call(struct arena *arena, const char *step, rm_value arguments)
{
    if (!places.project)
        places_set(".", "build/unused-cache", "");
    size_t length = strcspn(step, ".");
    rm_value outcome =
        call_step(arena, arena_copy(arena, step, length), step + length + 1, arguments);
    return (struct step_result){rm_get(outcome, "value"), rm_get(outcome, "findings"),
                                value_text(rm_get(rm_get(outcome, "failure"), "message"), NULL)};
}

rm_value blob_of(struct arena *arena, const void *bytes, size_t size)
{
    rm_value blob = buffer_new(arena, size, 0, 0);
    if (size > 0)
        memcpy(blob.blob->data, bytes, size);
    return blob;
}

rm_value blob_of_file(struct arena *arena, const char *path)
{
    struct text content = {0};
    int error = file_read(path, &content);
    if (error) {
        fprintf(stderr, "%s: %s\n", path, file_error(error));
        exit(EXIT_FAILURE);
    }
    rm_value blob = blob_of(arena, content.data, content.size);
    text_free(&content);
    return blob;
}

/* Marsaglia's xorshift, scrambled by a multiplication. */
uint32_t random_next(uint64_t *state)
{
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return (uint32_t)(*state * 0x2545f4914f6cdd1dULL >> 32);
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
