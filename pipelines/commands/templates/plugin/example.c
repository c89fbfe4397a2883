/* A rigmill plugin. `make` compiles it; in Lua its step is rm.example.tint(image, options). */
#include "rigmill_plugin.h"

static rm_value tint(rm_call *call, const rm_value *arguments)
{
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    const rm_image *source = arguments[0].image;
    rm_value result = rm_new_image(call, source->width, source->height);
    size_t size = (size_t)source->width * (size_t)source->height * RM_PIXEL_BYTES;

    for (size_t channel = 0; channel < RM_PIXEL_BYTES; channel++) {
        const char *name = channels[channel];
        double factor = rm_number_in(call, rm_get(arguments[1], name), 0, 1, name);
        for (size_t i = channel; i < size; i += RM_PIXEL_BYTES)
            result.image->pixels[i] = (uint8_t)(source->pixels[i] * factor);
    }
    return result;
}

RM_PLUGIN("Tints images.",
          {"tint", "Multiplies each channel.", "an image", tint,
           RM_PARAMETERS({"image", RM_IMAGE, "What to tint."},
                         {"options", RM_TABLE, "Factors from 0 to 1.",
                          .fields = RM_PARAMETERS(
                              {"red", RM_NUMBER, "", "1"}, {"green", RM_NUMBER, "", "0.5"},
                              {"blue", RM_NUMBER, "", "0.5"}, {"alpha", RM_NUMBER, "", "1"})})});
