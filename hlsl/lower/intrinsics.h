/* The functions that the rows of builtins/intrinsics.def name. */
#pragma once

#include "hlsl/lower/lowering.h"

enum { MAX_ARGUMENTS = 17 };

/* One call. A method's object is not among the arguments. */
struct site {
    struct lowering *l;
    struct pass *p;
    Expr call;
    const char *word;   /* From the row. */
    Type type;          /* Of the result. */
    enum scalar scalar; /* Of the first argument. */
    TypeRef object;
    Value handle; /* With its counter. */
    size_t count;
    const struct intrinsic_parameter *parameters;
    Value a[MAX_ARGUMENTS];
    struct place
        places[MAX_ARGUMENTS]; /* Of those that are written to, and of structs and arrays. */
    struct place result;       /* If that is a struct or an array. */
};

typedef Value intrinsic_rule(struct site *);

#define METHOD(families, name, signature, scalars, rule, word) intrinsic_rule lower_##rule;
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#define FOLDED(name, signature, scalars, rule, word, fold) intrinsic_rule lower_##rule;
#define CARRIER(cargo, ...) FUNCTION(__VA_ARGS__)
#include "hlsl/builtins/intrinsics.def"
#undef METHOD
#undef FUNCTION
#undef CARRIER
#undef FOLDED

struct place lower_intrinsic(struct lowering *, Expr);

/* For what only DXIL has. Says whether it refused. */
bool refuse_on_vulkan(struct site *);

/* Writes an `out` argument, if the call has it. */
void give(struct site *, size_t position, Value);

/* An operation whose result has the type of its first operand. */
#define APPLY(s, name, ...) apply_alike(s, name, LIST(__VA_ARGS__))
Value apply_alike(struct site *, const char *name, const Value *, size_t count);

const char *nth_word(struct site *, unsigned n);
Value number_like(Value model, double);
Value spread(struct site *, Value scalar, Value model);
Value raise_to(struct site *, Value base, Value exponent);
Value multiply_and_sum(struct site *, Value, Value);
Value take_status(struct lowering *, Value loaded);
