#include "tiles.h"

#include <sys/param.h>

enum {
    SEVERAL = NOBODY - 1
};

static int joint_owner(int one, int other)
{
    if (one == other || other == NOBODY)
        return one;
    return one == NOBODY ? other : SEVERAL;
}

static int owner_around(struct tiles tiles, const int *owners, struct offset tile, int span)
{
    int owner = NOBODY;
    for (int y = MAX(tile.y - span, 0); y <= MIN(tile.y + span, tiles.rows - 1); y++)
        for (int x = MAX(tile.x - span, 0); x <= MIN(tile.x + span, tiles.columns - 1); x++)
            owner = joint_owner(owner, owners[y * tiles.columns + x]);
    return owner;
}

struct tiles tiles_near_borders(const struct cut *cut, int reach)
{
    struct tiles tiles = {cut->width / TILE_SIDE + 1, cut->height / TILE_SIDE + 1, NULL};
    size_t count = (size_t)tiles.columns * (size_t)tiles.rows;
    int *owners = rm_alloc(cut->call, count, sizeof *owners);
    for (size_t i = 0; i < count; i++)
        owners[i] = NOBODY;
    for (int y = 0; y < cut->height; y++) {
        int *row = owners + (size_t)(y / TILE_SIDE) * (size_t)tiles.columns;
        const int16_t *pixels = cut->owners + image_index(cut->drawing, 0, y);
        for (int x = 0; x < cut->width; x++)
            row[x / TILE_SIDE] = joint_owner(row[x / TILE_SIDE], pixels[x]);
    }

    int span = (reach + TILE_SIDE - 1) / TILE_SIDE;
    tiles.marks = rm_alloc(cut->call, count, sizeof *tiles.marks);
    for (int y = 0; y < tiles.rows; y++)
        for (int x = 0; x < tiles.columns; x++)
            tiles.marks[y * tiles.columns + x] =
                owner_around(tiles, owners, (struct offset){x, y}, span) == SEVERAL;
    return tiles;
}
