/* Device addresses and inline SPIR-V. */
#pragma once

#include "hlsl/lower/lowering.h"
#include "model/inline_spirv.h"

enum { DEVICE_SPACE = 1 };

/* In addresses.c. */
struct place place_at_address(struct lowering *, TypeRef, Value address, uint32_t alignment);
struct place with_inline_pointer(struct lowering *, struct place); /* One at a device address. */
bool is_at_address(const struct place *);
struct place apart_from(struct lowering *, struct place, const struct place *other);

/* In inline_types.c. */
bool is_spirv_number(TypeRef); /* A scalar or a vector in SPIR-V too, so the IR has its value. */
bool is_signed_number(TypeRef);
Type inline_pointer_type(struct lowering *, uint32_t storage_class, Type pointee);
unsigned literal_words(struct lowering *, Expr constant, uint32_t out[2]);

/* In inline_values.c. An instruction is spelled operand by operand, and then called. */
enum inline_effects { IS_PURE, ONLY_READS, MAY_DO_ANYTHING };

struct spelling {
    struct inline_instruction instruction;
    Values arguments;
};

void spell_word(struct lowering *, struct spelling *, uint32_t);
void spell_operand(struct lowering *, struct spelling *, struct inline_operand, Value);
void spell_value(struct lowering *, struct spelling *, TypeRef, Value composed);
Value call_spelled(struct lowering *, struct spelling *, Type result, enum inline_effects);
Value call_for_type(struct lowering *, struct spelling *, TypeRef result, enum inline_effects);

/* Between a place and one value of SPIR-V, even if that is a matrix, an array or a struct. */
Type composed_type(struct lowering *, TypeRef);
Value composed(struct lowering *, struct place);
struct place decomposed(struct lowering *, TypeRef, Value);

/* For places AT_POINTER. A `bool` is a word, as it is in any memory. */
struct place step_through(struct lowering *, struct place, TypeRef part, Value index);
Value load_through(struct lowering *, struct place);
void store_through(struct lowering *, struct place, Value);

/* In inline_calls.c. */
struct place lower_instruction(struct lowering *, Expr call);

/* In inline_declarations.c. */
void require(struct lowering *, Annotations); /* The capabilities and extensions among them. */
struct place lower_requirements(struct lowering *, Expr);
struct place spirv_variable_place(struct lowering *, const struct variable *, Token);
void add_decoration_words(struct lowering *, Words *of_element, Annotations);
void refuse_decorations(struct lowering *, const struct label *, const char *why); /* But Offset. */
void decorate_descriptor(struct lowering *, const struct descriptor *);

/* In lost_decorations.c. These refuse what would change a result. */
void lose_decorations(struct lowering *, Annotations, const char *bearer);
void lose_decorations_of(struct lowering *, const struct function *); /* And of its parameters. */
void refuse_volatile(struct lowering *, Annotations);

/* In places.c. The place of its one lane, if it has only one and that has an address. */
struct place addressed_lane(struct lowering *, struct place);
