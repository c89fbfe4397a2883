#include "skeleton.h"

#include "lib/base/bytes.h"

enum {
    KNOT_VERTICES = 3
};

const char *const PROPERTY_NAMES[PROPERTIES] = {"x",       "y",       "rotation", "scale_x",
                                                "scale_y", "shear_x", "shear_y"};
static const char *const SETTING_NAMES[SETTINGS] = {
    "mix_x",       "mix_y",       "mix_rotation", "mix_scale_x", "mix_scale_y",
    "mix_shear_x", "mix_shear_y", "mix",          "softness",    "bend",
    "compress",    "stretch",     "position",     "spacing",     "shape"};
static const char *const KINDS[] = {"ik", "transform", "path", "bounds", NULL};
static const char *const SPACINGS[] = {"length", "fixed", "percent", "proportional", NULL};
static const char *const TURNINGS[] = {"tangent", "chain", "chainscale", NULL};

struct reader {
    rm_call *call;
    rm_value clip;
    struct skeleton *skeleton;
};

static double number_at(rm_call *call, rm_value item, const char *key, double fallback)
{
    rm_value value = rm_get(item, key);
    if (value.type == RM_NIL)
        return fallback;
    return rm_number_in(call, value, -RIG_NUMBER_LIMIT, RIG_NUMBER_LIMIT, key);
}

static struct point point_at(rm_call *call, rm_value item)
{
    return (struct point){number_at(call, item, "x", 0), number_at(call, item, "y", 0)};
}

static bool flag_at(rm_value item, const char *key)
{
    rm_value value = rm_get(item, key);
    return value.type == RM_BOOLEAN && value.boolean;
}

static int word_at(rm_call *call, rm_value item, const char *key, const char *const *words)
{
    rm_value value = rm_expect(call, rm_get(item, key), RM_STRING | RM_OPTIONAL, key);
    for (int i = 0; words[i]; i++) {
        if (value.type == RM_NIL || strcmp(value.string, words[i]) == 0)
            return i;
    }
    rm_fail(call, "\"%s\" is not a %s", value.string, key);
}

static int bone_index(const struct reader *reader, rm_value value)
{
    return rm_integer_in(reader->call, value, 1, reader->skeleton->bone_count, "a bone") - 1;
}

static void note_time(struct skeleton *skeleton, double time)
{
    if (time > 0 && time < skeleton->duration)
        bytes_append(skeleton->key_times, &time, sizeof time);
}

static struct line read_keys(const struct reader *reader, rm_value keys)
{
    bool jumps = true;
    double previous = -1;
    for (size_t i = 0; i < rm_count(keys); i++) {
        double time = number_at(reader->call, rm_item(keys, i), "time", 0);
        note_time(reader->skeleton, time);
        if (jumps || time == previous)
            note_time(reader->skeleton, time - INSTANT);
        jumps = rm_get(rm_item(keys, i), "curve").type == RM_STRING;
        previous = time;
    }
    return line_read(reader->call, keys);
}

static struct dial read_dial(const struct reader *reader, rm_value item, rm_value tracks,
                             const char *name, double fallback)
{
    return (struct dial){number_at(reader->call, item, name, fallback),
                         read_keys(reader, rm_get(tracks, name))};
}

static void read_bone(const struct reader *reader, rm_value item, int index)
{
    rm_call *call = reader->call;
    rm_value tracks = rm_item(rm_get(reader->clip, "bones"), (size_t)index);
    struct bone *bone = &reader->skeleton->bones[index];
    bone->name = rm_expect(call, rm_get(item, "name"), RM_STRING, "a bone's name").string;
    bone->parent = rm_integer_in(call, rm_get(item, "parent"), 0, index, "a bone's parent") - 1;
    for (int i = 0; i < PROPERTIES; i++)
        bone->properties[i] = read_dial(reader, item, tracks, PROPERTY_NAMES[i], is_scale(i));
    bone->inherit = read_dial(reader, item, tracks, "inherit", INHERIT_ALL);
    bone->length = number_at(call, item, "length", 0);
    bone->radius = number_at(call, item, "radius", 0);
    bone->is_lifted = flag_at(item, "lifted");
    bone->is_solved =
        bone->is_lifted || bone->inherit.rest != INHERIT_ALL || bone->inherit.line.count > 0;
}

static void read_weights(const struct reader *reader, rm_value vertices, struct shape *shape)
{
    size_t room = 0;
    for (size_t i = 0; i < rm_count(vertices); i++)
        room += rm_count(rm_get(rm_item(vertices, i), "weights"));
    shape->weights = rm_alloc(reader->call, room, sizeof *shape->weights);
    for (size_t i = 0; i < rm_count(vertices); i++) {
        rm_value weights = rm_get(rm_item(vertices, i), "weights");
        for (size_t j = 0; j < rm_count(weights); j++) {
            rm_value item = rm_item(weights, j);
            shape->weights[shape->weight_count++] = (struct weight){
                (int)i, bone_index(reader, rm_get(item, "bone")), point_at(reader->call, item),
                number_at(reader->call, item, "weight", 1)};
        }
    }
}

static struct morph read_morph(const struct reader *reader, rm_value item, int weight_count)
{
    rm_call *call = reader->call;
    rm_value offsets = rm_get(item, "offsets");
    const char *name = rm_expect(call, rm_get(item, "name"), RM_STRING, "a morph's name").string;
    struct morph morph = {{0, read_keys(reader, rm_get(rm_get(reader->clip, "morphs"), name))}};
    morph.offset_count = morph.amount.line.count > 0 ? (int)rm_count(offsets) : 0;
    morph.offsets = rm_alloc(call, (size_t)morph.offset_count, sizeof *morph.offsets);
    for (int i = 0; i < morph.offset_count; i++) {
        rm_value offset = rm_item(offsets, (size_t)i);
        int weight = rm_integer_in(call, rm_get(offset, "weight"), 1, weight_count, "a weight");
        morph.offsets[i] = (struct offset){weight - 1, point_at(call, offset)};
    }
    return morph;
}

static struct shape read_shape(const struct reader *reader, rm_value item, enum kind kind)
{
    rm_call *call = reader->call;
    rm_value vertices = rm_get(item, "vertices"), morphs = rm_get(item, "morphs");
    rm_value lengths = rm_get(item, "lengths");
    size_t knots = rm_count(vertices) / KNOT_VERTICES;
    struct shape shape = {.vertex_count = (int)rm_count(vertices),
                          .morph_count = (int)rm_count(morphs),
                          .is_closed = flag_at(item, "closed")};
    if (kind == PATH ? knots < 2 : shape.vertex_count == 0)
        rm_fail(call, "a shape has too few vertices");
    read_weights(reader, vertices, &shape);
    shape.vertices = rm_alloc(call, rm_count(vertices), sizeof *shape.vertices);
    shape.measured = rm_alloc(call, knots, sizeof *shape.measured);
    shape.morphs = rm_alloc(call, rm_count(morphs), sizeof *shape.morphs);
    for (size_t i = 0; i < rm_count(morphs); i++)
        shape.morphs[i] = read_morph(reader, rm_item(morphs, i), shape.weight_count);
    if (lengths.type == RM_TABLE) {
        shape.lengths = rm_alloc(call, knots, sizeof *shape.lengths);
        for (size_t i = 0; i < knots - !shape.is_closed; i++)
            shape.lengths[i] = rm_expect(call, rm_item(lengths, i), RM_NUMBER, "a length").number;
    }
    return shape;
}

static void read_members(const struct reader *reader, rm_value item, struct constraint *constraint)
{
    rm_value bones = rm_get(item, "bones"), shapes = rm_get(item, "shapes");
    constraint->target = bone_index(reader, rm_get(item, "target"));
    constraint->bone_count = (int)rm_count(bones);
    constraint->bones = rm_alloc(reader->call, rm_count(bones), sizeof *constraint->bones);
    if (constraint->bone_count == 0)
        rm_fail(reader->call, "a constraint has no bones");
    for (size_t i = 0; i < rm_count(bones); i++) {
        constraint->bones[i] = bone_index(reader, rm_item(bones, i));
        reader->skeleton->bones[constraint->bones[i]].is_solved = true;
    }
    constraint->shape_count = (int)rm_count(shapes);
    constraint->shapes = rm_alloc(reader->call, rm_count(shapes), sizeof *constraint->shapes);
    for (size_t i = 0; i < rm_count(shapes); i++)
        constraint->shapes[i] = read_shape(reader, rm_item(shapes, i), constraint->kind);
}

static void read_constraint(const struct reader *reader, rm_value item, size_t index)
{
    rm_call *call = reader->call;
    rm_value tracks = rm_item(rm_get(reader->clip, "constraints"), index);
    struct constraint *constraint = &reader->skeleton->constraints[index];
    constraint->kind = word_at(call, item, "kind", KINDS);
    constraint->spacing = word_at(call, item, "spacing_mode", SPACINGS);
    constraint->turning = word_at(call, item, "rotate_mode", TURNINGS);
    constraint->is_uniform = flag_at(item, "is_uniform");
    constraint->is_local = flag_at(item, "is_local");
    constraint->is_relative = flag_at(item, "is_relative");
    constraint->is_early = flag_at(item, "is_early");
    constraint->has_fixed_position = flag_at(item, "has_fixed_position");
    for (int i = 0; i < SETTINGS; i++)
        constraint->settings[i] =
            read_dial(reader, rm_get(item, "settings"), tracks, SETTING_NAMES[i], 0);
    for (int i = 0; i < PROPERTIES; i++)
        constraint->offset.of[i] = number_at(call, rm_get(item, "offset"), PROPERTY_NAMES[i], 0);
    read_members(reader, item, constraint);
}

struct skeleton skeleton_read(rm_call *call, rm_value skeleton, rm_value clip)
{
    rm_value bones = rm_get(skeleton, "bones"), constraints = rm_get(skeleton, "constraints");
    rm_value name = rm_get(clip, "name");
    struct skeleton result = {.bones = rm_alloc(call, rm_count(bones), sizeof *result.bones),
                              .constraints =
                                  rm_alloc(call, rm_count(constraints), sizeof *result.constraints),
                              .bone_count = (int)rm_count(bones),
                              .constraint_count = (int)rm_count(constraints),
                              .clip = name.type == RM_STRING ? name.string : "",
                              .duration = number_at(call, clip, "duration", 0),
                              .key_times = bytes_new(call)};
    const struct reader reader = {call, clip, &result};
    for (size_t i = 0; i < rm_count(bones); i++)
        read_bone(&reader, rm_item(bones, i), (int)i);
    for (size_t i = 0; i < rm_count(constraints); i++)
        read_constraint(&reader, rm_item(constraints, i), i);
    return result;
}
