/* Queries and edits of IR that LLVM has and LLVM-C lacks. */
#pragma once

#include "bridge/padding.h"

#include <llvm-c/Core.h>
#include <llvm-c/ExternC.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

#if LLVM_VERSION_MAJOR < 22
static inline LLVMValueRef LLVMGetSwitchCaseValue(LLVMValueRef instruction, unsigned successor)
{
    return LLVMGetOperand(instruction, 2 * successor);
}
#endif

/* An intrinsic's name without its type suffixes. A function that is named like one, but that the
 * host does not know, has its suffix after a '$', and may have another after "llvm.". Any other
 * function gives its whole name. */
const char *ir_base_name(LLVMValueRef function);

/* Whether it is one of the host's intrinsics. Here and below, those include all of LLVM 22's. */
bool ir_is_intrinsic(LLVMValueRef function);

/* Declares an intrinsic, whatever type suffixes `name` has. Null if the host has no such one. */
LLVMValueRef ir_declare_intrinsic(LLVMModuleRef, const char *name, LLVMTypeRef function_type);

/* Calls an intrinsic, deducing its overloads. Null if the host has none of that name and type. */
LLVMValueRef ir_call_intrinsic(LLVMBuilderRef, const char *name, LLVMTypeRef result,
                               const LLVMValueRef *arguments, size_t count);

const char *ir_opcode_name(LLVMValueRef instruction);

/* An integer, or a vector with it in each lane. */
LLVMValueRef ir_constant_integer(LLVMTypeRef, uint64_t value, bool is_signed);

/* Always makes an instruction, where LLVM-C would fold into a constant expression. */
LLVMValueRef ir_build_gep(LLVMBuilderRef, LLVMTypeRef, LLVMValueRef base,
                          const LLVMValueRef *indices, size_t count);

/* A GEP's constant byte offset. Each variable index goes to `term` with its scale in bytes. */
int64_t ir_gep_offset(LLVMModuleRef, LLVMValueRef gep,
                      void (*term)(void *state, LLVMValueRef index, int64_t scale), void *state);

/* The largest power of two, up to 2^30, that is known to divide an integer. */
uint32_t ir_known_factor(LLVMModuleRef, LLVMValueRef);

/* The result of an instruction whose operands are constants, which may be poison; else null. */
LLVMValueRef ir_fold(LLVMValueRef instruction);

/* The same value, with 0 for each number in it that is undef or poison. */
LLVMValueRef ir_zero_undefined(LLVMValueRef);

/* The value of type `type` at a byte offset in a constant, or null if it cannot be folded. */
LLVMValueRef ir_read_constant(LLVMModuleRef, LLVMValueRef, LLVMTypeRef type, uint64_t offset);

/* Turns each constant expression or aggregate that is or uses one of `constants` into code. */
void ir_expand_constant_users(const LLVMValueRef *constants, size_t count);
void ir_remove_dead_constant_users(LLVMValueRef constant);

/* Moves `first` and all after it to a new block, which it returns. No branch joins the two. */
LLVMBasicBlockRef ir_split_block(LLVMValueRef first);

/* Leads the edges from `sources` to `block` through one new block, which it returns. */
LLVMBasicBlockRef ir_merge_edges(LLVMBasicBlockRef block, const LLVMBasicBlockRef *sources,
                                 size_t count);

/* Does nothing, and says so, if it has other predecessors or its address is taken. */
bool ir_merge_into_predecessor(LLVMBasicBlockRef);
void ir_erase_block_address(LLVMBasicBlockRef);

/* Null on success, else the reason. */
const char *ir_inline_call(LLVMValueRef call);

void ir_delete_bodies(LLVMModuleRef);
void ir_remove_unreachable_blocks(LLVMValueRef function);
void ir_remove_operand_bundles(LLVMValueRef call);

/* Makes a call that writes no memory also read state that no pointer reaches. An intrinsic's
 * attributes are fixed, so this takes an operand bundle. Returns what replaces the call. */
LLVMValueRef ir_read_hidden_state(LLVMValueRef call, const char *bundle);

/* Gives a call the operand bundles and fast-math flags of another. Returns what replaces it. */
LLVMValueRef ir_copy_call_context(LLVMValueRef call, LLVMValueRef from);
void ir_erase_named_metadata(LLVMModuleRef, const char *name);
void ir_erase_if_unused(LLVMValueRef); /* With whatever only it used. */
void ir_move_to_front(LLVMValueRef function);
void ir_take_name(LLVMValueRef to, LLVMValueRef from);

enum memory_use { USES_NO_MEMORY, READS_MEMORY, WRITES_MEMORY };
enum memory_use ir_memory_use(LLVMValueRef function);
void ir_set_memory_use(LLVMValueRef function, enum memory_use);

/* Removes each flag, attribute and metadata of an instruction or a function that makes a value
 * poison, or the behaviour undefined, where it does not hold. */
void ir_drop_promises(LLVMValueRef);

/* Removes a function's personality, prefix, prologue and garbage collector. */
void ir_drop_runtime_support(LLVMValueRef function);

/* Removes the attributes of a function or call, and the flags that let an instruction be poison. */
void ir_clear_attributes(LLVMValueRef);
void ir_copy_attributes(LLVMValueRef function, LLVMValueRef from); /* But for its parameters'. */
/* All the attributes of a call, which the context keeps. Setting them is far quicker than adding.
 */
const void *ir_call_attributes(LLVMValueRef call);
void ir_set_call_attributes(LLVMValueRef call, const void *attributes);
/* Unlike LLVM-C's, it can clear flags. */
void ir_set_fast_math(LLVMValueRef instruction, LLVMFastMathFlags);
void ir_clear_metadata(LLVMValueRef instruction); /* But for its source location. */

struct block_info {
    LLVMBasicBlockRef block;
    LLVMBasicBlockRef dominator;  /* Immediate; null for the entry. */
    LLVMBasicBlockRef loop;       /* The header of the innermost loop around the block. */
    LLVMBasicBlockRef outer_loop; /* The header of the loop around that one. */
};

/* Describes the reachable blocks in reverse post-order, and returns how many there are. */
size_t ir_describe_blocks(LLVMValueRef function, struct block_info *out);

LLVM_C_EXTERN_C_END
