/* Evaluates the arguments of an intrinsic, and hands them to its row's function. */
#include "hlsl/lower/intrinsics.h"

#include "model/source.h"

static const struct {
    intrinsic_rule *rule;
    const char *word;
} lowerings[] = {
#define METHOD(families, name, signature, scalars, rule, word) {lower_##rule, word},
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#define FOLDED(name, signature, scalars, rule, word, fold) {lower_##rule, word},
#define CARRIER(cargo, ...) FUNCTION(__VA_ARGS__)
#include "hlsl/builtins/intrinsics.def"
};

static void evaluate_argument(struct site *s, const Expr *arguments, size_t i)
{
    if (s->parameters[i].passing || is_composite(arguments[i]->type))
        s->places[i] = lower_place(s->l, arguments[i]);
    else
        s->a[i] = lower_value(s->l, arguments[i]);
}

/* In the order of the arguments of any call; see calls.c. */
static void evaluate_arguments(struct site *s, const Expr *arguments)
{
    bool has_effects = false;
    for (size_t i = 0; i < s->count; i++)
        has_effects |= arguments[i]->has_effects;
    bool is_backwards = has_effects && !s->l->s->is_for_vulkan;
    for (size_t i = 0; i < s->count; i++)
        if (!is_backwards || s->parameters[i].passing == AS_RESULT)
            evaluate_argument(s, arguments, i);
    for (size_t i = s->count; is_backwards && i--;)
        if (s->parameters[i].passing != AS_RESULT)
            evaluate_argument(s, arguments, i);
}

struct place lower_intrinsic(struct lowering *l, Expr e)
{
    size_t first = e->intrinsic->families != 0;
    struct site *s = NEW(l->arena, struct site, 1);
    *s = (struct site){l,
                       l->p,
                       e,
                       lowerings[e->intrinsic - intrinsics].word,
                       value_type_of(l, e->type),
                       .count = e->operands.count - first,
                       .parameters = e->parameters + first};
    if (first) {
        s->object = e->operands.at[0]->type;
        s->handle = lower_object(l, e->operands.at[0], e->intrinsic->families & M_COUNTER);
    }
    s->scalar = s->count ? e->operands.at[first]->type->scalar : S_BOOL;
    evaluate_arguments(s, e->operands.at + first);
    locate(l, e->at);
    Value value = (l->s->errors ? lower_unsupported : lowerings[e->intrinsic - intrinsics].rule)(s);
    if (is_composite(e->type))
        return s->result.type ? s->result : new_temporary(l, e->type);
    return value_place(e->type, value);
}

Value lower_unsupported(struct site *s)
{
    if (!s->l->s->errors)
        cannot(s->l, s->call->at, "'%s' is not supported in code that the entry point reaches",
               s->call->intrinsic->name);
    return is_void(s->type) ? NULL : LLVMGetPoison(s->type);
}

bool refuse_on_vulkan(struct site *s)
{
    if (s->l->s->is_for_vulkan)
        cannot(s->l, s->call->at, "Vulkan has no '%s'", s->call->intrinsic->name);
    return s->l->s->is_for_vulkan;
}

void give(struct site *s, size_t position, Value value)
{
    if (position >= s->count)
        return;
    TypeRef type = s->parameters[position].type;
    write_place(s->l, s->places[position],
                convert_value(s->l, value, type, s->places[position].type));
}

Value apply_alike(struct site *s, const char *name, const Value *operands, size_t count)
{
    return operate_with(s->l, name, LLVMTypeOf(operands[0]), operands, count);
}

const char *nth_word(struct site *s, unsigned n)
{
    return split_text(s->l->arena, s->word, ' ').at[n];
}

Value number_like(Value model, double number)
{
    Type type = LLVMTypeOf(model);
    return is_float(type) ? real(type, number) : integer(type, (int64_t)number);
}

Value spread(struct site *s, Value scalar, Value model)
{
    return shuffled(s->l, scalar, (const uint8_t[MAX_LANES]){0}, lane_count(LLVMTypeOf(model)));
}

Value lower_by_operation(struct site *s)
{
    return operate_with(s->l, s->word, s->type, s->a, s->count);
}

Value lower_by_dxil_operation(struct site *s)
{
    return refuse_on_vulkan(s) ? LLVMGetPoison(s->type) : lower_by_operation(s);
}

/* The words are for floats, signed and unsigned integers. */
Value lower_by_sign(struct site *s)
{
    unsigned choice = scalar_is(s->scalar, REAL) ? 0 : 2 - scalar_is(s->scalar, SIGNED);
    return operate_with(s->l, nth_word(s, choice), s->type, s->a, s->count);
}

Value lower_lane_by_lane(struct site *s)
{
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lane_count(s->type); i++)
        lanes[i] = operate_with(s->l, s->word, scalar_of(s->type), LIST(lane(s->p, s->a[0], i)));
    return from_lanes(s->p, s->type, lanes);
}

Value lower_mark_index(struct site *s)
{
    Value lanes[MAX_LANES];
    TypeRef own = scalar_type(s->l->types, s->scalar);
    TypeRef word = scalar_type(s->l->types, scalar_is(s->scalar, SIGNED) ? S_INT : S_UINT);
    for (unsigned i = 0; i < lane_count(s->type); i++) {
        Value index = convert_value(s->l, lane(s->p, s->a[0], i), own, word);
        lanes[i] = convert_value(s->l, APPLY(s, "resource.nonuniformindex", index), word, own);
    }
    return from_lanes(s->p, s->type, lanes);
}

/* Each value must be one that Vulkan's layers print. */
Value lower_print_values(struct site *s)
{
    if (!s->l->s->is_for_vulkan || s->call->operands.at[0]->kind != E_STRING)
        return lower_unsupported(s);
    s->a[0] = u32(s->p, LLVMGetNamedMetadataNumOperands(s->p->module, FORMATS_METADATA));
    LLVMAddNamedMetadataOperand(
        s->p->module, FORMATS_METADATA,
        node_of(s->p, LIST(string_node(s->p, s->call->operands.at[0]->text))));
    for (size_t i = 1; i < s->count; i++) {
        TypeRef type = s->parameters[i].type;
        if (!has_lanes(type) || lanes_of(type) > 4)
            return lower_unsupported(s);
        s->a[i] = type->scalar == S_BOOL
                      ? resize(s->p, s->a[i], memory_type(s->p, LLVMTypeOf(s->a[i])))
                      : s->a[i];
    }
    return operate_with(s->l, "printf", s->type, s->a, s->count);
}
