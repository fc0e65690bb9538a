/* The functions of C's library that compilers leave as calls, since they may set `errno`. */
#include "common/arithmetic/standard_calls.h"

#include <string.h>

struct library_function;
typedef Value library_rule(struct pass *, Value call, const struct library_function *);

/* `types` has a letter for the result and for each parameter: F is a double, or a float where the
 * name ends in another 'f'; i is an `int`; L an integer of 32 or 64 bits; p a pointer; v nothing.
 */
struct library_function {
    const char *name, *types;
    const char *intrinsic; /* If its name differs. */
    library_rule *rule;    /* If its operands do. */
};

static Value call_row(struct pass *p, Value call, const struct library_function *row, Type result,
                      const Value *arguments, size_t count)
{
    const char *name = format(p->arena, "llvm.%s", row->intrinsic ? row->intrinsic : row->name);
    Value fresh = call_intrinsic(p, name, result, arguments, count);
    bool has_flags = LLVMCanValueUseFastMathFlags(call) && LLVMCanValueUseFastMathFlags(fresh);
    return has_flags ? with_fast_math_of(fresh, call) : fresh;
}

static Value same_operands(struct pass *p, Value call, const struct library_function *row)
{
    Values arguments = operands_of(p->arena, call);
    return call_row(p, call, row, LLVMTypeOf(call), arguments.at, arguments.count);
}

static Value absolute(struct pass *p, Value call, const struct library_function *row)
{
    return call_row(p, call, row, LLVMTypeOf(call), LIST(operand(call, 0), integer(p->i1, 0)));
}

static Value remainder_of(struct pass *p, Value call, const struct library_function *row)
{
    (void)row;
    return exact_remainder(p, operand(call, 0), operand(call, 1));
}

/* The intrinsic gives a pair. The last pointer takes the second, and another the first. */
static Value through_pointers(struct pass *p, Value call, const struct library_function *row)
{
    Type type = LLVMTypeOf(operand(call, 0));
    Type members[] = {type, same_text(row->name, "frexp") ? p->i32 : type};
    Value pair = call_row(p, call, row, LLVMStructTypeInContext(p->context, members, 2, false),
                          LIST(operand(call, 0)));
    Value first = member(p, pair, 0);
    if (is_void(LLVMTypeOf(call)))
        store(p, first, operand(call, 1));
    store(p, member(p, pair, 1), operand(call, operand_count(call) - 1));
    return first;
}

#define UNARY(function) {.name = #function, .types = "FF"}
#define BINARY(function, generic) {.name = #function, .types = "FFF", .intrinsic = #generic}
#define ROUNDING(function) {.name = #function, .types = "LF"}

// clang-format off
static const struct library_function functions[] = {
    UNARY(sqrt), UNARY(fabs), UNARY(floor), UNARY(ceil), UNARY(trunc), UNARY(round),
    UNARY(roundeven), UNARY(rint), UNARY(nearbyint),
    UNARY(sin), UNARY(cos), UNARY(tan), UNARY(asin), UNARY(acos), UNARY(atan),
    UNARY(sinh), UNARY(cosh), UNARY(tanh),
    UNARY(exp), UNARY(exp2), UNARY(exp10), UNARY(log), UNARY(log2), UNARY(log10),
    BINARY(pow, pow), BINARY(atan2, atan2), BINARY(copysign, copysign),
    BINARY(fmin, minnum), BINARY(fmax, maxnum),
    BINARY(fminimum, minimum), BINARY(fmaximum, maximum),
    BINARY(fminimum_num, minimumnum), BINARY(fmaximum_num, maximumnum),
    ROUNDING(lround), ROUNDING(llround), ROUNDING(lrint), ROUNDING(llrint),
    {"fma", "FFFF", NULL, NULL},
    {"ldexp", "FFi", NULL, NULL},
    {"scalbn", "FFi", "ldexp", NULL},
    {"fmod", "FFF", NULL, remainder_of},
    {"frexp", "FFp", NULL, through_pointers},
    {"modf", "FFp", NULL, through_pointers},
    {"sincos", "vFpp", NULL, through_pointers},
    {"abs", "ii", NULL, absolute},
    {"labs", "LL", "abs", absolute},
    {"llabs", "LL", "abs", absolute},
};
// clang-format on

static bool fits(struct pass *p, char letter, Type type, Type real_type)
{
    return (letter == 'F' && type == real_type) || (strchr("iL", letter) && type == p->i32) ||
           (letter == 'L' && type == p->i64) || (letter == 'p' && is_pointer(type)) ||
           (letter == 'v' && is_void(type));
}

static bool is_call_of(struct pass *p, Value call, const struct library_function *row)
{
    const char *suffix = after_prefix(callee_name(call), row->name);
    bool is_single = suffix && same_text(suffix, "f") && strchr(row->types, 'F');
    if (!suffix || (*suffix && !is_single) || strlen(row->types) != operand_count(call) + 1)
        return false;
    for (unsigned i = 0; row->types[i]; i++)
        if (!fits(p, row->types[i], LLVMTypeOf(i ? operand(call, i - 1) : call),
                  is_single ? p->f32 : p->f64))
            return false;
    return row->rule != absolute || LLVMTypeOf(call) == LLVMTypeOf(operand(call, 0));
}

Value call_intrinsic_instead(struct pass *p, Value call)
{
    if (after_prefix(callee_name(call), "llvm."))
        return NULL;
    EACH_ROW (row, functions)
        if (is_call_of(p, call, row))
            return (row->rule ? row->rule : same_operands)(p, call, row);
    return NULL;
}
