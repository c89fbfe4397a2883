/* A run of poses from one pack, and the sheets that they are drawn on. The call owns everything. */
#pragma once

#include "lib/raster/raster.h"

/* Declarations of the two tables that a step takes to say which poses, and how to draw them. */
extern const rm_parameter film_poses[], film_canvas[];
#define POSES_PARAMETER                                                                            \
    {                                                                                              \
        "poses", RM_TABLE, "Which poses.", .fields = film_poses                                    \
    }
#define CANVAS_PARAMETER                                                                           \
    {                                                                                              \
        "canvas", RM_TABLE, "How to draw them.", .fields = film_canvas                             \
    }

struct film {
    rm_call *call;
    const rig_pack *pack;
    struct textures *textures;
    rig_pose_desc desc;
    const rig_figure *figure; /* or NULL */
    float *times;
    int frame_count;

    /* The pose of the frame last sought. */
    rig_matrix *bones;
    rig_triangles list;
};

struct film film_open(rm_call *call, rm_value pack, rm_value poses);
void film_seek(struct film *film, int frame);

struct view film_view(const struct film *film, rm_value canvas);

/* Frames lie on sheets in rows, from the top left. */
struct sheets {
    rm_value images;
    int width, height; /* of a frame */
    int columns, frames_each;
};

struct sheets film_sheets(const struct film *film, rm_value canvas);
struct canvas film_cell(const struct sheets *sheets, int frame);
