/* The steps of the Aseprite plugin. Which layers to draw, and what tags mean, is left to Lua. */
#include "sprite.h"

static bool is_shown(const struct layer *layer)
{
    return layer->visible && !layer->is_reference;
}

static rm_value list_layers(rm_call *call, const rm_value *arguments)
{
    const struct sprite *sprite = sprite_parse(call, rm_read(call, arguments[0]));
    rm_value list = rm_new_table(call);
    for (int i = 0; i < sprite->layer_count; i++) {
        const struct layer *layer = &sprite->layers[i];
        rm_value entry = rm_new_table(call);
        rm_set(call, entry, "name", layer->name);
        rm_set(call, entry, "visible", rm_boolean(is_shown(layer)));
        if (layer->parent != NO_LAYER)
            rm_set(call, entry, "parent", rm_number(layer->parent + 1));
        rm_push(call, list, entry);
    }
    return list;
}

static rm_value list_notes(rm_call *call, const struct sprite *sprite)
{
    rm_value list = rm_new_table(call);
    for (int i = 0; i < sprite->frame_count; i++) {
        for (size_t j = 0; j < sprite->frames[i].cel_count; j++) {
            const struct cel *cel = &sprite->frames[i].cels[j];
            if (cel->note.type == RM_NIL)
                continue;
            rm_value entry = rm_new_table(call);
            rm_set(call, entry, "frame", rm_number(i));
            rm_set(call, entry, "layer", rm_number(cel->layer + 1));
            rm_set(call, entry, "text", cel->note);
            rm_push(call, list, entry);
        }
    }
    return list;
}

static rm_value read_sprite(rm_call *call, const rm_value *arguments)
{
    struct sprite *sprite = sprite_parse(call, rm_read(call, arguments[0]));
    for (int i = 0; i < sprite->layer_count; i++) {
        rm_value choice = rm_item(arguments[1], i);
        struct layer *layer = &sprite->layers[i];
        layer->visible = choice.type == RM_BOOLEAN ? choice.boolean : is_shown(layer);
    }
    rm_value reel = sprite_draw(call, sprite);
    rm_set(call, reel, "tags", sprite->tags);
    rm_set(call, reel, "slices", sprite->slices);
    rm_set(call, reel, "notes", list_notes(call, sprite));
    return reel;
}

RM_PLUGIN("Reads Aseprite files.",
          {"layers", "Lists the layers and groups, from the bottom up.",
           "a list of { name, visible, parent? }; parent is a place in that list", list_layers,
           RM_PARAMETERS({"file", RM_FILE | RM_BLOB, "The .aseprite or .ase file."})},
          {"read", "Flattens every frame.",
           "{ width, height, frames = { { image?, left, top, duration } }, tags, slices, "
           "notes = { { frame, layer, text } } }",
           read_sprite,
           RM_PARAMETERS({"file", RM_FILE | RM_BLOB, "The .aseprite or .ase file."},
                         {"visible", RM_TABLE | RM_OPTIONAL,
                          "For each layer, whether to draw it; by default, as it was saved."})});
