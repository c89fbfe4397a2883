/* The steps of the image plugin; image.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

/* files.c */
rm_value image_decode(rm_call *call, const rm_value *arguments);
rm_value image_size(rm_call *call, const rm_value *arguments);
rm_value image_encode(rm_call *call, const rm_value *arguments);

/* webp.c */
rm_value image_play_webp(rm_call *call, const rm_value *arguments);
rm_value image_encode_webp(rm_call *call, const rm_value *arguments);

/* regions.c */
rm_value image_keep_triangles(rm_call *call, const rm_value *arguments);
rm_value image_looks_premultiplied(rm_call *call, const rm_value *arguments);

/* edit.c */
rm_value image_new(rm_call *call, const rm_value *arguments);
rm_value image_crop(rm_call *call, const rm_value *arguments);
rm_value image_flip(rm_call *call, const rm_value *arguments);
rm_value image_rotate(rm_call *call, const rm_value *arguments);
rm_value image_unpremultiply(rm_call *call, const rm_value *arguments);
rm_value image_region(rm_call *call, const rm_value *arguments);
rm_value image_box(rm_call *call, const rm_value *arguments);
rm_value image_trim(rm_call *call, const rm_value *arguments);

/* scale.c */
rm_value image_scale(rm_call *call, const rm_value *arguments);
