/* The flat shapes that buffers are given: an array of one scalar, or of vectors of two or four. */
#pragma once

#include "model/handle_type.h"

bool is_buffer_handle(Type);
Type contents_of(Type buffer_handle);

/* The element of a buffer handle's array if it is such a view; else null. */
Type view_element(Type handle);
