#pragma once

#include "spirv/binary/stand_ins.h"
#include "support/build.h"

/* Replaces all that the back end would get wrong by calls to stand-ins. Needs legal IR. */
StandIns outline_operations(struct pass *);

/* The rest is what the parts of that share. */
struct outliner;
Value call_stand_in(struct pass *, struct outliner *, struct stand_in, Type result,
                    Values arguments);

/* The same for one whose result, or else whose third argument, is a texel. */
Value call_with_texels(struct pass *, struct outliner *, struct stand_in, Type result,
                       Values arguments);

/* Gives the stand-in a handle's descriptor, and the arguments its index. */
void take_handle(struct pass *, struct outliner *, Value handle, struct stand_in *,
                 Values *arguments);

Value outline_texture_call(struct pass *, struct outliner *, Value call);
Value outline_stage_access(struct pass *, struct outliner *, const struct signature *, Value call);
