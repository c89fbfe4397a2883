/* bench_png FILE...: decodes each file here and in stb_image, turn about. Prints the processor
 * seconds that each took in all, and fails if any pixel differs. */
#include <time.h>

#include "base/system.h"
#include "support/stb.h"
#include "support/steps.h"

#define MEMORY_LIMIT (4096 * MEBIBYTE)

int main(int count, char **paths)
{
    system_prepare_worker(MEMORY_LIMIT); /* both get the allocator settings of a worker */
    clock_t ours = 0, theirs = 0;
    for (int i = 1; i < count; i++) {
        struct arena arena = {0};
        rm_value file = blob_of_file(&arena, paths[i]);
        clock_t start = clock();
        struct step_result result = step_call(&arena, "image.decode", VALUE_LIST(&arena, file));
        clock_t middle = clock();
        int width, height, channels;
        uint8_t *pixels = stbi_load_from_memory(file.blob->data, (int)file.blob->size, &width,
                                                &height, &channels, RM_PIXEL_BYTES);
        theirs += clock() - middle;
        ours += middle - start;
        bool same = pixels && !result.failure &&
                    memcmp(pixels, result.value.image->pixels,
                           (size_t)width * (size_t)height * RM_PIXEL_BYTES) == 0;
        stbi_image_free(pixels);
        arena_free(&arena);
        if (!same) {
            fprintf(stderr, "%s: the pixels differ\n", paths[i]);
            return 1;
        }
    }
    printf("%f %f\n", (double)ours / CLOCKS_PER_SEC, (double)theirs / CLOCKS_PER_SEC);
    return 0;
}
