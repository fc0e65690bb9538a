#include "common/base/address.h"

#include "common/target.h"
#include "model/resources.h"

enum { MAX_FACTOR = 1 << 30, MAX_PEELED = 4 };

Value derived_from(Value pointer)
{
    LLVMOpcode opcode = opcode_of(pointer);
    bool derives =
        opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast || opcode == LLVMBitCast;
    return derives && is_pointer(LLVMTypeOf(pointer)) ? operand(pointer, 0) : NULL;
}

Value root_of(Value pointer)
{
    /* In unreachable code a GEP may start from itself; the slower walker catches the cycle. */
    Value behind = pointer;
    for (unsigned steps = 1; derived_from(pointer); steps++) {
        pointer = derived_from(pointer);
        if (pointer == behind)
            return LLVMGetPoison(LLVMTypeOf(pointer));
        if (steps % 2 == 0)
            behind = derived_from(behind);
    }
    return pointer;
}

bool is_variable(Value root)
{
    return LLVMIsAAllocaInst(root) || LLVMIsAGlobalVariable(root);
}

Type variable_type(Value root)
{
    if (LLVMIsAAllocaInst(root))
        return LLVMGetAllocatedType(root);
    return LLVMIsAGlobalVariable(root) ? LLVMGlobalGetValueType(root) : NULL;
}

bool is_resource_pointer(Value root)
{
    /* The host's intrinsic takes one index, and the reserved one a texel's coordinates. */
    return is_shader_call(root, "resource.getpointer") && is_pointer(LLVMTypeOf(root)) &&
           operand_count(root) == 2 && integer_width(LLVMTypeOf(operand(root, 1))) == 32 &&
           lane_count(LLVMTypeOf(operand(root, 1))) <= 3;
}

bool is_in_block(Value pointer)
{
    Value root = root_of(pointer);
    return is_resource_pointer(root) ||
           LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == PUSH_CONSTANT_SPACE;
}

bool is_logical_pointer(struct pass *p, Type type)
{
    return is_pointer(type) &&
           (targets_dxil(p) || LLVMGetPointerAddressSpace(type) != DEVICE_SPACE);
}

static bool counts_members(struct pass *p, Value root)
{
    return !targets_dxil(p) && type_of_handle(operand(root, 0)).kind == KIND_CBUFFER;
}

bool has_element_offset(struct pass *p, Value root)
{
    Type contents = type_of_handle(operand(root, 0)).contents;
    Value index = operand(root, 1);
    if (!counts_members(p, root))
        return !is_vector(LLVMTypeOf(index));
    return is_kind(contents, LLVMStructTypeKind) && is_constant_int(index) &&
           constant_u32(index) < member_count(contents);
}

Value offset_of_element(struct pass *p, Value root, Type integer_type)
{
    struct handle_type type = type_of_handle(operand(root, 0));
    Value index = operand(root, 1);
    if (counts_members(p, root))
        return integer(integer_type,
                       (int64_t)member_offset(p->module, type.contents, constant_u32(index)));
    uint64_t stride = 1;
    if (type.kind == KIND_STRUCTURED_BUFFER)
        stride = contents_size(p->arena, p->module, &type);
    else if (is_typed(type.kind))
        stride = 4 * size_of(p->module, scalar_of(type.contents));
    return with_constant(p, LLVMMul, resize(p, index, integer_type), (int64_t)stride);
}

struct sum {
    struct pass *p;
    Value total;
};

static void add_term(void *state, Value index, int64_t scale)
{
    struct sum *sum = state;
    Value steps = resize_signed(sum->p, index, LLVMTypeOf(sum->total));
    sum->total = add(sum->p, sum->total, with_constant(sum->p, LLVMMul, steps, scale));
}

Value add_gep_offset(struct pass *p, Value number, Value gep)
{
    struct sum sum = {p, number};
    int64_t offset = ir_gep_offset(p->module, gep, add_term, &sum);
    return with_constant(p, LLVMAdd, sum.total, offset);
}

struct collector {
    struct arena *arena;
    struct address address;
};

static void collect_term(void *state, Value index, int64_t scale)
{
    struct collector *collector = state;
    if (scale)
        PUSH(collector->arena, collector->address.terms, (struct term){index, scale});
}

struct address address_of(struct pass *p, Value pointer)
{
    struct collector collector = {p->arena, {.root = root_of(pointer)}};
    if (LLVMIsPoison(collector.address.root))
        return collector.address;
    /* Addresses wrap at 32 bits on both targets. */
    uint64_t offset = 0;
    for (; derived_from(pointer); pointer = derived_from(pointer))
        if (opcode_of(pointer) == LLVMGetElementPtr)
            offset += (uint64_t)ir_gep_offset(p->module, pointer, collect_term, &collector);
    collector.address.offset = (int32_t)offset;
    return collector.address;
}

bool same_address(struct address a, struct address b)
{
    bool same = a.root == b.root && a.offset == b.offset && a.terms.count == b.terms.count;
    for (size_t i = 0; same && i < a.terms.count; i++)
        same = a.terms.at[i].index == b.terms.at[i].index &&
               a.terms.at[i].scale == b.terms.at[i].scale;
    return same;
}

struct address advanced(struct address address, int64_t bytes)
{
    address.offset += bytes;
    return address;
}

struct address with_term(struct pass *p, struct address address, Value index, int64_t scale)
{
    if (is_constant_int(index))
        return advanced(address, (int32_t)(constant_u32(index) * (uint32_t)scale));
    address.terms.capacity = address.terms.count; /* So that the original's are copied. */
    PUSH(p->arena, address.terms, (struct term){index, scale});
    return address;
}

/* The optimizer spells `a[3 * i + 1]` in many ways. Addresses wrap as a word does. */
static void add_peeled(struct pass *p, struct address *address, struct term term, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(term.index);
    bool is_plain = depth == MAX_PEELED || LLVMTypeOf(term.index) != p->i32 ||
                    (opcode != LLVMAdd && opcode != LLVMMul && opcode != LLVMShl);
    Value right = is_plain ? NULL : operand(term.index, 1);
    if (right && opcode == LLVMAdd) {
        add_peeled(p, address, (struct term){operand(term.index, 0), term.scale}, depth + 1);
        add_peeled(p, address, (struct term){right, term.scale}, depth + 1);
    } else if (right && is_constant_int(right)) {
        uint32_t factor = opcode == LLVMMul ? constant_u32(right) : 1U << constant_u32(right) % 32;
        int32_t scale = (int32_t)(factor * (uint32_t)term.scale);
        add_peeled(p, address, (struct term){operand(term.index, 0), scale}, depth + 1);
    } else {
        *address = with_term(p, *address, term.index, term.scale);
    }
}

struct address peeled(struct pass *p, struct address address)
{
    struct address parts = {address.root, .offset = address.offset};
    EACH (term, address.terms)
        add_peeled(p, &parts, *term, 0);
    return parts;
}

uint32_t power_of_two_in(uint64_t number)
{
    number |= MAX_FACTOR;
    return (uint32_t)(number & -number);
}

static uint32_t term_factor(struct pass *p, const struct term *term)
{
    return power_of_two_in((uint64_t)term->scale * ir_known_factor(p->module, term->index));
}

uint32_t address_factor(struct pass *p, const struct address *address)
{
    uint64_t factors = (uint64_t)address->offset;
    EACH (term, address->terms)
        factors |= term_factor(p, term);
    return power_of_two_in(factors);
}

static Value index_as_i32(struct pass *p, Value index)
{
    bool is_widened = LLVMIsAZExtInst(index) || LLVMIsASExtInst(index);
    if (is_widened && LLVMTypeOf(operand(index, 0)) == p->i32)
        return operand(index, 0);
    return resize_signed(p, index, p->i32);
}

static Value scaled(struct pass *p, const struct term *term, uint32_t unit)
{
    return with_constant(p, LLVMMul, index_as_i32(p, term->index), term->scale / unit);
}

Value distance_in(struct pass *p, const struct address *address, uint32_t unit)
{
    Value whole = u32(p, 0);
    Value bytes = NULL;
    EACH (term, address->terms) {
        if (term->scale % unit == 0)
            whole = add(p, whole, scaled(p, term, unit));
        else
            bytes = add(p, bytes ? bytes : u32(p, 0), scaled(p, term, 1));
    }
    int64_t rest = address->offset & (unit - 1);
    if (bytes)
        whole = add(p, whole,
                    with_constant(p, LLVMAShr, with_constant(p, LLVMAdd, bytes, rest),
                                  __builtin_ctz(unit)));
    return with_constant(p, LLVMAdd, whole, (address->offset - rest) / unit);
}

struct address round_down(struct pass *p, const struct address *address, uint32_t unit, Value *rest,
                          uint32_t rest_unit)
{
    struct address whole = {address->root, .offset = address->offset & -(int64_t)unit};
    struct address part = {.offset = address->offset - whole.offset};
    EACH (term, address->terms) {
        struct address *side = term_factor(p, term) % unit ? &part : &whole;
        PUSH(p->arena, side->terms, *term);
    }
    *rest = distance_in(p, &part, rest_unit);
    if (!part.terms.count)
        return whole;
    uint32_t per_unit = unit / rest_unit;
    whole = with_term(p, whole, with_constant(p, LLVMAShr, *rest, __builtin_ctz(per_unit)), unit);
    *rest = with_constant(p, LLVMAnd, *rest, per_unit - 1);
    return whole;
}

Values final_users(struct arena *arena, Value root)
{
    Values users = {0};
    Values pointers = {0};
    struct map seen = {0};
    PUSH(arena, pointers, root);
    for (size_t i = 0; i < pointers.count; i++) {
        EACH_USE (use, pointers.at[i]) {
            Value user = LLVMGetUser(use);
            Values *list = derived_from(user) == pointers.at[i] ? &pointers : &users;
            if (map_add(arena, &seen, user))
                PUSH(arena, *list, user);
        }
    }
    return users;
}

void replace_access(Value access, Value replacement)
{
    Value pointer = accessed_pointer(access);
    replace_instruction(access, replacement);
    while (LLVMIsAInstruction(pointer) && derived_from(pointer) && !LLVMGetFirstUse(pointer)) {
        Value base = derived_from(pointer);
        LLVMInstructionEraseFromParent(pointer);
        pointer = base;
    }
}

struct address take_steps(struct pass *p, struct address *address, int64_t stride)
{
    int64_t inside = (address->offset % stride + stride) % stride;
    struct address steps = {.offset = (address->offset - inside) / stride};
    struct address rest = {address->root, .offset = inside};
    EACH (term, address->terms) {
        if (term->scale % stride)
            PUSH(p->arena, rest.terms, *term);
        else
            PUSH(p->arena, steps.terms, (struct term){term->index, term->scale / stride});
    }
    *address = rest;
    return steps;
}

bool steps_by(const struct address *address, int64_t stride)
{
    EACH (term, address->terms)
        if (term->scale % stride)
            return false;
    return true;
}
