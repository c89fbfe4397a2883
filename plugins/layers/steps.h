/* The steps of the layers plugin; layers.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value layers_flatten(rm_call *call, const rm_value *arguments);
rm_value layers_islands(rm_call *call, const rm_value *arguments);
