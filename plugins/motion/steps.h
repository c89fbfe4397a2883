/* The steps of the motion plugin; motion.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value motion_shift(rm_call *call, const rm_value *arguments);
rm_value motion_warp(rm_call *call, const rm_value *arguments);
rm_value motion_conform(rm_call *call, const rm_value *arguments);
rm_value motion_retarget(rm_call *call, const rm_value *arguments);
