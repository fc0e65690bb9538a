/* Short ways to walk and question IR. */
#pragma once

#include "bridge/ir.h"
#include "support/map.h"
#include "support/types.h"

typedef LLVMValueRef Value;
typedef LLVMBasicBlockRef Block;
typedef VEC(Value) Values;

/* In all of these loops the body may erase the current item, but not the next one. */
#define EACH_LINKED(type, item, first, next)                                                       \
    for (type item = (first), item##_next = NULL; item && (item##_next = next(item), true);        \
         item = item##_next)
#define EACH_FUNCTION(f, m) EACH_LINKED(Value, f, LLVMGetFirstFunction(m), LLVMGetNextFunction)
#define EACH_GLOBAL(g, m) EACH_LINKED(Value, g, LLVMGetFirstGlobal(m), LLVMGetNextGlobal)
#define EACH_BLOCK(b, f) EACH_LINKED(Block, b, LLVMGetFirstBasicBlock(f), LLVMGetNextBasicBlock)
#define EACH_IN_BLOCK(i, b)                                                                        \
    EACH_LINKED(Value, i, LLVMGetFirstInstruction(b), LLVMGetNextInstruction)
#define EACH_IN_FUNCTION(i, f) EACH_LINKED(Value, i, first_in_function(f), next_in_function)
#define EACH_INSTRUCTION(i, m) EACH_LINKED(Value, i, first_in_module(m), next_in_module)
#define EACH_USE(u, v) EACH_LINKED(LLVMUseRef, u, LLVMGetFirstUse(v), LLVMGetNextUse)

Value first_in_function(Value function);
Value next_in_function(Value instruction);
Value first_in_module(Module);
Value next_in_module(Value instruction);
Value first_after_phis(Block);
Value function_of(Value instruction);
Type return_type_of(Value function);
Values globals_in_space(struct arena *, Module, unsigned address_space);
Values users_of(struct arena *, Value);
Value condition_of(Value terminator); /* Of a conditional branch or a switch; else null. */

typedef VEC(struct block_info) BlockInfos;
BlockInfos describe_blocks(struct arena *, Value function); /* In reverse post-order. */

/* From each block to its item of `blocks`. */
struct map info_by_block(struct arena *, BlockInfos blocks);
bool is_in_loop(const struct map *info_of, Block, Block header);
Block outer_loop(const struct map *info_of, Block header);
bool dominates(const struct map *info_of, Block above, Block);
bool is_reducible(struct arena *, Value function);

const char *name_of(Value);
Value operand(Value, unsigned index);
unsigned operand_count(Value); /* A call's count leaves out its callee and bundles. */
LLVMOpcode opcode_of(Value);   /* Of an instruction or constant expression; else 0. */
bool is_constant_int(Value);
bool is_compound_constant(Value); /* An expression, or an aggregate that may hold one. */
uint32_t constant_u32(Value);
uint64_t constant_bits(Value); /* Of an integer or a float. */

/* The base name of the function that `value` calls directly; else "". */
const char *callee_name(Value);
bool is_call_to(Value, const char *base_name);

/* Whether it calls an intrinsic that the host knows, and so has that intrinsic's operands. */
bool is_known_call(Value);

/* What follows "llvm.dx." or "llvm.spv." in the callee's base name; else "". */
const char *shader_intrinsic(Value);
bool is_shader_call(Value, const char *name);

/* The shader intrinsic's short name if it is one, else the callee's base name. */
const char *operation_name(Value);

/* The calls of declarations whose `operation_name` has the prefix. It walks no function. */
Values calls_to(struct arena *, Module, const char *prefix);
void add_calls_of(struct arena *, Value function, Values *calls);
Values operands_of(struct arena *, Value);

/* The type that a `byval` or `sret` argument points to; else null. */
Type passed_type(Value call, unsigned position);

/* The pointer that a load, store or atomic goes through; else null. */
Value accessed_pointer(Value);
bool copies_memory(Value); /* From its operand 1 to its operand 0. */
Type accessed_type(Value);

/* A string attribute of a function, or null. */
const char *function_attribute(Value function, const char *name);
/* Reads an attribute such as "8,8,1". False unless it is three numbers. */
bool read_triple_attribute(Value function, const char *name, unsigned out[3]);

bool has_attribute(Value function, const char *name);
bool parameter_has(Value function, unsigned number, const char *attribute);
void add_attribute(Value function, const char *name, uint64_t value);
void remove_attribute(Value function, const char *name);
void remove_string_attribute(Value function, const char *name);

/* Whether the call or its callee has an attribute. */
bool call_has_attribute(Value call, const char *name);
uint32_t argument_alignment(Value call, unsigned position); /* Its `align`, up to 2^30; or 1. */
Value make_convergent(Value call);                          /* Only this call, which it returns. */

#define LOOP_METADATA "llvm.loop"

/* An instruction's metadata of one kind, or null. */
Value attached_metadata(Value instruction, const char *kind);
void attach_metadata(Value instruction, const char *kind, Value node);
Value global_metadata(Value global, const char *kind);
void set_global_metadata(Value global, const char *kind, Value node); /* Null sets nothing. */

Values named_metadata(struct arena *, Module, const char *name);
Values metadata_operands(struct arena *, Value node);
const char *metadata_text(struct arena *, Value string); /* "" if it is no string. */
uint64_t metadata_number(Values operands, size_t index); /* 0 if there is none. */
