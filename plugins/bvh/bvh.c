/* Reads Biovision hierarchy files: a tree of joints, then a row of numbers for each frame. */
#include <stdlib.h>
#include <strings.h>

#include "lib/base/names.h"
#include "lib/base/signature.h"
#include "lib/motion/motion.h"

#define BLANKS " \t\r\n\f\v"

enum {
    AXES = 3,
    CHANNEL_LIMIT = 9, /* of a joint */
    DEPTH_LIMIT = 1000,
    QUOTED_LENGTH = 24
};

struct column {
    enum channel channel;
    int axis;
};

struct joint {
    struct bone bone;
    int column_count;
    struct column columns[CHANNEL_LIMIT];
    float *values[CHANNEL_WEIGHTS]; /* for each channel that it has, a value a frame */
};

struct reader {
    rm_call *call;
    const char *text, *next;
    struct bytes *joints;
    size_t column_count;
};

static RM_NORETURN void fail_expecting(const struct reader *reader, const char *what)
{
    int line = 1;
    for (const char *at = reader->text; at < reader->next; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    if (!*reader->next)
        rm_fail(reader->call,
                "the file is cut short at line %d, before %s; "
                "copy or export it again",
                line, what);
    size_t length = strcspn(reader->next, BLANKS);
    rm_fail(reader->call, "line %d has \"%.*s\" where BVH has %s; mend it or export it again", line,
            (int)(length < QUOTED_LENGTH ? length : QUOTED_LENGTH), reader->next, what);
}

static void skip_blanks(struct reader *reader)
{
    reader->next += strspn(reader->next, BLANKS);
}

static bool take(struct reader *reader, const char *word)
{
    skip_blanks(reader);
    bool found = strncasecmp(reader->next, word, strlen(word)) == 0;
    reader->next += found ? strlen(word) : 0;
    return found;
}

static void expect(struct reader *reader, const char *word)
{
    if (!take(reader, word))
        fail_expecting(reader, rm_format(reader->call, "\"%s\"", word));
}

static double take_number(struct reader *reader)
{
    skip_blanks(reader);
    char *end;
    double number = strtod(reader->next, &end);
    if (end == reader->next || !strchr(BLANKS "}", *end) || !(fabs(number) <= MOTION_NUMBER_LIMIT))
        fail_expecting(reader, "a number");
    reader->next = end;
    return number;
}

static size_t take_count(struct reader *reader, size_t limit)
{
    skip_blanks(reader);
    struct reader before = *reader;
    double number = take_number(reader);
    if (number < 0 || number > (double)limit || number != floor(number))
        fail_expecting(&before, rm_format(reader->call, "a count up to %zu", limit));
    return (size_t)number;
}

/* A name may hold spaces, as 3ds Max's do. */
static const char *take_name(struct reader *reader)
{
    skip_blanks(reader);
    const char *name = reader->next;
    size_t length = strcspn(name, "\r\n{");
    reader->next += length;
    while (length > 0 && strchr(BLANKS, name[length - 1]))
        length--;
    return name_checked(reader->call, rm_copy_string(reader->call, name, length).string);
}

static struct column take_column(struct reader *reader)
{
    static const char *const names[CHANNEL_WEIGHTS][AXES] = {
        {"Xposition", "Yposition", "Zposition"},
        {"Xrotation", "Yrotation", "Zrotation"},
        {"Xscale", "Yscale", "Zscale"}};
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++) {
        for (int axis = 0; axis < AXES; axis++) {
            if (take(reader, names[channel][axis]))
                return (struct column){channel, axis};
        }
    }
    fail_expecting(reader, "a channel such as Zrotation");
}

static void read_joint(struct reader *reader, const char *name, int parent, int depth)
{
    struct joint joint = {{name, parent, TRANSFORM_IDENTITY}};
    int index = (int)(reader->joints->size / sizeof joint);
    if (depth > DEPTH_LIMIT || index >= MOTION_BONE_LIMIT)
        rm_fail(reader->call,
                "it is past the limit of %d joints, or of %d in one chain; "
                "export the character alone",
                MOTION_BONE_LIMIT, DEPTH_LIMIT);
    expect(reader, "{");
    expect(reader, "OFFSET");
    joint.bone.rest.translation.x = take_number(reader);
    joint.bone.rest.translation.y = take_number(reader);
    joint.bone.rest.translation.z = take_number(reader);
    joint.column_count = take(reader, "CHANNELS") ? (int)take_count(reader, CHANNEL_LIMIT) : 0;
    for (int i = 0; i < joint.column_count; i++)
        joint.columns[i] = take_column(reader);
    reader->column_count += (size_t)joint.column_count;
    bytes_append(reader->joints, &joint, sizeof joint);

    while (!take(reader, "}")) {
        bool is_end = take(reader, "End");
        if (!is_end && !take(reader, "JOINT"))
            fail_expecting(reader, "\"JOINT\", \"End Site\" or \"}\"");
        const char *child = take_name(reader);
        read_joint(reader, is_end ? rm_format(reader->call, "%s_End", name) : child, index,
                   depth + 1);
    }
}

static void read_frame(struct reader *reader, struct joint *joint, size_t frame)
{
    static const struct vector axes[AXES] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    struct vector offset = joint->bone.rest.translation;
    struct quaternion turn = QUATERNION_IDENTITY;
    double values[CHANNEL_WEIGHTS][4] = {{offset.x, offset.y, offset.z}, {0}, {1, 1, 1}};
    for (int i = 0; i < joint->column_count; i++) {
        struct column column = joint->columns[i];
        double number = take_number(reader);
        if (column.channel == CHANNEL_ROTATION)
            turn = quaternion_multiply(
                turn, quaternion_about(axes[column.axis], number / DEGREES_PER_RADIAN));
        else
            values[column.channel][column.axis] = number;
    }
    memcpy(values[CHANNEL_ROTATION], &turn, sizeof turn);
    for (enum channel channel = 0; channel < CHANNEL_WEIGHTS; channel++) {
        uint32_t width = channel_width(channel);
        for (uint32_t part = 0; joint->values[channel] && part < width; part++)
            joint->values[channel][frame * width + part] = (float)values[channel][part];
    }
}

static void make_room(rm_call *call, struct joint *joint, size_t frames)
{
    for (int i = 0; i < joint->column_count; i++) {
        enum channel channel = joint->columns[i].channel;
        if (!joint->values[channel])
            joint->values[channel] = rm_alloc(call, frames, channel_width(channel) * sizeof(float));
    }
}

/* `track` has the bone and the times, which all of a joint's channels share. */
static void add_tracks(struct bytes *tracks, const struct joint *joint, struct track track)
{
    for (track.channel = 0; track.channel < CHANNEL_WEIGHTS; track.channel++) {
        track.width = channel_width(track.channel);
        track.values = joint->values[track.channel];
        if (track.values)
            track_append(tracks, &track);
    }
}

static void read_motion(struct reader *reader, struct joint *joints, size_t count, rm_value motion)
{
    rm_call *call = reader->call;
    expect(reader, "Frames");
    take(reader, ":");
    size_t frames = take_count(reader, MOTION_KEY_LIMIT);
    expect(reader, "Frame");
    expect(reader, "Time");
    take(reader, ":");
    double interval = take_number(reader);
    if (frames == 0 || reader->column_count == 0)
        return;
    if (interval <= 0 && frames > 1)
        rm_fail(call, "its Frame Time is %g; set it to the seconds between frames", interval);
    if (frames * reader->column_count > strlen(reader->next))
        rm_fail(call, "the file is cut short of its %zu frames; copy or export it again", frames);
    if ((double)(frames - 1) * interval > MOTION_SECONDS_LIMIT)
        rm_fail(call, "its %zu frames of %g s are past the limit of a day; export it again", frames,
                interval);

    float *times = rm_alloc(call, frames, sizeof *times);
    for (size_t i = 0; i < count; i++)
        make_room(call, &joints[i], frames);
    for (size_t frame = 0; frame < frames; frame++) {
        times[frame] = (float)((double)frame * interval);
        for (size_t i = 0; i < count; i++)
            read_frame(reader, &joints[i], frame);
    }
    struct bytes *tracks = bytes_new(call);
    for (uint32_t i = 0; i < count; i++)
        add_tracks(
            tracks, &joints[i],
            (struct track){
                .bone = i, .curve = CURVE_LINEAR, .count = (uint32_t)frames, .times = times});
    motion_add_clip(motion, NULL, tracks);
}

static rm_value read_bvh(rm_call *call, const rm_value *arguments)
{
    rm_bytes file = signature_skip_mark(rm_read(call, arguments[0]));
    signature_check_present(call, file, "BVH");
    const char *text = rm_copy_string(call, file.data, file.size).string;
    struct reader reader = {call, text, text, bytes_new(call)};
    if (strlen(text) < file.size)
        rm_fail(call, "it holds zero bytes, so it is not plain text; save it as UTF-8");
    expect(&reader, "HIERARCHY");
    expect(&reader, "ROOT");
    do
        read_joint(&reader, take_name(&reader), -1, 0);
    while (take(&reader, "ROOT"));
    expect(&reader, "MOTION");

    struct joint *joints = (struct joint *)reader.joints->data;
    size_t count = reader.joints->size / sizeof *joints;
    rm_value bones = rm_new_table(call);
    for (size_t i = 0; i < count; i++)
        rm_push(call, bones, bone_to_value(call, &joints[i].bone));
    rm_value motion = motion_new(call, bones);
    read_motion(&reader, joints, count, motion);
    return motion;
}

RM_PLUGIN("Reads BVH motion capture.",
          {"read", "Reads the bones and the one clip of a .bvh.", "a motion", read_bvh,
           RM_PARAMETERS({"source", RM_FILE | RM_BLOB, "The file."})});
