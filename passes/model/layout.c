#include "model/layout.h"

enum { MAX_NESTING = 200, MAX_FIELDS = 1 << 20 };

bool is_padding(Type type)
{
    return ir_is_padding(type);
}

bool is_layout_type(Type type)
{
    return is_target_type(type, "dx.Layout") || is_target_type(type, "spirv.Layout");
}

static bool is_unnamed_pair(Type type)
{
    return is_kind(type, LLVMStructTypeKind) && LLVMIsLiteralStruct(type) &&
           member_count(type) == 2;
}

/* <{ [N-1 x <{ T, Padding }>], T }> */
bool is_padded_array(Type type)
{
    if (!is_unnamed_pair(type) || !is_array(member_type(type, 0)))
        return false;
    Type padded = member_type(member_type(type, 0), 0);
    return is_unnamed_pair(padded) && is_padding(member_type(padded, 1)) &&
           member_type(padded, 0) == member_type(type, 1);
}

unsigned index_of_field(Type type, unsigned field)
{
    unsigned index = 0;
    for (; index + 1 < member_count(type); index++)
        if (!is_padding(member_type(type, index)) && !field--)
            break;
    return index;
}

/* Clang gives three lanes the room of four. Where the data layout does not, a filler follows. */
static bool is_followed_by_filler(Module module, Type member)
{
    while (is_array(member) || is_padded_array(member))
        member = member_type(member, is_padded_array(member));
    return is_vector(member) && lane_count(member) == 3 &&
           size_of(module, member) == store_size_of(module, member);
}

static Type wrapped_struct(Type layout_type)
{
    return LLVMGetTargetExtTypeTypeParam(layout_type, 0);
}

/* It is laid out as the integer that it is. */
static bool is_device_address(Type type)
{
    return is_pointer(type) && LLVMGetPointerAddressSpace(type) == 1;
}

static const char *problem_within(Type type, unsigned depth, unsigned *budget)
{
    if (depth > MAX_NESTING || !--*budget)
        return "its contents are nested too deeply or have too many members";
    if (is_layout_type(type)) {
        if (LLVMGetTargetExtTypeNumTypeParams(type) != 1 ||
            !is_kind(wrapped_struct(type), LLVMStructTypeKind) ||
            LLVMGetTargetExtTypeNumIntParams(type) < 1 + member_count(wrapped_struct(type)))
            return "a Layout type takes a struct, its size, and an offset for each member";
        type = wrapped_struct(type);
    }
    if (!is_aggregate(type))
        return scalar_bits(type) || is_padding(type) || is_device_address(type)
                   ? NULL
                   : "it holds something but numbers";
    uint64_t count = is_array(type) ? 1 : member_count(type);
    const char *problem = NULL;
    for (uint64_t i = 0; i < count && !problem; i++)
        problem = problem_within(member_type(type, i), depth + 1, budget);
    return problem;
}

const char *layout_problem(Type type)
{
    unsigned budget = MAX_FIELDS;
    return problem_within(type, 0, &budget);
}

struct context {
    struct arena *arena;
    Module module;
    enum layout_rule rule;
    bool in_layout_type;
};

static const struct layout *lay_out(struct context, Type);

/* The type as GEPs see it, since `Layout` types have no size of their own. */
static Type unwrapped(struct arena *arena, Type type)
{
    if (is_layout_type(type))
        return unwrapped(arena, wrapped_struct(type));
    if (!is_aggregate(type) || LLVMTypeIsSized(type))
        return type;
    if (is_array(type))
        return LLVMArrayType2(unwrapped(arena, member_type(type, 0)), member_count(type));
    Types members = {0};
    for (uint64_t i = 0; i < member_count(type); i++)
        PUSH(arena, members, unwrapped(arena, member_type(type, i)));
    return LLVMStructTypeInContext(LLVMGetTypeContext(type), members.at, (unsigned)members.count,
                                   LLVMIsPackedStruct(type));
}

static void lay_out_array(struct context c, Type type, struct layout *out)
{
    bool is_padded = is_padded_array(type);
    Type array = is_padded ? member_type(type, 0) : type;
    out->element = lay_out(c, member_type(type, is_padded));
    out->count = member_count(array) + is_padded;
    out->stride = c.in_layout_type ? ROUND_UP(out->element->size, ROW_SIZE)
                                   : size_of(c.module, unwrapped(c.arena, member_type(array, 0)));
    out->size = out->count ? (out->count - 1) * out->stride + out->element->size : 0;
}

static void lay_out_struct(struct context c, Type type, struct layout *out)
{
    bool has_offsets = is_layout_type(type) && c.rule == AS_STATED;
    Type members = is_layout_type(type) ? wrapped_struct(type) : type;
    Type sized = unwrapped(c.arena, type);
    c.in_layout_type |= has_offsets;
    unsigned fillers = 0;
    for (unsigned i = 0; i < member_count(members); i++) {
        if (is_padding(member_type(members, i)))
            continue;
        uint64_t index = c.rule == AS_CLANG_22_INDEXES ? out->fields.count + fillers : i;
        fillers += is_followed_by_filler(c.module, member_type(members, i));
        uint64_t offset;
        if (has_offsets)
            offset = LLVMGetTargetExtTypeIntParam(type, 1 + i);
        else if (index < member_count(sized))
            offset = member_offset(c.module, sized, index);
        else
            offset = size_of(c.module, sized);
        const struct layout *layout = lay_out(c, member_type(members, i));
        PUSH(c.arena, out->fields, (struct field){offset, layout});
    }
    out->size = has_offsets ? LLVMGetTargetExtTypeIntParam(type, 0) : size_of(c.module, sized);
}

static const struct layout *lay_out(struct context c, Type type)
{
    struct layout *layout = NEW(c.arena, struct layout, 1);
    layout->type =
        is_device_address(type) ? integer_type(type, 8 * (unsigned)size_of(c.module, type)) : type;
    if (is_array(type) || is_padded_array(type))
        lay_out_array(c, type, layout);
    else if (is_aggregate(type) || is_layout_type(type))
        lay_out_struct(c, type, layout);
    else
        layout->size = store_size_of(c.module, type);
    return layout;
}

const struct layout *layout_of(struct arena *arena, Module module, Type type, enum layout_rule rule)
{
    return lay_out((struct context){arena, module, rule, false}, type);
}

bool same_layout(const struct layout *a, const struct layout *b)
{
    if (a->element)
        return (a->stride == b->stride || a->count < 2) && same_layout(a->element, b->element);
    for (size_t i = 0; i < a->fields.count; i++)
        if (a->fields.at[i].offset != b->fields.at[i].offset ||
            !same_layout(a->fields.at[i].layout, b->fields.at[i].layout))
            return false;
    return true;
}

/* Bytes come last, since clang fills gaps with them. */
static unsigned narrowness_rank(Type scalar)
{
    return scalar_bits(scalar) <= 8 ? UINT32_MAX : 2 * scalar_bits(scalar) + is_float(scalar);
}

Type narrowest_scalar(Type type)
{
    if (is_array(type))
        return narrowest_scalar(member_type(type, 0));
    if (!is_aggregate(type))
        return scalar_bits(type) ? scalar_of(type) : NULL;
    Type best = NULL;
    for (uint64_t i = 0; i < member_count(type); i++) {
        if (i && member_type(type, i) == member_type(type, i - 1))
            continue;
        Type scalar = narrowest_scalar(member_type(type, i));
        if (scalar && (!best || narrowness_rank(scalar) < narrowness_rank(best)))
            best = scalar;
    }
    return best;
}

/* An array's elements are all alike, so one stands for them. */
static uint64_t distinct_members(Type type)
{
    if (is_array(type))
        return 1;
    return is_aggregate(type) ? member_count(type) : 0;
}

bool holds_scalar(Type type, Type scalar)
{
    if (is_layout_type(type) && LLVMGetTargetExtTypeNumTypeParams(type))
        return holds_scalar(wrapped_struct(type), scalar);
    for (uint64_t i = 0; i < distinct_members(type); i++)
        if (holds_scalar(member_type(type, i), scalar))
            return true;
    return scalar_of(type) == scalar;
}

unsigned widest_scalar_bits(Type type)
{
    unsigned widest = scalar_bits(type);
    for (uint64_t i = 0; i < distinct_members(type); i++) {
        unsigned bits = widest_scalar_bits(member_type(type, i));
        widest = MAX(widest, bits);
    }
    return widest;
}
