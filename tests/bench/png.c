/* bench_png FILE...: decodes all the files here and then in stb_image, as a worker would, one
 * after another. Prints the processor seconds that each took, and fails if any pixel differs. */
#include <time.h>

#include "support/stb.h"
#include "support/steps.h"
#include "system/system.h"

#define MEMORY_LIMIT (4096 * MEBIBYTE)

struct decoded {
    const uint8_t *pixels; /* the arena's; NULL if the file was refused */
    size_t size;
};

typedef struct decoded decoder(struct arena *arena, rm_value file);

static struct decoded decode_here(struct arena *arena, rm_value file)
{
    struct step_result result = step_call(arena, "image.decode", VALUE_LIST(arena, file));
    if (result.failure)
        return (struct decoded){0};
    const rm_image *image = result.value.image;
    return (struct decoded){image->pixels,
                            (size_t)image->width * (size_t)image->height * RM_PIXEL_BYTES};
}

static struct decoded decode_in_stb(struct arena *arena, rm_value file)
{
    int width = 0, height = 0, channels;
    uint8_t *pixels = stbi_load_from_memory(file.blob->data, (int)file.blob->size, &width, &height,
                                            &channels, RM_PIXEL_BYTES);
    arena_defer(arena, stbi_image_free, pixels);
    return (struct decoded){pixels, (size_t)width * (size_t)height * RM_PIXEL_BYTES};
}

static double seconds_of(decoder *decode, char **paths)
{
    clock_t spent = 0;
    for (; *paths; paths++) {
        struct arena arena = {0};
        rm_value file = blob_of_file(&arena, *paths);
        clock_t start = clock();
        decode(&arena, file);
        arena_free(&arena);
        spent += clock() - start;
    }
    return (double)spent / CLOCKS_PER_SEC;
}

static bool both_agree(const char *path)
{
    struct arena arena = {0};
    rm_value file = blob_of_file(&arena, path);
    struct decoded ours = decode_here(&arena, file), theirs = decode_in_stb(&arena, file);
    bool same = ours.pixels && theirs.pixels && ours.size == theirs.size &&
                memcmp(ours.pixels, theirs.pixels, ours.size) == 0;
    arena_free(&arena);
    return same;
}

int main(int count, char **paths)
{
    system_prepare_worker(MEMORY_LIMIT); /* both get the allocator settings of a worker */
    for (int i = 1; i < count; i++) {
        if (!both_agree(paths[i])) {
            fprintf(stderr, "%s: the pixels differ\n", paths[i]);
            return 1;
        }
    }
    double ours = seconds_of(decode_here, paths + 1);
    printf("%f %f\n", ours, seconds_of(decode_in_stb, paths + 1));
    return 0;
}
