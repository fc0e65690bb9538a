/* Gives LLVM's values their registers, and its variables their memory. */
#pragma once

#include "program.h"

#include <llvm-c/Target.h>

typedef struct {
    const void *key;
    uint32_t number;
} Entry;

typedef struct {
    Program *program;
    LLVMTargetDataRef layout;
    Entry *entries; /* A hash table, from a value to its register and from a block to its place. */
    size_t capacity, entry_count;
} Decoder;

void remember(Decoder *decoder, const void *key, uint32_t number);
/* Null if the key was not remembered. */
const Entry *recall(const Decoder *decoder, const void *key);

_Noreturn void refuse_value(const char *what, LLVMValueRef value);
unsigned count_fields(LLVMTypeRef type);
/* The type of a value's first field. Pointers and handles have 64 bits. */
Scalar scalar_of(LLVMValueRef value);
uint32_t register_of(Decoder *decoder, LLVMValueRef value);
Operand *decode_operands(Decoder *decoder, LLVMValueRef user, unsigned first, unsigned count);
/* Sets the scale of each index of a getelementptr, and returns the rest of its offset. */
int64_t scale_indices(const Decoder *decoder, LLVMValueRef address, Operand *operands);
