/* The steps of the pack plugin, which pack.c declares. */
#pragma once

#include <rigmill_plugin.h>

rm_value pack_encode(rm_call *call, const rm_value *arguments);
rm_value pack_decode(rm_call *call, const rm_value *arguments);
rm_value pack_pose(rm_call *call, const rm_value *arguments);
rm_value pack_poses(rm_call *call, const rm_value *arguments);
rm_value pack_marks(rm_call *call, const rm_value *arguments);
rm_value pack_schema(rm_call *call, const rm_value *arguments);
rm_value pack_follow_curve(rm_call *call, const rm_value *arguments);
rm_value pack_split_curve(rm_call *call, const rm_value *arguments);
rm_value pack_pin(rm_call *call, const rm_value *arguments);
rm_value pack_strip(rm_call *call, const rm_value *arguments);
