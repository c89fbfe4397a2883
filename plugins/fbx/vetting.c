#include "vetting.h"

enum {
    AXES = 3,
    DEEPEST = 3 /* below a mesh: its blend shapes, their channels, and each channel's shape */
};

static bool is_part_of_a_mesh(const struct object *object)
{
    return object_is(object, "Geometry") || object_is(object, "Deformer");
}

/* The joints of a skin, and blend shapes, name the mesh's vertices by number. */
static void check_indexes(rm_call *call, const struct object *object, size_t vertices, int depth)
{
    for (const struct link *link = object->links; link && depth < DEEPEST; link = link->next) {
        if (!is_part_of_a_mesh(link->source))
            continue;
        struct array indexes = record_array(call, record_child(link->source->record, "Indexes"));
        for (size_t i = 0; i < indexes.count; i++) {
            if (!(indexes.numbers[i] >= 0 && indexes.numbers[i] < (double)vertices))
                rm_fail(call, DAMAGED("\"%s\" moves a vertex that its mesh lacks"),
                        object_name(call, link->source));
        }
        check_indexes(call, link->source, vertices, depth + 1);
    }
}

rm_bytes vetted_copy(const struct objects *objects, rm_bytes file)
{
    rm_call *call = objects->call;
    uint8_t *copy = memcpy(rm_alloc(call, file.size, 1), file.data, file.size);
    for (const struct object *each = objects->all; each < objects->all + objects->count; each++) {
        if (is_part_of_a_mesh(each))
            record_check_arrays(call, each->record);
        const struct record *vertices = record_child(each->record, "Vertices");
        if (object_is(each, "Geometry") && vertices)
            check_indexes(call, each, record_array(call, vertices).count / AXES, 0);
        /* Assimp converts takes even when told not to, and a huge angle keeps it busy for ever. */
        if (object_is(each, "AnimationStack"))
            copy[each->record->name.data - file.data] = 'X';
    }
    return (rm_bytes){copy, file.size};
}
