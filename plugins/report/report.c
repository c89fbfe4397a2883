/* Records what the runtime poses and draws, for the report page to play back.
 *
 * Bones move at every sample, so all their matrices are kept. What hangs on them seldom changes,
 * so that is kept in the space of its bone, and only where it differs from the sample before.
 * Both are 32-bit floats in base64; pipelines/report/page/recording.js reads them. */
#include "lib/base/bytes.h"
#include "lib/raster/packs.h"

enum kind {
    KIND_SHADOW,
    KIND_PICTURE,
    KIND_MARK
};

/* One entry of a draw list. */
struct item {
    float place; /* in the list */
    float kind;
    float index; /* of the image, or the mark */
    float bone, blend, colour[4];
    rig_matrix matrix;
};

struct list {
    struct item *items;
    size_t count;
};

/* The runtime tells only where things end up, so it is asked twice, with stand-ins for the bones.
 * On `identities`, a thing ends up where it is on its bone; on `labels`, at x = its bone's index.
 */
struct recorder {
    rm_call *call;
    const rig_pack *pack;
    rig_matrix *bones, *identities, *labels;
    rig_quad *quads, *labelled;
    struct list now, before;
    struct bytes *out;
};

typedef int draw_function(const rig_pack *, const rig_pose_desc *, const rig_matrix *, rig_quad *);

static struct item *add_item(struct list *list, enum kind kind, int index, rig_matrix matrix)
{
    struct item *item = &list->items[list->count];
    *item = (struct item){(float)list->count++, (float)kind, (float)index, .matrix = matrix};
    return item;
}

static void list_quads(struct recorder *recorder, const rig_pose_desc *desc, enum kind kind)
{
    draw_function *draw = kind == KIND_SHADOW ? rig_draw_shadows : rig_draw;
    int count = draw(recorder->pack, desc, recorder->identities, recorder->quads);
    draw(recorder->pack, desc, recorder->labels, recorder->labelled);
    for (int i = 0; i < count; i++) {
        const rig_quad *quad = &recorder->quads[i];
        struct item *item = add_item(&recorder->now, kind, quad->image, quad->matrix);
        item->bone = recorder->labelled[i].matrix.x;
        item->blend = (float)quad->blend;
        memcpy(item->colour, quad->colour, sizeof item->colour);
    }
}

static void list_marks(struct recorder *recorder, const rig_pose_desc *desc)
{
    for (int i = 0; i < rig_count(recorder->pack, RIG_MARKS); i++) {
        rig_mark mark, labelled;
        if (rig_pose_mark(recorder->pack, desc, recorder->identities, i, &mark) &&
            rig_pose_mark(recorder->pack, desc, recorder->labels, i, &labelled))
            add_item(&recorder->now, KIND_MARK, i, mark.matrix)->bone = labelled.matrix.x;
    }
}

static bool has_changed(const struct recorder *recorder, size_t place)
{
    const void *now = &recorder->now.items[place], *before = &recorder->before.items[place];
    return place >= recorder->before.count || memcmp(now, before, sizeof(struct item)) != 0;
}

/* The list's length, the number of items that changed, and those items. */
static void write_changes(struct recorder *recorder)
{
    float head[] = {(float)recorder->now.count, 0};
    size_t start = recorder->out->size;
    bytes_extend(recorder->out, sizeof head);
    for (size_t place = 0; place < recorder->now.count; place++) {
        if (has_changed(recorder, place)) {
            bytes_append(recorder->out, &recorder->now.items[place], sizeof(struct item));
            head[1]++;
        }
    }
    memcpy(recorder->out->data + start, head, sizeof head);
}

/* Empties the recorder's bytes into a string. */
static rm_value take_base64(struct recorder *recorder)
{
    enum {
        GROUP_BYTES = 3,
        GROUP_DIGITS = 4,
        DIGIT_BITS = 6,
        DIGIT_MASK = 63
    };
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct bytes *out = recorder->out;
    char *text = rm_alloc(recorder->call, out->size / GROUP_BYTES + 2, GROUP_DIGITS), *end = text;
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < out->size; i++) {
        bits = bits << 8 | out->data[i];
        for (held += 8; held >= DIGIT_BITS; held -= DIGIT_BITS)
            *end++ = digits[bits >> (held - DIGIT_BITS) & DIGIT_MASK];
    }
    if (held > 0)
        *end = digits[bits << (DIGIT_BITS - held) & DIGIT_MASK];
    out->size = 0;
    return rm_string(text);
}

static float time_at(rm_call *call, rm_value times, size_t index)
{
    return (float)rm_expect(call, rm_item(times, index), RM_NUMBER, "a time").number;
}

static rm_value record_bones(struct recorder *recorder, rig_pose_desc desc, rm_value times)
{
    size_t size = (size_t)rig_count(recorder->pack, RIG_BONES) * sizeof(rig_matrix);
    for (size_t i = 0; i < rm_count(times); i++) {
        desc.seconds = time_at(recorder->call, times, i);
        rig_pose(recorder->pack, &desc, recorder->bones);
        bytes_append(recorder->out, recorder->bones, size);
    }
    return take_base64(recorder);
}

static rm_value record_lists(struct recorder *recorder, rig_pose_desc desc, rm_value times)
{
    recorder->now.count = 0;
    for (size_t i = 0; i < rm_count(times); i++) {
        struct list spare = {recorder->before.items, 0};
        recorder->before = recorder->now;
        recorder->now = spare;
        desc.seconds = time_at(recorder->call, times, i);
        list_quads(recorder, &desc, KIND_SHADOW);
        list_quads(recorder, &desc, KIND_PICTURE);
        list_marks(recorder, &desc);
        write_changes(recorder);
    }
    return take_base64(recorder);
}

static rm_value record_clip(struct recorder *recorder, rm_value wish)
{
    rm_call *call = recorder->call;
    rig_pose_desc desc = packs_describe_pose(call, recorder->pack, wish);
    rm_value times = rm_get(wish, "times"), clip = rm_new_table(call), skins = rm_new_table(call);
    rm_set(call, clip, "bones", record_bones(recorder, desc, times));
    for (int skin = 0; skin < rig_count(recorder->pack, RIG_SKINS); skin++) {
        desc.skin = rig_skin_at(recorder->pack, skin);
        rm_push(call, skins, record_lists(recorder, desc, times));
    }
    rm_set(call, clip, "skins", skins);
    return clip;
}

static struct recorder start_recorder(rm_call *call, const rig_pack *pack)
{
    size_t bones = (size_t)rig_count(pack, RIG_BONES), slots = (size_t)rig_count(pack, RIG_SLOTS);
    size_t items = slots + (size_t)rig_count(pack, RIG_MARKS);
    struct recorder recorder = {
        call,
        pack,
        .bones = rm_alloc(call, bones, sizeof(rig_matrix)),
        .identities = rm_alloc(call, bones, sizeof(rig_matrix)),
        .labels = rm_alloc(call, bones, sizeof(rig_matrix)),
        .quads = rm_alloc(call, slots, sizeof(rig_quad)),
        .labelled = rm_alloc(call, slots, sizeof(rig_quad)),
        .now = {rm_alloc(call, items, sizeof(struct item))},
        .before = {rm_alloc(call, items, sizeof(struct item))},
        .out = bytes_new(call),
    };
    for (size_t i = 0; i < bones; i++) {
        recorder.identities[i] = (rig_matrix){.a = 1, .d = 1};
        recorder.labels[i].x = (float)i;
    }
    return recorder;
}

static rm_value record(rm_call *call, const rm_value *arguments)
{
    struct recorder recorder = start_recorder(call, packs_open(call, arguments[0]));
    rm_value clips = rm_new_table(call);
    for (size_t i = 0; i < rm_count(arguments[1]); i++)
        rm_push(call, clips, record_clip(&recorder, rm_item(arguments[1], i)));
    return clips;
}

RM_PLUGIN("Serves the report page.",
          {"record", "Samples clips through the runtime, in every skin.",
           "for each clip { bones, skins }, in base64", record,
           RM_PARAMETERS(PACK_PARAMETER,
                         {"clips", RM_TABLE,
                          "A list of { clip, times }; no clip is the rest pose."})});
