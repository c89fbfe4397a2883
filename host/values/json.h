/* Writes values as JSON, with keys in order and always as valid UTF-8. */
#pragma once

#include "base/text.h"
#include "values/value.h"

/* A table with any field is an object, in which boolean keys are left out; any other is an array.
 * Files are their paths. What JSON cannot hold, such as an image or an infinity, is null.
 * With an `indent` of 0 the text is one line. */
void json_write(struct text *out, rm_value value, int indent);
