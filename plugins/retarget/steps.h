/* The steps of the retarget plugin; retarget.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value retarget_stance(rm_call *call, const rm_value *arguments);
rm_value retarget_transfer(rm_call *call, const rm_value *arguments);
rm_value retarget_sketch(rm_call *call, const rm_value *arguments);
rm_value retarget_compare(rm_call *call, const rm_value *arguments);
