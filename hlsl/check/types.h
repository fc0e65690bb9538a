/* Types. Each exists once, so they are compared as pointers. */
#pragma once

#include "hlsl/builtins/builtins.h"
#include "hlsl/parse/syntax.h"

enum { MAX_LANES = 16, MAX_TYPE_DEPTH = 200, MAX_LEAVES = 1 << 28 };

/* The modifiers that belong to a type, and so pass through a `typedef`. */
enum { TYPE_MODIFIERS = IS_CONST | ORIENTATIONS | IS_UNORM | IS_SNORM | IS_COHERENT };

enum type_kind {
    TYPE_ERROR, /* Of whatever has been complained about. It fits everything. */
    TYPE_VOID,
    TYPE_STRING,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ENUM, /* Or a vk::BufferPointer, which is as a scoped one of 64 bits. */
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OBJECT,
};

typedef const struct type *TypeRef;

/* A declaration's type may have modifiers. An expression's is plain. */
struct type {
    enum type_kind kind;
    unsigned modifiers; /* An array has those of its element. */
    TypeRef plain;
    enum scalar scalar;
    unsigned rows, columns; /* A vector has one row. Lanes go along the rows. */
    TypeRef element;
    uint32_t length; /* Of an array, or 0 if that is open; an object's count. */
    struct record *record;
    const struct object_row *object;
    struct spirv_type *spirv; /* Of an object that is a type of inline SPIR-V. */

    /* These are right in a plain type that is complete. A leaf is a scalar or an object. */
    uint64_t leaves;
    unsigned depth;
    bool holds_objects, holds_numbers, holds_bit_fields, holds_queries;

    struct map arrays, variants, objects;
};

enum attribute_kind {
#define ATTRIBUTE(id, ...) A_##id,
#include "hlsl/check/attributes.def"
#undef ATTRIBUTE
};

struct annotation {
    enum attribute_kind kind;
    Token at;
    unsigned count;
    int64_t numbers[3];
    double real;
    const char *text;
    VEC(const struct expr *) values;
};
typedef VEC(struct annotation) Annotations;

bool is_decoration(const struct annotation *); /* Of inline SPIR-V. */
const struct annotation *decoration_of(Annotations, int64_t decoration);
const struct annotation *annotation_of(Annotations, enum attribute_kind); /* The last, or null. */

/* A type, or a constant that is given by its ID or as a literal. */
struct spirv_operand {
    TypeRef type;
    const struct expr *constant;
    bool is_literal;
};

struct spirv_type {
    const char *name;
    uint32_t opcode;          /* 0 until a vk::ext_type is defined. */
    uint32_t size, alignment; /* 0 for an opaque one. */
    VEC(struct spirv_operand) operands;
    Annotations requirements; /* Those of its aliases. */
};

/* What a variable, a member or a function's result is declared with. */
struct label {
    Name name;
    Token at, semantic;
    TypeRef type;
    unsigned modifiers;
    Annotations annotations;
    int64_t offset; /* From `packoffset`, `register(c1)` or `vk::offset`; else -1. */
};

/* A base is a member too. Bit-fields that share a word have one slot, and other members their own.
 */
struct data_member {
    struct label label;
    bool is_base;
    bool adds_no_size; /* To `sizeof`, which packs bit-fields as DXIL does on either target. */
    unsigned slot, first_bit, bits;
    uint64_t first_leaf;
    struct payload_access access;
    Node initializer;          /* Each constructor checks it. */
    struct variable *variable; /* Of a cbuffer's member. */
};

struct function_list {
    struct function **at;
    size_t count, capacity;
};

struct record {
    const char *name; /* With its namespaces and a template's arguments. */
    Name own_name;
    Token at;
    Annotations annotations;
    VEC(struct data_member *) members;
    VEC(const struct data_member *) slots; /* The first member in each. */
    bool is_complete, is_open, is_scoped, is_interface, is_declared_ahead, has_implicit_constructor;
    bool widens_unsigned; /* An enum with no stated type and no negative enumerator. */
    bool is_class;
    unsigned enumerators, visit;
    unsigned free_bits;           /* In the last slot. */
    unsigned free_bits_in_size;   /* In the last word that `sizeof` counts. */
    TypeRef pointee;              /* Of a vk::BufferPointer. */
    uint32_t alignment;           /* That it promises; or 0. */
    struct spirv_operand operand; /* That a vk::integral_constant or a vk::Literal stands for. */
    struct scope *scope;
    struct instance *instance;
    struct template *stands_for;
    struct function_list constructors, conversions;
};

struct type_table {
    struct arena *arena;
    TypeRef error, nothing, string;
    TypeRef numerics[SCALAR_COUNT][5][5];
};

void make_basic_types(struct type_table *, struct arena *);
TypeRef scalar_type(struct type_table *, enum scalar);
TypeRef vector_type(struct type_table *, enum scalar, unsigned lanes);
TypeRef matrix_type_of(struct type_table *, enum scalar, unsigned rows, unsigned columns);
TypeRef lanes_type(struct type_table *, enum scalar, unsigned lanes); /* A scalar for one. */
TypeRef with_scalar(struct type_table *, TypeRef shape, enum scalar);
TypeRef array_type(struct type_table *, TypeRef element, uint32_t length);
TypeRef object_type(struct type_table *, const struct object_row *, TypeRef element,
                    uint32_t count);
TypeRef with_modifiers(struct type_table *, TypeRef, unsigned modifiers);
TypeRef without_modifiers(struct type_table *, TypeRef, unsigned modifiers);
struct type *new_record_type(struct type_table *, enum type_kind, const char *name, Token);

static inline bool is_numeric(TypeRef type)
{
    return type->kind >= TYPE_SCALAR && type->kind <= TYPE_MATRIX;
}

static inline bool has_lanes(TypeRef type)
{
    return is_numeric(type) || type->kind == TYPE_ENUM;
}

static inline TypeRef pointee_of(TypeRef type)
{
    return type->record ? type->record->pointee : NULL;
}

static inline bool is_patch(TypeRef type)
{
    return type->kind == TYPE_OBJECT && type->object->methods == M_PATCH;
}

static inline bool is_stream(TypeRef type)
{
    return type->kind == TYPE_OBJECT && type->object->methods == M_STREAM;
}

/* Only the pipeline can pass one. */
static inline bool is_stage_object(TypeRef type)
{
    return is_patch(type) || is_stream(type);
}

static inline bool is_composite(TypeRef type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static inline bool is_literal(TypeRef type)
{
    return is_numeric(type) && scalar_is(type->scalar, LITERAL);
}

static inline unsigned lanes_of(TypeRef type)
{
    return type->rows * type->columns;
}

TypeRef innermost_element(TypeRef);
TypeRef leaf_at(TypeRef,
                uint64_t index); /* The type that holds it: an object, or one with lanes. */

/* Which of its lanes a conversion takes from the source; false if the shapes do not convert. */
bool conversion_lanes(TypeRef from, TypeRef to, uint8_t out[MAX_LANES]);

/* As `sizeof` gives it. Each member is aligned to its widest scalar. */
uint64_t natural_size(TypeRef);

const char *spell_type(struct arena *, TypeRef);
