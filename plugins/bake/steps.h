/* The steps of the bake plugin that bake.c declares but does not hold. */
#pragma once

#include <rigmill_plugin.h>

rm_value bake_apng(rm_call *call, const rm_value *arguments);
