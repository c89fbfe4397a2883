#include "layers.h"

#define FULL_WEIGHT 100

struct layer {
    struct fbx_curve weight;
    bool is_base, adds;     /* a layer that does not add, overrides */
    bool turns_by_angles;   /* rather than as a whole */
    bool multiplies_scales; /* rather than adding them */
};

const struct fbx_curve *drive_weight(const struct drive *drive)
{
    return &drive->layer->weight;
}

static const struct layer *layer_of(rm_call *call, const struct object *object, bool is_base)
{
    const struct record *record = object->record;
    struct layer *layer = rm_alloc(call, 1, sizeof *layer);
    *layer = (struct layer){{.usual = property_number(call, record, "Weight", FULL_WEIGHT)},
                            is_base,
                            property_number(call, record, "BlendMode", 0) == 0,
                            property_number(call, record, "RotationAccumulationMode", 0) != 0,
                            property_number(call, record, "ScaleAccumulationMode", 0) == 0};
    for (const struct link *link = object->links; link; link = link->next) {
        if (text_is(link->property, "Weight"))
            layer->weight = curve_read(call, link->source, "d|Weight", layer->weight.usual);
    }
    return layer;
}

/* What a part with no curve and no value stands for: no change. */
static struct vector neutral_for(const struct layer *layer, const struct node *node,
                                 enum channel channel)
{
    if (layer->is_base || !layer->adds)
        return node->values[channel];
    double neutral = channel == CHANNEL_SCALE && layer->multiplies_scales;
    return (struct vector){neutral, neutral, neutral};
}

static void add_drive(rm_call *call, struct take *take, const struct layer *layer,
                      const struct object *holder)
{
    static const char *const properties[] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
    int bone = holder->target ? holder->target->bone : 0;
    if (text_is(holder->target_property, "DeformPercent")) {
        struct fbx_curve shape = curve_read(call, holder, "d|DeformPercent", 0);
        take->unresolved += shape.most > shape.least;
    }
    for (enum channel channel = 0; bone > 0 && channel < CHANNEL_WEIGHTS; channel++) {
        if (!text_is(holder->target_property, properties[channel]))
            continue;
        struct vector usual = neutral_for(layer, &take->nodes->all[bone], channel);
        struct drive *drive = rm_alloc(call, 1, sizeof *drive),
                     **end = &take->drives[bone][channel];
        *drive = (struct drive){layer,
                                {curve_read(call, holder, "d|X", usual.x),
                                 curve_read(call, holder, "d|Y", usual.y),
                                 curve_read(call, holder, "d|Z", usual.z)}};
        while (*end)
            end = &(*end)->next;
        *end = drive;
    }
}

struct take take_read(rm_call *call, const struct nodes *nodes, const struct object *stack)
{
    struct take take = {nodes, rm_alloc(call, (size_t)nodes->count, sizeof *take.drives)};
    bool has_solo = false, is_base = true;
    for (const struct link *link = stack->links; link; link = link->next)
        has_solo |= property_number(call, link->source->record, "Solo", 0) != 0;
    for (const struct link *link = stack->links; link; link = link->next) {
        const struct object *object = link->source;
        if (!object_is(object, "AnimationLayer"))
            continue;
        bool is_outplayed =
            has_solo && !is_base && !property_number(call, object->record, "Solo", 0);
        bool plays = !is_outplayed && !property_number(call, object->record, "Mute", 0);
        const struct layer *layer = layer_of(call, object, is_base);
        for (const struct link *part = object->links; plays && part; part = part->next)
            add_drive(call, &take, layer, part->source);
        is_base = false;
    }
    return take;
}

static struct vector drive_at(const struct drive *drive, double tick)
{
    return (struct vector){curve_at(&drive->curves[0], tick), curve_at(&drive->curves[1], tick),
                           curve_at(&drive->curves[2], tick)};
}

static double weight_at(const struct layer *layer, double tick)
{
    return layer->is_base ? 1 : fmin(fmax(curve_at(&layer->weight, tick) / FULL_WEIGHT, 0), 1);
}

static double signed_power(double number, double power)
{
    return power > 0 ? copysign(pow(fabs(number), power), number) : 1;
}

static struct vector blend(const struct drive *drive, enum channel channel, double tick,
                           struct vector below)
{
    const struct layer *layer = drive->layer;
    struct vector own = drive_at(drive, tick);
    double weight = weight_at(layer, tick);
    if (layer->is_base)
        return own;
    if (channel == CHANNEL_SCALE && layer->multiplies_scales) {
        double kept = layer->adds ? 1 : 1 - weight;
        return (struct vector){signed_power(below.x, kept) * signed_power(own.x, weight),
                               signed_power(below.y, kept) * signed_power(own.y, weight),
                               signed_power(below.z, kept) * signed_power(own.z, weight)};
    }
    return vector_add(vector_scale(below, layer->adds ? 1 : 1 - weight), vector_scale(own, weight));
}

struct vector take_vector(const struct take *take, int bone, enum channel channel, double tick)
{
    struct vector value = take->nodes->all[bone].values[channel];
    for (const struct drive *drive = take->drives[bone][channel]; drive; drive = drive->next)
        value = blend(drive, channel, tick, value);
    return value;
}

/* The rotation so far is that of `angles`, after `whole`. */
static struct quaternion rotation_at(const struct take *take, int bone, double tick)
{
    const struct node *node = &take->nodes->all[bone];
    struct vector angles = node->values[CHANNEL_ROTATION];
    struct quaternion whole = QUATERNION_IDENTITY;
    const struct drive *drive = take->drives[bone][CHANNEL_ROTATION];
    for (; drive; drive = drive->next) {
        const struct layer *layer = drive->layer;
        double weight = weight_at(layer, tick);
        if (layer->is_base || layer->turns_by_angles) {
            angles = blend(drive, CHANNEL_ROTATION, tick, angles);
            if (!layer->adds)
                whole = quaternion_slerp(whole, QUATERNION_IDENTITY, weight);
            continue;
        }
        struct quaternion own = turn_of_euler(drive_at(drive, tick), node->order);
        if (layer->adds)
            own = quaternion_multiply(whole, own);
        else
            own = quaternion_multiply(quaternion_inverse(turn_of_euler(angles, node->order)), own);
        whole = quaternion_slerp(whole, own, weight);
    }
    return quaternion_multiply(turn_of_euler(angles, node->order), whole);
}

struct moment {
    const struct take *take;
    double tick;
};

static struct vector scale_at(const void *context, int bone)
{
    const struct moment *moment = context;
    return take_vector(moment->take, bone, CHANNEL_SCALE, moment->tick);
}

struct transform take_transform(const struct take *take, int bone, double tick)
{
    struct transform own = {take_vector(take, bone, CHANNEL_TRANSLATION, tick),
                            rotation_at(take, bone, tick),
                            take_vector(take, bone, CHANNEL_SCALE, tick)};
    struct moment moment = {take, tick};
    return nodes_transform(take->nodes, bone, &own, &(struct scales){scale_at, &moment});
}
