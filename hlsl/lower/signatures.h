/* What the lowering of an entry point's inputs and outputs shares. */
#pragma once

#include "hlsl/lower/lowering.h"
#include "model/source.h"

/* What a member inherits from the declarations around it. */
struct heritage {
    Token at;
    const char *path; /* It is the same for one member in all elements of an array. */
    const char *semantic;
    unsigned *index;   /* Of the next row. */
    int64_t *location; /* Likewise, if one is given. */
    unsigned modifiers;
    const struct annotation *blend_index, *built_in;
};

struct side {
    struct lowering *l;
    enum stage stage;
    enum signature_point point;
    bool is_output;
    Elements elements;
    VEC(struct declared_element) declared;
    struct map positions; /* Of those members, by path. */
    struct map repeats;   /* For a member of an array of structs, its next index. */
};

/* In elements.c. */
struct heritage inherit_label(struct side *d, struct heritage h, const struct label *label);
const char *modern_semantic(const struct side *d, const char *name);
int declare_element(struct side *d, struct heritage h, struct declared_element e, TypeRef row);
TypeRef row_type_for(struct side *d, enum semantic semantic, TypeRef declared);
int add_rows(struct side *d, size_t position, unsigned *index, unsigned rows);
void declare_side(struct side *d, const char *list);

/* In built_ins.c. */
Value adjusted_by_flags(struct side *d, enum semantic semantic, Value value);
bool read_thread_id(struct side *d, struct place place, enum semantic semantic, Token at);
void move_built_in(struct side *d, struct place place, const struct annotation *annotation);
