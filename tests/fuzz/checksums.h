/* A checksum stops nearly every mutation at the door, so each is made right again. */
#pragma once

#include <rigmill_plugin.h>

void checksums_mend(rm_blob *file);
