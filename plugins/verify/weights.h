/* Which bones pull a vertex of a mesh. The rows are the pack's. */
#pragma once

#include <pack.h>

struct weights {
    const rig_weight_row *first, *end;
};

static inline struct weights weights_of(const rig_pack *pack, int mesh, int vertex)
{
    rig_span span =
        RIG_ROWS(pack, vertex)[RIG_ROWS(pack, mesh)[mesh].vertices.first + vertex].weights;
    const rig_weight_row *first = RIG_ROWS(pack, weight) + span.first;
    return (struct weights){first, first + span.count};
}

/* Of equals the last, which is mostly the one further down a limb. `carrier` is the bone of the
 * mesh's slot. */
static inline int weights_heaviest(struct weights weights, int carrier)
{
    const rig_weight_row *heaviest = weights.first;
    for (const rig_weight_row *row = weights.first; row < weights.end; row++)
        heaviest = row->weight >= heaviest->weight ? row : heaviest;
    return heaviest->bone < 0 ? carrier : heaviest->bone;
}
