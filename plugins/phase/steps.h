/* The steps of the phase plugin; phase.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value phase_orient(rm_call *call, const rm_value *arguments);
rm_value phase_measure(rm_call *call, const rm_value *arguments);
rm_value phase_joints(rm_call *call, const rm_value *arguments);
rm_value phase_swings(rm_call *call, const rm_value *arguments);
rm_value phase_compare(rm_call *call, const rm_value *arguments);
rm_value phase_measure_bones(rm_call *call, const rm_value *arguments);
rm_value phase_measure_frames(rm_call *call, const rm_value *arguments);
