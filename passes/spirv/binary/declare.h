/* Adds to a module. Types, constants, capabilities and extensions are added only once. */
#pragma once

#include "spirv/binary/module.h"
#include "support/ir.h"

/* Lets the functions below find what the module declares already. */
void spv_index_globals(struct spv_module *);

void spv_require(struct spv_module *, SpvCapability); /* With the extension that it needs. */
void spv_require_extension(struct spv_module *, const char *);
void spv_decorate(struct spv_module *, const uint32_t *operands, size_t count);

Id spv_type(struct spv_module *, SpvOp, const uint32_t *operands, size_t count);

/* A type that nothing shares, as one with a layout must be. */
Id spv_own_type(struct spv_module *, SpvOp, const uint32_t *operands, size_t count);

Id spv_number_type(struct spv_module *, Type scalar_or_vector, bool is_signed);
Id spv_word_type(struct spv_module *);
Id spv_pointer_type(struct spv_module *, SpvStorageClass, Id pointee);
Id spv_constant(struct spv_module *, SpvOp, Id type, const uint32_t *operands, size_t count);
Id spv_word(struct spv_module *, uint32_t value);

/* A global, listed in each entry point's interface if it must be. */
Id spv_variable(struct spv_module *, SpvStorageClass, Id pointee, const char *name);

/* Appends an instruction that has a result to the last function. */
Id spv_emit(struct spv_module *, SpvOp, Id type, const uint32_t *operands, size_t count);
Id spv_as_type(struct spv_module *, Id value, Id from, Id to); /* Casts if the two differ. */
