/* The objects of an FBX file, their properties, and how they are connected. The call owns them. */
#pragma once

#include "lib/motion/space.h"
#include "records.h"

struct link {
    struct object *source;
    rm_bytes property; /* of the object that has the link; empty for the object as a whole */
    struct link *next;
};

struct object {
    int64_t id;
    const struct record *record;
    struct link *links, *last_link; /* from what is connected to it, in the file's order */
    struct object *target;          /* the last that has it connected to a property... */
    rm_bytes target_property;       /* ...and which */
    int bone;                       /* of a node in the scene; else 0 */
};

struct objects {
    rm_call *call;
    const struct record *settings;
    size_t count;
    struct object *all; /* in the file's order */
    struct object scene;
};

struct objects *objects_read(rm_call *call, rm_bytes file);

bool object_is(const struct object *object, const char *kind);

/* Without its kind: "Hips" of "Model::Hips". */
const char *object_name(rm_call *call, const struct object *object);

/* These give `usual` if the record does not have the property. */
double property_number(rm_call *call, const struct record *record, const char *name, double usual);
struct vector property_vector(rm_call *call, const struct record *record, const char *name,
                              double usual);
