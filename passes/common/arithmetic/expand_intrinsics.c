/* Replaces each intrinsic that the target lacks by simpler operations, and splits those that it
 * has into lanes where it lacks the vector. An intrinsic with no expansion is left in place. */
#include "common/arithmetic/expand_intrinsics.h"

#include "common/base/lanes.h"
#include "common/base/widths.h"
#include "common/memory/split_aggregates.h"
#include "common/reserved.h"

Value apply(struct pass *p, const char *name, const Value *arguments, size_t count)
{
    return (after_prefix(name, "llvm.") ? call_intrinsic : call_shader_intrinsic)(
        p, name, LLVMTypeOf(arguments[0]), arguments, count);
}

bool is_legal_vector(struct pass *p, Type type)
{
    return !targets_dxil(p) && lane_count(type) >= 2 && lane_count(type) <= 4;
}

static Type first_result(Type type)
{
    return is_kind(type, LLVMStructTypeKind) && member_count(type) ? member_type(type, 0) : type;
}

static Value call_for_lane(struct pass *p, Value call, unsigned index)
{
    Type type = LLVMTypeOf(call);
    Types members = {0};
    Values arguments = operands_of(p->arena, call);
    EACH (argument, arguments)
        *argument = lane(p, *argument, index);
    for (unsigned i = 0; is_aggregate(type) && i < member_count(type); i++)
        PUSH(p->arena, members, scalar_of(member_type(type, i)));
    type = members.count
               ? LLVMStructTypeInContext(p->context, members.at, (unsigned)members.count, false)
               : scalar_of(type);
    return call_like(p, call, type, arguments.at, arguments.count);
}

static Value split_lanes(struct pass *p, Value call)
{
    Type type = LLVMTypeOf(call);
    unsigned count = lane_count(first_result(type));
    Value *calls = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++)
        calls[i] = call_for_lane(p, call, i);
    if (!is_aggregate(type))
        return from_lanes(p, type, calls);
    Values members = {0};
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned m = 0; m < member_count(type); m++) {
        for (unsigned i = 0; i < count; i++)
            lanes[i] = member(p, calls[i], m);
        PUSH(p->arena, members, from_lanes(p, member_type(type, m), lanes));
    }
    return from_members(p, type, members.at, members.count);
}

static bool needs_splitting(struct pass *p, Value call)
{
    Type result = first_result(LLVMTypeOf(call));
    if (!is_vector(result) || is_legal_vector(p, result) || !operand_count(call) ||
        after_prefix(shader_intrinsic(call), "resource.") || takes_any_lanes(call))
        return false;
    Type input = LLVMTypeOf(operand(call, 0));
    return is_vector(input) && lane_count(input) == lane_count(result);
}

/* A generic intrinsic must not be what keeps an integer width in the module. */
static bool stays(struct pass *p, const struct widths *widths, Value call)
{
    bool is_generic = !*shader_intrinsic(call) && operand_count(call);
    if (is_generic && !is_kept_width(widths, LLVMTypeOf(operand(call, 0))))
        return false;
    return p->plugin->target->is_native(p, call);
}

static Value expand_call(struct pass *p, const struct widths *widths, Value call)
{
    static const struct expansion *(*const tables[])(struct pass *, Value) = {
        integer_expansion, bit_expansion, float_expansion, vector_expansion, flow_expansion};
    if (!is_operation(call))
        return NULL;
    Value folded = scalar_bits(LLVMTypeOf(call)) ? ir_fold(call) : NULL;
    folded = folded ? folded : fold_beyond_domain(p, call);
    if (folded)
        return ir_zero_undefined(folded);
    if (stays(p, widths, call))
        return needs_splitting(p, call) ? split_lanes(p, call) : NULL;
    EACH_ROW (table, tables) {
        const struct expansion *row = (*table)(p, call);
        if (!row)
            continue;
        struct expansion_site site = {LLVMTypeOf(call), call, .variant = row->variant};
        Value *slots[] = {&site.a, &site.b, &site.c};
        for (unsigned i = 0; i < MIN(operand_count(call), COUNT(slots)); i++)
            *slots[i] = operand(call, i);
        return row->expand(p, &site);
    }
    return NULL;
}

void expand_intrinsics(struct pass *p)
{
    struct widths widths = kept_widths(p, false);
    bool changed = false;
    for (bool again = true; again && !p->stopped; changed |= again) {
        again = false;
        Values calls = calls_to(p->arena, p->module, "");
        EACH (call, calls)
            again |= REWRITE(p, *call, expand_call(p, &widths, *call));
    }
    if (changed)
        fold_extracted_members(p);
}
