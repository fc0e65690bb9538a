/* The second stage: from tokens to a tree of what was written. It has no types, so that a template
 * can be checked anew for each of its instances. */
#pragma once

#include "hlsl/base/session.h"

enum { MAX_NESTING = 256, MAX_TREE_HEIGHT = 2048 };

enum modifier {
    IS_CONST = 1 << 0,
    IS_ROW_MAJOR = 1 << 1,
    IS_COLUMN_MAJOR = 1 << 2,
    IS_UNORM = 1 << 3,
    IS_SNORM = 1 << 4,
    IS_COHERENT = 1 << 5,
    IS_STATIC = 1 << 6,
    IS_UNIFORM = 1 << 7,
    IS_EXTERN = 1 << 8,
    IS_GROUPSHARED = 1 << 9,
    IS_TYPEDEF = 1 << 10,
    IS_EXPORTED = 1 << 11,
    IS_CONSTEXPR = 1 << 12,
    IS_EXPLICIT = 1 << 13,
    IS_PRECISE = 1 << 14,
    IS_UNSIGNED = 1 << 15,
    IS_SIGNED = 1 << 16,
    IS_IN = 1 << 17,
    IS_OUT = 1 << 18,
    IS_LINEAR = 1 << 19,
    IS_CENTROID = 1 << 20,
    IS_PER_SAMPLE = 1 << 21,
    IS_AFFINE = 1 << 22,
    IS_FLAT = 1 << 23,
    IS_DECORATED = 1 << 24, /* By a word that changes nothing. */

    /* These two are fields: compare `modifiers & PRIMITIVE_MODIFIER` with a value. */
    PRIMITIVE_MODIFIER = 7 << 25,
    IS_POINT = 1 << 25,
    IS_LINE = 2 << 25,
    IS_TRIANGLE = 3 << 25,
    IS_LINE_ADJACENT = 4 << 25,
    IS_TRIANGLE_ADJACENT = 5 << 25,
    MESH_MODIFIER = 7 << 28,
    IS_INDICES = 1 << 28,
    IS_VERTICES = 2 << 28,
    IS_PRIMITIVES = 3 << 28,
    IS_PAYLOAD = 4 << 28,

    ORIENTATIONS = IS_ROW_MAJOR | IS_COLUMN_MAJOR,
    INTERPOLATIONS = IS_LINEAR | IS_CENTROID | IS_PER_SAMPLE | IS_AFFINE | IS_FLAT,
};

typedef const struct node *Node;
typedef VEC(Node) Nodes;
typedef const struct declaration *Declaration;
typedef VEC(Declaration) Declarations;

struct path_part {
    Token at;
    Name name; /* Such as "operator+" for an operator. */
    bool has_arguments;
    Nodes arguments;
};

/* A name with its qualifiers, as in `::a::b<int>::c`. */
struct path {
    bool is_rooted;
    VEC(struct path_part) parts;
};

/* It has at most one of a path, a definition and `decltype`'s operand. */
struct written_type {
    Token at;
    unsigned modifiers;
    bool is_auto, is_tagged; /* The second is for `struct S`. */
    struct path path;
    Declaration definition;
    Node operand;
    Nodes dimensions; /* Outermost first. An open one is null. */
};

struct node {
    enum node_kind {
        NODE_BROKEN,
        NODE_LITERAL,
        NODE_TRUTH,
        NODE_STRING,
        NODE_THIS,
        NODE_NAME,
        NODE_TYPE,
        NODE_PREFIX,
        NODE_POSTFIX,
        NODE_BINARY, /* The comma and the assignments too. */
        NODE_CHOICE,
        NODE_CAST,
        NODE_CALL, /* The callee comes first. */
        NODE_MEMBER,
        NODE_INDEX,
        NODE_LIST,
        NODE_SIZEOF,
    } kind;
    Token at;
    unsigned height;
    bool has_parentheses;
    Nodes operands;
    struct path path;
    const struct written_type *type;
};

struct attribute {
    Token at;
    const char *name; /* With its namespace, as in "vk::binding". */
    Nodes arguments;
};
typedef VEC(struct attribute) Attributes;

struct statement_syntax {
    enum statement_kind {
        DO_NOTHING,
        DO_BROKEN,
        DO_EXPRESSION,
        DO_DECLARE,
        DO_BLOCK,
        DO_IF,
        DO_SWITCH,
        DO_CASE, /* Without a value, the default. */
        DO_FOR,  /* A `while` too. */
        DO_WHILE,
        DO_BREAK,
        DO_CONTINUE,
        DO_RETURN,
        DO_DISCARD,
    } kind;
    Token at, end;
    Attributes attributes;
    Node value, step;
    Declarations declarations;
    const struct statement_syntax *first, *body, *otherwise;
    VEC(const struct statement_syntax *) statements;
};
typedef const struct statement_syntax *Syntax;

struct register_syntax {
    Token at;
    Name profile;
    char letter; /* 0 if only a space is named. */
    bool has_space;
    uint32_t number, space;
    Node subscript;
};

enum payload_user { BY_CALLER = 1, BY_CLOSEST_HIT = 2, BY_MISS = 4, BY_ANY_HIT = 8 };

/* `: read(...) : write(...)` on a member of a ray's payload. */
struct payload_access {
    Token at;                  /* Null if it has neither. */
    unsigned readers, writers; /* Sets of payload_user. */
};

struct member_initializer {
    struct path name;
    Nodes arguments;
};

struct declaration {
    enum declaration_kind {
        DECLARES_VARIABLE,
        DECLARES_FUNCTION,
        DECLARES_ALIAS,
        DECLARES_STRUCT,
        DECLARES_ENUM,
        DECLARES_NAMESPACE,
        DECLARES_BUFFER,
        DECLARES_TYPE_PARAMETER,
        USES_NAMESPACE,
        USES_NAME,
        ASSERTS,
    } kind;
    Token at;
    Attributes attributes;
    const struct written_type *type; /* Null for a constructor. Of an enum, what it is based on. */
    struct path name;                /* Empty if it has none. */
    Nodes dimensions;
    Node initializer, bits;
    bool is_constructed; /* The initializer is the list of a constructor's arguments. */

    Token semantic, packed_at;
    uint32_t packed_offset; /* In bytes. */
    VEC(struct register_syntax) registers;
    struct payload_access access;

    /* For each `template <...>` before it, the parameters. */
    VEC(Declarations) templates;
    bool is_instantiation; /* After a bare `template`, which counts as a head without parameters. */

    Declarations members; /* Or parameters, or enumerators. */
    VEC(const struct written_type *) bases;
    VEC(struct member_initializer) member_initializers;
    Syntax body;
    bool is_defined, is_scoped, is_interface, is_texture_buffer, is_conversion, is_const_method;
    bool is_class;
};

Declarations parse(struct session *, Tokens);

static inline const struct path_part *last_part(const struct path *path)
{
    return &path->parts.at[path->parts.count - 1];
}

static inline Name declared_name(Declaration d)
{
    return d->name.parts.count ? last_part(&d->name)->name : NULL;
}
