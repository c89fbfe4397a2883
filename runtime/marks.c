/* Named points and boxes on posed bones, and whether two of them meet. */
#include "directions.h"
#include "draw.h"

enum {
    CORNERS = 4
};

/* The bone that carries a mark now, or -1 if it is not there. */
static int32_t mark_holder(const rig_pack *pack, const rig_pose_desc *desc, const rig_mark_row *row)
{
    if (row->slot < 0)
        return row->bone;
    rig_slot_state state = rig_sample_slot(pack, desc, row->slot);
    if (row->look >= 0 && state.look != row->look)
        return -1;
    return row->bone == RIG_ROWS(pack, slot)[row->slot].bone ? state.holder : row->bone;
}

int rig_pose_mark(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                  int index, rig_mark *mark)
{
    if (index < 0 || index >= RIG_COUNT(pack, mark))
        return 0;
    const rig_mark_row *row = &RIG_ROWS(pack, mark)[index];
    int32_t holder = mark_holder(pack, desc, row);
    if (holder < 0 || !rig_has_position(&bones[holder]))
        return 0;
    directions turn = directions_of(lanes_all(row->rotation));
    lanes axes = lanes_pick(lanes_join(turn.cosine, 0, 0, turn.sine, 0, 0), 0, 2, 2, 0);
    lanes_matrix local = {lanes_multiply(axes, lanes_of(1, -1, 1, 1)), lanes_load_pair(&row->x)};
    lanes_matrix matrix = lanes_compose(lanes_load_matrix(&bones[holder]), local);
    mark->is_box = row->shape == RIG_SHAPE_BOX;
    lanes_store_matrix(&mark->matrix, matrix);
    rig_place_box(matrix, mark->is_box ? lanes_of(0, 0, row->width, row->height) : lanes_all(0),
                  mark->corners);
    return 1;
}

int rig_pose_namesake(const rig_pack *pack, const rig_pose_desc *desc, const rig_matrix *bones,
                      int index, rig_mark *mark)
{
    const rig_mark_row *rows = RIG_ROWS(pack, mark);
    for (int i = index; index >= 0 && i < RIG_COUNT(pack, mark); i++) {
        if (rows[i].name == rows[index].name && rig_pose_mark(pack, desc, bones, i, mark))
            return 1;
    }
    return 0;
}

/* Whether, along a direction, all of one mark lies before all of the other. */
static bool lies_before(const rig_mark *first, const rig_mark *second, float x, float y)
{
    for (size_t i = 0; i < CORNERS; i++) {
        for (size_t j = 0; j < CORNERS; j++) {
            const float *from = &first->corners[2 * i], *to = &second->corners[2 * j];
            if ((to[0] - from[0]) * x + (to[1] - from[1]) * y <= 0)
                return false;
        }
    }
    return true;
}

static bool are_parted(const rig_mark *first, const rig_mark *second, float x, float y)
{
    return lies_before(first, second, x, y) || lies_before(first, second, -x, -y);
}

/* Convex shapes that do not meet are parted by a line along a side of one of them. */
static bool has_parting_side(const rig_mark *mark, const rig_mark *other)
{
    const float *corner = mark->corners;
    return are_parted(mark, other, corner[3] - corner[1], corner[0] - corner[2]) ||
           are_parted(mark, other, corner[5] - corner[3], corner[2] - corner[4]);
}

/* A point has no sides, so the axes are tried too. */
int rig_marks_meet(const rig_mark *first, const rig_mark *second)
{
    return !are_parted(first, second, 1, 0) && !are_parted(first, second, 0, 1) &&
           !has_parting_side(first, second) && !has_parting_side(second, first);
}
