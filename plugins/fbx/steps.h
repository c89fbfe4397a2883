/* The steps of the fbx plugin; fbx.c declares their arguments. */
#pragma once

#include <rigmill_plugin.h>

rm_value fbx_read(rm_call *call, const rm_value *arguments);
rm_value fbx_meshes(rm_call *call, const rm_value *arguments);
