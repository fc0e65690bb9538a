/* Short ways to walk and question IR. */
#pragma once

#include "bridge/ir.h"
#include "support/map.h"
#include "support/vec.h"

#include <llvm-c/Target.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;
typedef LLVMModuleRef Module;
typedef VEC(Value) Values;
typedef VEC(Type) Types;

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
Values globals_in_space(struct arena *, Module, unsigned address_space);
Values users_of(struct arena *, Value);

typedef VEC(struct block_facts) BlockFacts;
BlockFacts describe_blocks(struct arena *, Value function); /* In reverse post-order. */

/* From each block to its item of `blocks`. */
struct map facts_by_block(struct arena *, BlockFacts blocks);
bool is_in_loop(const struct map *facts_of, Block, Block header);
bool is_reducible(struct arena *, Value function);

const char *name_of(Value);
Value operand(Value, unsigned index);
unsigned operand_count(Value); /* A call's count leaves out its callee and bundles. */
LLVMOpcode opcode_of(Value);   /* Of an instruction or constant expression; else 0. */
bool is_constant_int(Value);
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
Values operands_of(struct arena *, Value);

/* The type that a `byval` or `sret` argument points to; else null. */
Type passed_type(Value call, unsigned position);

/* The pointer that a load, store or atomic goes through; else null. */
Value accessed_pointer(Value);
Type accessed_type(Value);

/* A string attribute of a function, or null. */
const char *function_attribute(Value function, const char *name);
/* Reads an attribute such as "8,8,1". False unless it is three numbers. */
bool read_triple_attribute(Value function, const char *name, unsigned out[3]);
bool is_entry_point(Value function);
bool has_attribute(Value function, const char *name);
void add_attribute(Value function, const char *name, uint64_t value);
void remove_attribute(Value function, const char *name);

Values named_metadata(struct arena *, Module, const char *name);
Values metadata_operands(struct arena *, Value node);
const char *metadata_text(struct arena *, Value string); /* "" if it is no string. */
uint64_t metadata_number(Values operands, size_t index); /* 0 if there is none. */
unsigned metadata_kind(Value, const char *name);

bool is_kind(Type, LLVMTypeKind);
bool is_vector(Type);
bool is_array(Type);
bool is_pointer(Type);
bool is_void(Type);
bool is_aggregate(Type);
bool is_float(Type); /* Of a scalar or of a vector's lanes. */
bool is_target_type(Type, const char *name);
unsigned integer_width(Type); /* Of a scalar or of a vector's lanes; 0 if not integers. */
unsigned scalar_bits(Type);   /* The same for integers and floats. */
unsigned lane_count(Type);    /* 1 for a scalar. */

/* For tables: b, c, w, i, l are i1, i8, i16, i32, i64; h, f, d are the floats; ? is the rest. */
char type_letter(Type scalar);

Type scalar_of(Type);
Type sequence_of(Type scalar, unsigned lanes); /* The scalar itself for one lane. */
Type with_lanes_of(Type shape, Type scalar);
Type integer_type(Type any, unsigned bits); /* `any` only supplies the context. */
uint64_t member_count(Type aggregate);
Type member_type(Type aggregate, uint64_t index);
uint64_t member_offset(Module, Type aggregate, uint64_t index);
uint64_t size_of(Module, Type);       /* With the padding up to the next array element. */
uint64_t store_size_of(Module, Type); /* Without it. */
const char *type_text(struct arena *, Type);
