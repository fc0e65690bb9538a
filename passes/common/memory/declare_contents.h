/* Writes the `!shader.contents` of model/contents.h. */
#pragma once

#include "model/contents.h"
#include "model/layout.h"
#include "support/build.h"

/* Joins the names and signs in the words of a `members` fact to a layout. Null if the two do not
 * agree. With `is_element`, the layout is that of a structured buffer's element. */
const struct contents *contents_in_words(struct pass *, const struct layout *, Words,
                                         bool is_element);
