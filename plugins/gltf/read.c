/* From a document to a motion. Every node is a bone, and remembers its index as `node`. */
#include "document.h"

static struct vector vector_at(const json_t *list, size_t first)
{
    return (struct vector){json_number_value(json_array_get(list, first)),
                           json_number_value(json_array_get(list, first + 1)),
                           json_number_value(json_array_get(list, first + 2))};
}

static struct transform rest_of(const json_t *node)
{
    const json_t *list = json_object_get(node, "matrix");
    if (list) {
        return frame_to_transform(&(struct frame){vector_at(list, 0), vector_at(list, 4),
                                                  vector_at(list, 8), vector_at(list, 12)});
    }
    struct transform rest = TRANSFORM_IDENTITY;
    rest.translation = vector_at(json_object_get(node, "translation"), 0);
    if (json_object_get(node, "scale"))
        rest.scale = vector_at(json_object_get(node, "scale"), 0);
    list = json_object_get(node, "rotation");
    struct vector axis = vector_at(list, 0);
    double w = json_number_value(json_array_get(list, 3));
    rest.rotation = quaternion_unit((struct quaternion){axis.x, axis.y, axis.z, w});
    return rest;
}

static size_t node_index(const struct gltf *document, const json_t *index)
{
    gltf_item(document, "nodes", index);
    return (size_t)json_number_value(index);
}

static int *find_parents(const struct gltf *document, const json_t *nodes)
{
    int *parents = rm_alloc(document->call, json_array_size(nodes), sizeof *parents);
    memset(parents, -1, json_array_size(nodes) * sizeof *parents);
    for (size_t node = 0; node < json_array_size(nodes); node++) {
        const json_t *children = json_object_get(json_array_get(nodes, node), "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            size_t child = node_index(document, json_array_get(children, i));
            if (parents[child] >= 0)
                rm_fail(document->call, "node %zu has two parents; export it again", child);
            parents[child] = (int)node;
        }
    }
    return parents;
}

/* Lists the nodes with parents first, and gives each node's place in that list. */
static int *read_bones(const struct gltf *document, rm_value bones)
{
    rm_call *call = document->call;
    const json_t *nodes = json_object_get(document->root, "nodes");
    size_t count = json_array_size(nodes), queued = 0;
    if (count > MOTION_BONE_LIMIT)
        rm_fail(call, "it has over %d nodes; export the character alone", MOTION_BONE_LIMIT);
    int *parents = find_parents(document, nodes), *places = rm_alloc(call, count, sizeof *places);
    size_t *queue = rm_alloc(call, count, sizeof *queue);
    for (size_t node = 0; node < count; node++) {
        if (parents[node] < 0)
            queue[queued++] = node;
    }
    for (size_t place = 0; place < queued; place++) {
        size_t index = queue[place];
        const json_t *node = json_array_get(nodes, index);
        const char *name = json_string_value(json_object_get(node, "name"));
        struct bone bone = {name && *name ? name : rm_format(call, "#%zu", index),
                            parents[index] < 0 ? -1 : places[parents[index]], rest_of(node)};
        rm_value value = bone_to_value(call, &bone);
        rm_set(call, value, "node", rm_number((double)index));
        rm_push(call, bones, value);
        places[index] = (int)place;

        const json_t *children = json_object_get(node, "children");
        for (size_t i = 0; i < json_array_size(children); i++)
            queue[queued++] = node_index(document, json_array_get(children, i));
    }
    if (queued < count)
        rm_fail(call, "a node is its own ancestor; export it again");
    return places;
}

/* `count` if the word is none of them. */
static uint32_t code_of(const json_t *word, const char *const *words, uint32_t count)
{
    const char *text = json_is_string(word) ? json_string_value(word) : "";
    uint32_t code = 0;
    while (code < count && strcmp(text, words[code]) != 0)
        code++;
    return code;
}

static void read_keys(struct gltf *document, const json_t *sampler, struct track *track)
{
    const json_t *interpolation = json_object_get(sampler, "interpolation");
    track->curve = interpolation ? code_of(interpolation, gltf_curves, CURVE_COUNT) : CURVE_LINEAR;
    if (track->curve == CURVE_COUNT)
        rm_fail(document->call, "a track is not LINEAR, STEP or CUBICSPLINE; export it again");
    struct numbers times = gltf_read_accessor(document, json_object_get(sampler, "input"));
    struct numbers values = gltf_read_accessor(document, json_object_get(sampler, "output"));
    track->count = (uint32_t)times.count;
    track->times = times.values;
    track->values = values.values;
    track->width = 1;
    if (track->channel != CHANNEL_WEIGHTS)
        track->width = channel_width(track->channel);
    else if (track->count > 0)
        track->width = (uint32_t)(values.count / track_size(track));
    if (track_size(track) != values.count)
        rm_fail(document->call, "a track has %zu times, but %zu numbers for them; export it again",
                times.count, values.count);
}

static void read_clip(struct gltf *document, const json_t *animation, const int *places,
                      rm_value motion)
{
    const json_t *channels = json_object_get(animation, "channels");
    const json_t *samplers = json_object_get(animation, "samplers");
    struct bytes *tracks = bytes_new(document->call);
    int unresolved = 0;
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *target = json_object_get(channel, "target");
        struct track track = {
            .channel = code_of(json_object_get(target, "path"), gltf_channels, CHANNEL_COUNT)};
        if (track.channel == CHANNEL_COUNT || !json_object_get(target, "node")) {
            unresolved++;
            continue;
        }
        track.bone = (uint32_t)places[node_index(document, json_object_get(target, "node"))];
        read_keys(document, json_array_get(samplers, gltf_size(document, channel, "sampler")),
                  &track);
        track_append(tracks, &track);
    }
    const char *name = json_string_value(json_object_get(animation, "name"));
    rm_set(document->call, motion_add_clip(motion, name, tracks), "unresolved",
           rm_number(unresolved));
}

rm_value gltf_read(rm_call *call, const rm_value *arguments)
{
    struct gltf *document = gltf_open(call, arguments[0]);
    rm_value bones = rm_new_table(call);
    const int *places = read_bones(document, bones);
    rm_value motion = motion_new(call, bones);
    const json_t *animations = json_object_get(document->root, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++)
        read_clip(document, json_array_get(animations, i), places, motion);
    size_t meshes = json_array_size(json_object_get(document->root, "meshes"));
    rm_set(call, motion, "meshes", rm_number((double)meshes));
    return motion;
}
