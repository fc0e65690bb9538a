/* Short ways to question types. */
#pragma once

#include "support/vec.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

typedef LLVMTypeRef Type;
typedef LLVMModuleRef Module;
typedef VEC(Type) Types;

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
Type without_pointers(struct arena *, Module, Type); /* With integers that lie alike. */
const char *foreign_float_problem(Type); /* Null unless it is a float that no target has. */
const char *type_text(struct arena *, Type);
