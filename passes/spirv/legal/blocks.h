/* The memory that Vulkan calls blocks: storage buffers, cbuffers and push constants. A block is
 * named by its owner, which is a binding call or the push constants' variable. It is reached by
 * member, or else through a flat view: an array of one scalar, or of vectors of two or four. */
#pragma once

#include "common/base/address.h"
#include "model/contents.h"

/* Takes an owner and indices, which count members, elements, a matrix's vectors as they lie in
 * memory, and lanes. Gives a pointer to a scalar or a vector. */
#define MEMBER_POINTER "resource.member"

bool is_member_pointer(Value);
bool is_buffer_handle(Type);
bool is_push_constant_block(Value);
Type handle_contents(Type buffer_handle);
uint64_t element_stride(struct pass *, Value buffer_handle);

/* The element of a buffer handle's array if it is a flat view; else null. */
Type view_element(Type handle);

/* The array of words that is the only member of the push constants, if they are so; else null. */
Type push_constant_view(Value block);

/* The global that has the owner's `!shader.contents`, if any has. */
Value contents_holder(Value owner);

/* As declared, or else as its type says; null if only a flat view can serve. */
const struct contents *block_contents(struct pass *, Value owner);

/* What a member pointer leads to, and the matrix that this lies in, if any. */
struct member_path {
    const struct contents *numbers; /* Null if the indices do not fit. */
    const struct contents *matrix;
    Type pointee;
};

struct member_path follow_member_path(const struct contents *block, Value pointer);

/* Makes an address from a `getpointer` count from the start of the buffer. False if there is no
 * such member. */
bool add_root_offset(struct pass *, struct address *, Type accessed);
