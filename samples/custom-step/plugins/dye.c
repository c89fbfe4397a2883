/* A whole plugin. Built as plugins/dye.so, its step is rm.dye.turn_hue(image, degrees). */
#include <rigmill_plugin.h>

#include <math.h>

static uint8_t to_level(double value)
{
    return (uint8_t)lround(fmax(0, fmin(value, UINT8_MAX)));
}

/* Turns each colour about the line from black to white, so that greys stay as they are. */
static rm_value turn_hue(rm_call *call, const rm_value *arguments)
{
    const rm_image *source = arguments[0].image;
    double angle = arguments[1].number * acos(-1) / 180;
    double shared = (1 - cos(angle)) / 3, twist = sin(angle) / sqrt(3);

    rm_value result = rm_new_image(call, source->width, source->height);
    size_t size = (size_t)source->width * (size_t)source->height * RM_PIXEL_BYTES;
    for (size_t at = 0; at < size; at += RM_PIXEL_BYTES) {
        const uint8_t *from = source->pixels + at;
        uint8_t *to = result.image->pixels + at;
        for (int channel = 0; channel < 3; channel++) {
            to[channel] = to_level(from[channel] * (shared + cos(angle)) +
                                   from[(channel + 1) % 3] * (shared - twist) +
                                   from[(channel + 2) % 3] * (shared + twist));
        }
        to[3] = from[3];
    }
    return result;
}

RM_PLUGIN("Recolours images.",
          {"turn_hue", "Moves every colour around the colour wheel.", "an image", turn_hue,
           RM_PARAMETERS({"image", RM_IMAGE, "What to recolour."},
                         {"degrees", RM_NUMBER, "120 turns red to green, and green to blue.",
                          "120"})});
