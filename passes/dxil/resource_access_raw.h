/* Access to raw and structured buffers in the pieces that DXIL's operations can take. */
#pragma once

#include "common/base/address.h"
#include "dxil/program/shader_model.h"

/* A load or store at an address whose root is a `getpointer`. Returns what replaces it. */
Value access_raw_buffer(struct pass *, const struct shader_model *, Value access, struct address);

/* What replaces a `load.rawbuffer` or `store.rawbuffer` of a type that DXIL lacks; else null. */
Value split_raw_call(struct pass *, const struct shader_model *, Value call);

/* Whether the target can move scalars of `type` to or from the resource as they are. */
bool is_native_scalar(struct pass *, const struct shader_model *, Value handle, Type type);
