/* The third stage: from syntax to a program in which every name is resolved, every expression has a
 * type, every conversion is spelled out, and every template is an instance. */
#pragma once

#include "hlsl/check/types.h"

/* An integer is extended to 64 bits by its sign, and a `bool` is 0 or 1. */
typedef union {
    uint64_t bits;
    double real;
} Number;

typedef const struct expr *Expr;
typedef VEC(Expr) Exprs;

enum expr_kind {
    E_CONSTANT,
    E_STRING,
    E_VARIABLE,
    E_MEMBER,
    E_LANES,     /* A swizzle, a splat or a truncation. */
    E_INDEX,     /* Into an array, a matrix or a vector. */
    E_ELEMENT,   /* Of a resource; a third operand is the level or the sample. */
    E_CONTENTS,  /* Of a ConstantBuffer or a vk::BufferPointer. */
    E_CONVERT,   /* To another scalar, with as many lanes. */
    E_LIST,      /* The leaves of the operands fill the members in order. */
    E_FLAT_CAST, /* The same by slots; one number fills them all. */
    E_UNARY,
    E_BINARY,
    E_SHORT_CIRCUIT,
    E_CHOICE, /* Evaluates one of two operands. */
    E_SELECT, /* Evaluates both. */
    E_SEQUENCE,
    E_ASSIGN,
    E_UPDATE, /* Such as `+=` and `++`. It computes in the type of its second operand. */
    E_CALL,   /* A method's object is the first operand. */
    E_CONSTRUCT,
    E_INTRINSIC,
    E_LOAN,    /* A copy of a global resource, for the `inout` parameter that is its variable. */
    E_REQUIRE, /* What its function needs of SPIR-V. It comes first in the body. */
    EXPR_KIND_COUNT,
};

struct intrinsic_parameter {
    TypeRef type;
    enum { BY_VALUE, AS_RESULT, AS_PLACE } passing;
};

struct expr {
    enum expr_kind kind : 8;
    uint8_t operator;
    bool is_place, is_read_only, has_effects, gives_old_value;
    bool has_stray_shift;  /* See shifts.c. */
    uint32_t size, height; /* As a tree, though calls share the default of a parameter. */
    TypeRef type;
    Token at;
    const Number *value; /* Its leaves, if they are known. */
    Exprs operands;
    union {
        uint8_t lanes[MAX_LANES];
        const char *text;
        struct variable *variable;
        const struct data_member *member;
        TypeRef written; /* The type, with its modifiers, of an explicit cast from a heap. */
        struct function *function;
        struct {
            const struct intrinsic *intrinsic;
            const struct intrinsic_parameter *parameters; /* For each operand, then the result. */
        };
    };
};

enum storage {
    IN_FUNCTION,
    IN_PARAMETER,
    IN_STATIC,
    IN_GROUPSHARED,
    IN_BLOCK_MEMBER, /* Of a cbuffer, a tbuffer or $Globals. */
    IN_RESOURCES,    /* Such a block itself, or whatever holds only resources. */
    IN_PUSH_CONSTANTS,
    IN_SPECIALIZATION,
    IN_BUILT_IN,
    IN_NOTHING, /* A string, or the state of an effect. */
};

struct register_place {
    Token at;
    char letter; /* 0 if only a space is named. */
    bool has_space;
    uint32_t number, space;
};

struct variable {
    struct label label;
    const char *full_name;
    enum storage storage;
    Expr initializer; /* Or a parameter's default. */
    const Number *value;
    bool is_read_only, is_local, is_block;
    const struct variable *declared_in;     /* A cbuffer or a tbuffer. */
    bool is_written;                        /* By an assignment, or as an argument. */
    bool is_payload;                        /* DispatchMesh is given it. */
    bool is_beside_labels, is_loop_counter; /* Declared in a `switch`; in a `for`. */
    VEC(const struct function *) methods;   /* That are called on it, and so may write to it. */
    VEC(const struct variable *) borrowers; /* The `inout` parameters that get its resources. */
    VEC(struct register_place) registers;
    enum { UNASKED, NEVER_WRITTEN, PERHAPS_WRITTEN } writing;
    const struct function *function; /* Of a local one. */
    struct variable *block;
    const struct data_member *member;
};
typedef VEC(struct variable *) Variables;

struct statement {
    enum statement_kind kind;
    Token at;
    Annotations annotations;
    Expr value, step;
    struct variable *variable;
    const struct statement *first, *body, *otherwise;
    VEC(const struct statement *) statements; /* Of a block; of a `switch`, its labels. */
};
typedef const struct statement *Statement;

enum hit_ending { IGNORES_HIT, ACCEPTS_HIT, HIT_ENDINGS };

struct function {
    struct label result; /* Its name and attributes too. */
    const char *full_name;
    Variables parameters;
    struct variable *self; /* `this` */
    Statement body;
    Exprs calls;
    Expr hit_endings[HIT_ENDINGS]; /* A call of each intrinsic that it or a callee has; or null. */
    bool is_constructor;
    const struct function *patch_function; /* Of a hull shader. */
    Annotations requirements; /* Of inline SPIR-V, by what its body declares and names. */
    TypeRef type_operand;     /* Of an inline instruction, before its others; or null. */

    /* The rest is the checker's. */
    Token first_at;
    Declaration definition;
    struct scope *scope;
    const struct circumstance *circumstance;
    const struct template *template;
    const struct template_argument *arguments;
    bool is_lazy, is_queued, is_checked, is_const, is_specialized;
    unsigned visit, height;
};
typedef struct function_list Functions;

struct program {
    struct type_table types;
    Variables globals; /* In order, with blocks, their members, and every static variable. */
    Functions entry_points, exports;
    Annotations requirements; /* Of inline SPIR-V, by the aliases that are named outside bodies. */
    VEC(TypeRef) payloads;    /* Those whose access qualifiers count. */
};

/* Its result is of use only if the session has no errors. */
struct program *check(struct session *, Declarations);

static inline bool marks_shader_record(Annotations annotations)
{
    return annotation_of(annotations, A_SHADER_RECORD) ||
           annotation_of(annotations, A_SHADER_RECORD_NV);
}

bool is_spirv_variable(const struct label *); /* Whether inline SPIR-V says where it lies. */
bool is_instruction(const struct function *); /* Of inline SPIR-V, or the definition of a type. */
bool may_be_written(const struct variable *);
bool reaches(struct arena *, const struct function *from, const struct function *wanted);
Number convert_number(Number, enum scalar from, enum scalar to);
enum scalar combine_scalars(enum scalar, enum scalar);
enum scalar plain_scalar(enum scalar); /* `int16_t` for a promoted `min16int`, and so on. */
