/* Inline SPIR-V; see docs/inline-spirv.md. */
#pragma once

#include "model/inline_spirv.h"
#include "spirv/emit/emitter.h"

/* The validator passes a mode or a capability that it does not know. Khronos has given out none
 * above this. */
enum { LAST_ENUMERANT = 0xFFFF };

/* In inline.c. */
instruction_emitter emit_inline;
void decorate_inline(struct emitter *, Id, InlineDecorations);
void decorate_element(struct emitter *, const struct element *, Id variable, SpvStorageClass);

/* In inline_module.c. The first comes before any function. The second gives the module's words,
 * which the validator has seen if any of them are inline. */
void begin_inline_spirv(struct emitter *);
Code finish_with_inline_spirv(struct emitter *);

/* In inline_needs.c. These add the capabilities that DXC adds unasked. */
void require_for_instruction(struct spv_module *, const struct inline_instruction *);
void require_for_mode(struct spv_module *, SpvExecutionMode);
void require_for_built_in(struct emitter *, SpvBuiltIn, SpvStorageClass);
