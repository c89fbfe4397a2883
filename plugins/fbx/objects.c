#include "objects.h"

#include <stdlib.h>

#include "lib/base/names.h"
#include "lib/base/signature.h"

enum {
    FIRST_VALUE = 4 /* of a property: after its name, two types and its flags */
};

/* An entry of a list in order of id. */
struct entry {
    int64_t id;
    struct object *object;
};

static int compare_ids(const void *one, const void *other)
{
    int64_t left = ((const struct entry *)one)->id, right = ((const struct entry *)other)->id;
    return (left > right) - (left < right);
}

static struct object *find(struct objects *objects, const struct entry *index, int64_t id)
{
    const struct entry *found =
        bsearch(&(struct entry){id}, index, objects->count, sizeof *index, compare_ids);
    return id == 0 ? &objects->scene : found ? found->object : NULL;
}

/* Exporters leave connections to objects that they did not write. */
static void connect(struct objects *objects, const struct entry *index, const struct record *record)
{
    rm_call *call = objects->call;
    struct object *source = find(objects, index, record_field(call, record, 1).whole);
    struct object *target = find(objects, index, record_field(call, record, 2).whole);
    rm_bytes kind = record_field(call, record, 0).text;
    if (!source || !source->record || !target || !(text_is(kind, "OO") || text_is(kind, "OP")))
        return;
    struct link *link = rm_alloc(call, 1, sizeof *link);
    *link = (struct link){source, record_field(call, record, 3).text};
    *(target->last_link ? &target->last_link->next : &target->links) = link;
    target->last_link = link;
    if (link->property.size > 0) {
        source->target = target;
        source->target_property = link->property;
    }
}

struct objects *objects_read(rm_call *call, rm_bytes file)
{
    const struct record *root = records_read(call, signature_skip_mark(file));
    const struct record *record = record_child(root, "Objects")->first_child;
    struct objects *objects = rm_alloc(call, 1, sizeof *objects);
    *objects = (struct objects){call, record_child(root, "GlobalSettings")};
    for (const struct record *each = record; each; each = each->next)
        objects->count++;
    objects->all = rm_alloc(call, objects->count + 1, sizeof *objects->all);
    struct entry *index = rm_alloc(call, objects->count + 1, sizeof *index);
    for (size_t i = 0; record; i++, record = record->next) {
        objects->all[i] = (struct object){record_field(call, record, 0).whole, record};
        index[i] = (struct entry){objects->all[i].id, &objects->all[i]};
    }
    qsort(index, objects->count, sizeof *index, compare_ids);
    for (record = record_child(root, "Connections")->first_child; record; record = record->next)
        connect(objects, index, record);
    return objects;
}

bool object_is(const struct object *object, const char *kind)
{
    return object && object->record && text_is(object->record->name, kind);
}

/* Text has the kind first. A binary file has it last, after a zero that ends the name. */
const char *object_name(rm_call *call, const struct object *object)
{
    rm_bytes text = record_field(call, object->record, 1).text;
    const char *name = text.size > 0 ? rm_copy_string(call, text.data, text.size).string : "";
    const char *colons = object->record->is_text ? strstr(name, "::") : NULL;
    return name_checked(call, colons ? colons + strlen("::") : name);
}

static const struct record *property_of(rm_call *call, const struct record *record,
                                        const char *name)
{
    const struct record *list = record_child(record, "Properties70");
    const struct record *property = list ? list->first_child : NULL;
    while (property && !text_is(record_field(call, property, 0).text, name))
        property = property->next;
    return property;
}

static double number_in(rm_call *call, const struct record *property, int place, const char *name)
{
    struct field field = record_field(call, property, FIRST_VALUE + place);
    if (!field.is_number || !isfinite(field.number))
        rm_fail(call, DAMAGED("a \"%s\" is no number"), name);
    return field.number;
}

double property_number(rm_call *call, const struct record *record, const char *name, double usual)
{
    const struct record *property = property_of(call, record, name);
    return property ? number_in(call, property, 0, name) : usual;
}

struct vector property_vector(rm_call *call, const struct record *record, const char *name,
                              double usual)
{
    const struct record *property = property_of(call, record, name);
    if (!property)
        return (struct vector){usual, usual, usual};
    return (struct vector){number_in(call, property, 0, name), number_in(call, property, 1, name),
                           number_in(call, property, 2, name)};
}
