#include "nodes.h"

#include "curves.h"

#define CENTIMETRES_PER_METRE 100
#define SAME_SCALE 1e-3 /* as a share */

enum {
    DEPTH_LIMIT = 1000,
    ORDERS = 6
};

static const struct vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, ones = {1, 1, 1};

struct vector vector_times(struct vector one, struct vector other)
{
    return (struct vector){one.x * other.x, one.y * other.y, one.z * other.z};
}

struct quaternion turn_of_euler(struct vector degrees, int order)
{
    static const int sequences[ORDERS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                             {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    const double angles[] = {degrees.x, degrees.y, degrees.z};
    struct quaternion turn = QUATERNION_IDENTITY;
    for (const int *axis = sequences[order]; axis < sequences[order] + 3; axis++)
        turn = quaternion_multiply(
            quaternion_about(axes[*axis], angles[*axis] / DEGREES_PER_RADIAN), turn);
    return turn;
}

/* A property that is one of `count` choices; anything else is the usual one. */
static int choice_in(rm_call *call, const struct record *record, const char *name, int count,
                     int usual)
{
    double number = property_number(call, record, name, usual);
    return number >= 0 && number < count ? (int)number : usual;
}

static enum inheritance inheritance_of(rm_call *call, const struct object *object)
{
    return choice_in(call, object->record, "InheritType", INHERIT_NOT_PARENTS + 1,
                     INHERIT_ALONG_OWN_AXES);
}

static struct node node_of(rm_call *call, const struct object *object, int parent)
{
    const struct record *record = object->record;
    return (struct node){
        .object = object,
        .parent = parent,
        .order = choice_in(call, record, "RotationOrder", ORDERS, 0),
        .inheritance = inheritance_of(call, object),
        .values = {property_vector(call, record, "Lcl Translation", 0),
                   property_vector(call, record, "Lcl Rotation", 0),
                   property_vector(call, record, "Lcl Scaling", 1)},
        .before = turn_of_euler(property_vector(call, record, "PreRotation", 0), 0),
        .after =
            quaternion_inverse(turn_of_euler(property_vector(call, record, "PostRotation", 0), 0)),
        .rotation_offset = property_vector(call, record, "RotationOffset", 0),
        .rotation_pivot = property_vector(call, record, "RotationPivot", 0),
        .scaling_offset = property_vector(call, record, "ScalingOffset", 0),
        .scaling_pivot = property_vector(call, record, "ScalingPivot", 0)};
}

static bool are_near(double one, double other)
{
    return fabs(one - other) <= SAME_SCALE * fabs(one);
}

/* Whether its scale is one number on all axes, at rest and throughout every take. */
static bool has_plain_scale(rm_call *call, const struct node *node)
{
    static const char *const parts[] = {"d|X", "d|Y", "d|Z"};
    struct vector rest = node->values[CHANNEL_SCALE];
    bool is_plain = are_near(rest.x, rest.y) && are_near(rest.x, rest.z);
    for (const struct link *link = node->object->links; link; link = link->next) {
        for (int i = 0; is_plain && i < 3 && text_is(link->property, "Lcl Scaling"); i++) {
            struct fbx_curve curve = curve_read(call, link->source, parts[i], rest.x);
            is_plain = are_near(rest.x, curve.least) && are_near(rest.x, curve.most);
        }
    }
    return is_plain;
}

/* The handles of MotionBuilder's control rigs are no part of a character. */
bool link_is_child(rm_call *call, const struct link *link)
{
    if (link->property.size > 0 || !object_is(link->source, "Model"))
        return false;
    rm_bytes kind = record_field(call, link->source->record, 2).text;
    return !text_is(kind, "IKEffector") && !text_is(kind, "FKEffector");
}

int node_count_meshes(rm_call *call, const struct node *node)
{
    int count = 0;
    for (const struct link *link = node->object ? node->object->links : NULL; link;
         link = link->next) {
        const struct record *record = link->source->record;
        if (!object_is(link->source, "Geometry") ||
            !text_is(record_field(call, record, 2).text, "Mesh"))
            continue;
        count += !record_is_empty_array(call, record_child(record, "PolygonVertexIndex"));
    }
    return count;
}

static bool inherits_as_matrix(rm_call *call, const struct object *object)
{
    return inheritance_of(call, object) == INHERIT_AS_MATRIX;
}

static struct node *node_at(const struct bytes *list, int bone)
{
    return (struct node *)list->data + bone;
}

static int add_node(struct bytes *list, struct node node)
{
    node.scaler = (int)(list->size / sizeof node);
    if (node.scaler >= MOTION_BONE_LIMIT)
        rm_fail(list->call, "it has over %d nodes; export the character alone", MOTION_BONE_LIMIT);
    bytes_append(list, &node, sizeof node);
    return node.scaler;
}

/* Adds it when it is first needed, so that it is seldom a bone's first child. */
static int scaler_of(struct bytes *list, int bone)
{
    if (node_at(list, bone)->scaler == bone) {
        struct node scaler = {.parent = bone, .values[CHANNEL_SCALE] = ones};
        scaler.before = scaler.after = QUATERNION_IDENTITY;
        int added = add_node(list, scaler);
        node_at(list, bone)->scaler = added;
    }
    return node_at(list, bone)->scaler;
}

/* Whether the scale that a node takes from above is plain, and whether it still is with its own. */
struct plainness {
    bool taken, whole;
};

static void add_children(struct bytes *list, const struct object *object, struct plainness plain,
                         int depth)
{
    rm_call *call = list->call;
    if (depth > DEPTH_LIMIT)
        rm_fail(call, DAMAGED("a node is its own ancestor, or over %d deep"), DEPTH_LIMIT);
    int bone = object->bone;
    bool needs_scaler = false;
    for (const struct link *link = object->links; !plain.whole && link; link = link->next)
        needs_scaler |= link_is_child(call, link) && !inherits_as_matrix(call, link->source);
    for (const struct link *link = object->links; link; link = link->next) {
        if (!link_is_child(call, link))
            continue;
        bool is_scaled = needs_scaler && inherits_as_matrix(call, link->source);
        struct node node = node_of(call, link->source, is_scaled ? scaler_of(list, bone) : bone);
        bool taken = node.inheritance == INHERIT_NOT_PARENTS ? plain.taken : plain.whole;
        link->source->bone = add_node(list, node);
        add_children(list, link->source,
                     (struct plainness){taken, taken && has_plain_scale(call, &node)}, depth + 1);
    }
    if (needs_scaler)
        scaler_of(list, bone);
}

struct nodes nodes_read(struct objects *objects)
{
    struct bytes *list = bytes_new(objects->call);
    add_node(list, (struct node){.parent = -1});
    add_children(list, &objects->scene, (struct plainness){true, true}, 0);
    return (struct nodes){(int)(list->size / sizeof(struct node)), node_at(list, 0)};
}

bool nodes_mind_scale(const struct nodes *nodes, int bone)
{
    const struct node *node = &nodes->all[bone];
    return node->inheritance != INHERIT_AS_MATRIX || node->scaler != bone;
}

/* A node's scale in the world, by FBX's rules. */
static struct vector whole_scale(const struct nodes *nodes, int bone, const struct scales *scales)
{
    struct vector scale = ones;
    for (bool is_left_out = false; bone > 0; bone = nodes->all[bone].parent) {
        if (!is_left_out)
            scale = vector_times(scale, scales->of(scales->context, bone));
        is_left_out = nodes->all[bone].inheritance == INHERIT_NOT_PARENTS;
    }
    return scale;
}

/* The scale that its bone has in the world. */
static struct vector bone_scale(const struct nodes *nodes, int bone, const struct scales *scales)
{
    while (nodes->all[bone].scaler != bone)
        bone = nodes->all[bone].parent;
    return whole_scale(nodes, bone, scales);
}

/* Below a scale of nothing, no number shows. */
static struct vector ratio_of(struct vector one, struct vector other)
{
    return (struct vector){other.x != 0 ? one.x / other.x : 1, other.y != 0 ? one.y / other.y : 1,
                           other.z != 0 ? one.z / other.z : 1};
}

static void inherit(const struct nodes *nodes, int bone, const struct scales *scales,
                    struct transform *transform)
{
    int parent = nodes->all[bone].parent;
    struct vector given = bone_scale(nodes, parent, scales);
    transform->translation =
        vector_times(transform->translation, ratio_of(whole_scale(nodes, parent, scales), given));
    transform->scale = ratio_of(bone_scale(nodes, bone, scales), given);
}

/* A node scales about one pivot, and then turns about another. Both only move its origin. */
struct transform nodes_transform(const struct nodes *nodes, int bone, const struct transform *own,
                                 const struct scales *scales)
{
    const struct node *node = &nodes->all[bone];
    struct vector scaled = vector_subtract(vector_add(node->scaling_offset, node->scaling_pivot),
                                           vector_times(node->scaling_pivot, own->scale));
    struct transform transform = {
        vector_add(own->translation, vector_add(node->rotation_offset, node->rotation_pivot)),
        quaternion_multiply(node->before, quaternion_multiply(own->rotation, node->after)), ones};
    struct frame pivot = frame_of(&transform);
    transform.translation = frame_point(&pivot, vector_subtract(scaled, node->rotation_pivot));
    transform.scale = own->scale;
    if (nodes_mind_scale(nodes, bone))
        inherit(nodes, bone, scales, &transform);
    return transform;
}

struct frame node_geometry(rm_call *call, const struct node *node)
{
    const struct record *record = node->object ? node->object->record : NULL;
    return frame_of(
        &(struct transform){property_vector(call, record, "GeometricTranslation", 0),
                            turn_of_euler(property_vector(call, record, "GeometricRotation", 0), 0),
                            property_vector(call, record, "GeometricScaling", 1)});
}

static struct vector axis_of(const struct objects *objects, const char *name, int usual)
{
    rm_call *call = objects->call;
    double sign = property_number(call, objects->settings, rm_format(call, "%sSign", name), 1);
    return vector_scale(axes[choice_in(call, objects->settings, name, 3, usual)],
                        sign < 0 ? -1 : 1);
}

/* From the file's unit and axes to glTF's: metres, y up, and z to the front. */
static struct transform scene_transform(const struct objects *objects)
{
    double centimetres = property_number(objects->call, objects->settings, "UnitScaleFactor", 1);
    struct frame stated = {axis_of(objects, "CoordAxis", 0), axis_of(objects, "UpAxis", 1),
                           axis_of(objects, "FrontAxis", 2)};
    struct frame turn = frame_inverse(&stated);
    struct transform transform =
        vector_length(turn.x) > 0 ? frame_to_transform(&turn) : TRANSFORM_IDENTITY;
    transform.scale =
        vector_scale(transform.scale, (centimetres > 0 ? centimetres : 1) / CENTIMETRES_PER_METRE);
    return transform;
}

static struct vector scale_at_rest(const void *nodes, int bone)
{
    return ((const struct nodes *)nodes)->all[bone].values[CHANNEL_SCALE];
}

rm_value nodes_to_bones(const struct objects *objects, const struct nodes *nodes)
{
    rm_call *call = objects->call;
    rm_value bones = rm_new_table(call);
    rm_push(call, bones,
            bone_to_value(call, &(struct bone){"RootNode", -1, scene_transform(objects)}));
    for (int i = 1; i < nodes->count; i++) {
        const struct node *node = &nodes->all[i];
        struct transform own = {node->values[CHANNEL_TRANSLATION],
                                turn_of_euler(node->values[CHANNEL_ROTATION], node->order),
                                node->values[CHANNEL_SCALE]};
        const char *name =
            node->object
                ? object_name(call, node->object)
                : rm_format(call, "%s scale", object_name(call, nodes->all[node->parent].object));
        struct bone bone = {
            name, node->parent,
            nodes_transform(nodes, i, &own, &(struct scales){scale_at_rest, nodes})};
        rm_push(call, bones, bone_to_value(call, &bone));
    }
    return bones;
}
