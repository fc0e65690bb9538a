/* Where the members of a buffer's contents lie. */
#pragma once

#include "support/ir.h"

enum { ROW_SIZE = 16, MAX_CBUFFER_SIZE = 65536 };

struct field {
    uint64_t offset;
    const struct layout *layout;
};

/* A struct has fields, an array has an element, and a scalar or vector has neither.
 * Padding is left out, and clang's idiom for a padded array is an array again. */
struct layout {
    Type type;
    uint64_t size; /* An array's ends with its last element. */
    VEC(struct field) fields;
    const struct layout *element;
    uint64_t count, stride;
};

enum layout_rule {
    /* The data layout; inside a `Layout` type, its offsets, with array elements on new rows. */
    AS_STATED,
    /* What GEPs compute: they index a `Layout` type as the struct that it wraps. */
    AS_INDEXED,
    /* What clang 22's GEPs compute: it numbers a struct's fields as if there were no padding,
     * but counts the fillers of the ordinary struct. */
    AS_CLANG_22_INDEXES,
};

/* Null if `layout_of` can take the type, else the reason. */
const char *layout_problem(Type);

const struct layout *layout_of(struct arena *, Module, Type, enum layout_rule);
bool same_layout(const struct layout *, const struct layout *);

bool is_padding(Type);
bool is_layout_type(Type);
bool is_padded_array(Type);

/* The index in a struct of its field number `field`, not counting padding. */
unsigned index_of_field(Type, unsigned field);

bool holds_scalar(Type, Type scalar);
unsigned widest_scalar_bits(Type);

/* The scalar type of the narrowest member, an integer if both kinds are that narrow; or null.
 * A byte counts only if there is nothing wider. */
Type narrowest_scalar(Type);
