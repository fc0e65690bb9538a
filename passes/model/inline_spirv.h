/* Instructions, types, variables and decorations that the IR spells out in SPIR-V's own numbers.
 * docs/inline-spirv.md has their forms. */
#pragma once

#include "support/build.h"

#define INLINE_TYPE "spirv.Type"
#define LITERAL_TYPE "spirv.Literal"
#define CONSTANT_TYPE "spirv.IntegralConstant"
#define MEMBER_DECORATION_TYPE "spirv.MemberDecoration"

#define REQUIRES_METADATA "shader.requires" /* Lists capabilities and extensions. */

/* On the name of a resource. As named metadata, a node for each element that refers to it. */
#define DECORATIONS_METADATA "shader.decorations"

enum { MAX_INLINE_TYPE_PARTS = 4096 }; /* Its operands, at all depths. */

bool is_inline_type(Type);
bool is_inline_call(Value); /* Of an instruction or a variable. */
bool is_inline_variable(Value);

/* Whether it is a number, an image, a sampler, or an inline type whose operands are well formed. */
bool is_spirv_type(Type);

uint32_t inline_opcode_of(Type); /* 0 unless it is an inline type. */

/* Of an inline OpTypePointer; else null. */
Type inline_pointee(Type);
uint32_t inline_storage_class(Type pointer);

struct inline_operand {
    enum inline_operand_kind {
        INLINE_WORD,
        INLINE_TEXT,
        INLINE_TYPE_ID,
        INLINE_VALUE,
        INLINE_QUERY,
        INLINE_REFERENCE,
    } kind;
    uint32_t word; /* Of the last three kinds, its position in the call. */
    const char *text;
    Type type; /* Of a reference, what it points to. */
    bool is_signed;
};

struct inline_instruction {
    uint32_t opcode;
    const char *set; /* "" for the core. */
    bool is_signed;
    VEC(struct inline_operand) operands;
};

/* False unless it is a call of an instruction whose metadata fits its operands. */
bool read_inline_instruction(struct arena *, Value call, struct inline_instruction *out);
Value inline_instruction_node(struct pass *, const struct inline_instruction *);

struct inline_decoration {
    Values operands; /* Constants, and strings of metadata. The first is the decoration. */
    bool has_ids, has_text;
};
typedef VEC(struct inline_decoration) InlineDecorations;

/* From the operand `first` of a node on. False if one is malformed. */
bool read_inline_decorations(struct arena *, Value node, size_t first, InlineDecorations *out);
