/* Replaces each intrinsic that the target lacks by simpler operations, as well as conversions
 * between floats and integers of more than 64 bits. A pipeline refuses the intrinsics that no
 * shader can have. Needs nothing. Leaves vectors whole, and any other intrinsic in place. */
#include "common/arithmetic/expand_intrinsics.h"

#include "common/base/widths.h"
#include "common/memory/split_aggregates.h"
#include "common/reserved.h"

Value apply(struct pass *p, const char *name, const Value *arguments, size_t count)
{
    return (after_prefix(name, "llvm.") ? call_intrinsic : call_shader_intrinsic)(
        p, name, LLVMTypeOf(arguments[0]), arguments, count);
}

Value fold_call(struct pass *p, Value call)
{
    Value folded = scalar_bits(LLVMTypeOf(call)) ? ir_fold(call) : NULL;
    folded = folded ? folded : fold_beyond_domain(p, call);
    return folded ? ir_zero_undefined(folded) : NULL;
}

struct expander {
    struct widths widths;
    bool keeps_forms; /* Whatever has a form in DXIL stays, even for other types. */
    struct map is_expanded;
    Values expanded; /* The declarations. */
};

/* Mesa's lavapipe leaves the fraction on a large double, and truncates a tie. */
static bool is_unreliable(struct pass *p, Value call)
{
    return scalar_of(LLVMTypeOf(call)) == p->f64 &&
           (is_call_to(call, "llvm.trunc") || is_call_to(call, "llvm.roundeven"));
}

/* A generic intrinsic must not be what keeps an integer width in the module. */
static bool stays(struct pass *p, const struct expander *e, Value call)
{
    bool is_generic = !*shader_intrinsic(call) && operand_count(call);
    if (is_generic && !is_kept_width(&e->widths, LLVMTypeOf(operand(call, 0))))
        return false;
    return !is_unreliable(p, call) && p->plugin->target->is_native(p, call);
}

/* Not so for a `bfloat` or a scalable vector, which a later step refuses by its type. */
static bool has_plain_types(Value call)
{
    for (unsigned i = 0; i <= operand_count(call); i++) {
        Type type = LLVMTypeOf(i ? operand(call, i - 1) : call);
        if (!scalar_bits(type) && !is_pointer(type) && !is_aggregate(type) && !is_void(type))
            return false;
    }
    return true;
}

static const struct expansion *row_of(struct pass *p, Value call)
{
    static const struct expansion *(*const tables[])(struct pass *, Value) = {
        integer_expansion, bit_expansion,    double_expansion, float_expansion, exact_expansion,
        class_expansion,   vector_expansion, move_expansion,   flow_expansion};
    EACH_ROW (table, tables)
        if ((*table)(p, call))
            return has_plain_types(call) ? (*table)(p, call) : NULL;
    return NULL;
}

Value expansion_of_call(struct pass *p, Value call)
{
    const struct expansion *row = row_of(p, call);
    if (!row)
        return NULL;
    struct expansion_site site = {LLVMTypeOf(call), call, .variant = row->variant};
    Value *slots[] = {&site.a, &site.b, &site.c};
    for (unsigned i = 0; i < MIN(operand_count(call), COUNT(slots)); i++)
        *slots[i] = operand(call, i);
    return row->expand(p, &site);
}

static Value expand_call(struct pass *p, struct expander *e, Value call)
{
    if (!is_operation(call))
        return NULL;
    Value result = fold_call(p, call);
    if (result || stays(p, e, call))
        return result;
    result = expansion_of_call(p, call);
    if (result && map_add(p->arena, &e->is_expanded, LLVMGetCalledValue(call)))
        PUSH(p->arena, e->expanded, LLVMGetCalledValue(call));
    /* As upstream, the result does not inherit the name. */
    if (result && *name_of(call))
        LLVMSetValueName2(call, "", 0);
    return result;
}

/* All calls of one declaration have the same row, so one of them speaks for the rest. */
static bool has_form(Value declaration)
{
    LLVMUseRef use = LLVMGetFirstUse(declaration);
    const struct operation *operation = use ? operation_of(LLVMGetUser(use)) : NULL;
    return operation && operation->dxil.kind != DXIL_NONE;
}

static Values calls_to_expand(struct pass *p, bool keeps_forms)
{
    Values calls = {0};
    EACH_FUNCTION (function, p->module)
        if (LLVMIsDeclaration(function) && !(keeps_forms && has_form(function)))
            add_calls_of(p->arena, function, &calls);
    return calls;
}

static bool expand_calls(struct pass *p, struct expander *e)
{
    bool changed = false;
    for (bool again = true; again && !p->stopped; changed |= again) {
        again = false;
        Values calls = calls_to_expand(p, e->keeps_forms);
        EACH (call, calls)
            again |= REWRITE(p, *call, expand_call(p, e, *call));
    }
    return changed;
}

static void expand(struct pass *p, bool keeps_forms)
{
    struct expander e = {.widths = kept_widths(p, false), .keeps_forms = keeps_forms};
    bool changed = expand_calls(p, &e);
    if (!keeps_forms && rewrite_instructions(p, expand_wide_conversion))
        expand_calls(p, &e);
    if (changed)
        fold_extracted_members(p);
    EACH (declaration, e.expanded)
        if (!LLVMGetFirstUse(*declaration))
            LLVMDeleteFunction(*declaration);
    /* They are keyed by functions, whose addresses may now be used again. */
    p->row_caches = (struct map){0};
}

void expand_formless_intrinsics(struct pass *p)
{
    if (calls_to_expand(p, true).count)
        expand(p, true);
}

void expand_intrinsics(struct pass *p)
{
    expand(p, false);
    if (!p->stopped)
        refuse_intrinsics(p);
}
