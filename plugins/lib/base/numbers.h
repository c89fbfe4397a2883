/* Numbers on their way to Lua. */
#pragma once

#include <rigmill_plugin.h>

/* The shortest decimal that is the same float, so that 0.1F reads as 0.1. */
rm_value numbers_from_float(float number);

rm_value numbers_list_of_floats(rm_call *call, const float *numbers, size_t count);
rm_value numbers_list_of_ints(rm_call *call, const int *numbers, size_t count);
