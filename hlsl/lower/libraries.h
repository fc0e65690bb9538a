/* What a DXIL library shares with others, in the forms that DXC gives it. */
#pragma once

#include "hlsl/lower/lowering.h"

static inline bool makes_dxil_library(const struct lowering *l)
{
    return l->s->stage == STAGE_LIBRARY && !l->s->is_for_vulkan;
}

/* In interfaces.c. A type must be the declared one, which has the orientation of its matrices. */
Type struct_with_name(struct lowering *, const char *name, Type *members, size_t count);
const char *struct_name_for(struct lowering *, TypeRef);
bool is_in_interface(const struct data_member *); /* An empty base is not. */
bool holds_lanes_that(TypeRef, bool (*test)(TypeRef));
bool has_minimum_lanes(TypeRef);
Type interface_type(struct lowering *, TypeRef); /* Behind a pointer. */
Type passed_type_of(struct lowering *, TypeRef); /* Of lanes, as a value. */
Value to_passed(struct lowering *, TypeRef, Value);
Value from_passed(struct lowering *, TypeRef, Value);

/* If it holds lanes of minimum precision, it can only be given to the next two. */
struct place interface_place(struct lowering *, TypeRef, Value pointer);
void copy_to_interface(struct lowering *, struct place outer, struct place own);
void copy_from_interface(struct lowering *, struct place own, struct place outer);

/* In linkage.c. */
void lower_linked_export(struct lowering *, const struct function *);
struct place call_import(struct lowering *, const struct function *, struct place *arguments,
                         Token);

/* In symbols.c, subobjects.c, root_signatures.c and variables.c. */
void state_symbols(struct lowering *);
void lower_subobjects(struct lowering *);
void annotate_payloads(struct lowering *);
Value root_signature_in(struct lowering *, Value entry, const char *text, bool is_local,
                        Token); /* Null after an error. */
void lower_constructor(struct lowering *);
