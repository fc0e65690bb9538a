/* Reaches the memory that functions hand to each other by its declared types, as DXIL's typed
 * pointers must: each access becomes a `getelementptr` to a scalar, and a load or store of that.
 * That memory is a parameter with a stated pointee, a variable that a call is given, or an
 * operation's result. A struct that is passed as a value goes by way of a variable, since DXIL has
 * no `insertvalue`. Needs operations lowered, and accesses of scalars. */
#include "common/base/ranges.h"
#include "dxil/passes.h"
#include "dxil/program/dx_ops.h"
#include "dxil/program/pointees.h"
#include "dxil/program/program.h"
#include "model/layout.h"
#include "model/source.h"

enum { MAX_CANDIDATES = 1 << 14 };

/* A part of a root, and the distance into it that is still to be gone. */
struct spot {
    Value pointer; /* To the part. */
    Type type;
    struct address rest;
};

struct request {
    Value access;
    Type type;
    Value value; /* Null for a load. */
    Value guard; /* Null, or whether this spot is the one that is meant. */
    unsigned *candidates;
};

static bool has_elements(Type type)
{
    return is_array(type) || is_vector(type);
}

/* A chain of steps is one instruction, as in DXC's code. */
static struct spot step(struct pass *p, struct spot from, Value index, Type part)
{
    Values indices = {0};
    Value base = from.pointer;
    Type source = from.type;
    if (LLVMIsAGetElementPtrInst(base)) {
        indices = operands_of(p->arena, base);
        source = LLVMGetGEPSourceElementType(base);
        base = indices.at[0];
    } else {
        PUSH(p->arena, indices, base);
        PUSH(p->arena, indices, u32(p, 0));
    }
    PUSH(p->arena, indices, index);
    Value pointer = ir_build_gep(p->builder, source, base, indices.at + 1, indices.count - 1);
    return (struct spot){pointer, part, from.rest};
}

static uint64_t bound_of(Value index)
{
    bool is_minimum = opcode_called(index) == OP_UMIN && is_constant_int(operand(index, 2));
    return is_minimum ? constant_u32(operand(index, 2)) : greatest_value(index);
}

static bool starts_within(const struct address *address, uint64_t start, uint64_t size)
{
    uint64_t last = (uint64_t)address->offset;
    EACH (term, address->terms) {
        if (term->scale < 0 || term->scale > UINT32_MAX || bound_of(term->index) > INT32_MAX)
            return false;
        last += (uint64_t)term->scale * bound_of(term->index);
    }
    return address->offset >= (int64_t)start && last < start + size;
}

static struct spot into_element(struct pass *p, struct spot s)
{
    Type element = LLVMGetElementType(s.type);
    uint32_t stride = (uint32_t)MAX(size_of(p->module, element), 1);
    uint64_t count = is_vector(s.type) ? lane_count(s.type) : member_count(s.type);
    bool is_inside = starts_within(&s.rest, 0, count * stride);
    struct address inside = s.rest;
    struct address steps = take_steps(p, &inside, stride);
    Value index;
    if (starts_within(&inside, 0, stride)) {
        index = distance_in(p, &steps, 1);
    } else {
        Value bytes = distance_in(p, &s.rest, 1);
        index = udiv(p, bytes, u32(p, stride));
        inside = with_term(p, (struct address){0}, urem(p, bytes, u32(p, stride)), 1);
    }
    if (!is_inside && count)
        index = choose(p, compare_to(p, LLVMIntULT, index, (int64_t)count), index,
                       u32(p, (uint32_t)count - 1));
    s.rest = inside;
    return step(p, s, index, element);
}

static struct spot into_member(struct pass *p, struct spot s, unsigned index)
{
    s.rest = advanced(s.rest, -(int64_t)member_offset(p->module, s.type, index));
    return step(p, s, u32(p, index), member_type(s.type, index));
}

/* The member that the rest is sure to lead into; else the number of members. */
static unsigned certain_member(struct pass *p, struct spot s)
{
    unsigned i = 0;
    for (; i < member_count(s.type); i++) {
        uint64_t size = size_of(p->module, member_type(s.type, i));
        if (size == size_of(p->module, s.type) ||
            starts_within(&s.rest, member_offset(p->module, s.type, i), size))
            break;
    }
    return i;
}

/* Goes down to the wanted type or a scalar, or until several members may be meant. */
static struct spot narrowed(struct pass *p, struct spot s, Type wanted)
{
    while (s.type != wanted && (is_aggregate(s.type) || lane_count(s.type) > 1)) {
        unsigned index = has_elements(s.type) ? 0 : certain_member(p, s);
        if (has_elements(s.type))
            s = into_element(p, s);
        else if (index < member_count(s.type))
            s = into_member(p, s, index);
        else
            break;
    }
    return s;
}

/* A vector of one lane is moved whole, or DXC's linker would leave it a vector. */
static Value load_scalar(struct pass *p, struct spot s)
{
    return lane(p, load(p, s.type, s.pointer), 0);
}

static Value store_scalar(struct pass *p, struct spot s, Value value)
{
    if (is_vector(s.type))
        value = LLVMBuildInsertElement(p->builder, LLVMGetUndef(s.type), value, u32(p, 0), "");
    return store(p, value, s.pointer);
}

/* The scalar is at least as wide as the request. */
static Value serve_from_scalar(struct pass *p, struct spot s, struct request r)
{
    Type word = integer_type(s.type, scalar_bits(s.type));
    Type part = integer_type(s.type, scalar_bits(r.type));
    Value shift =
        word == part ? NULL : resize(p, shl(p, distance_in(p, &s.rest, 1), u32(p, 3)), word);
    Value old = !r.value || r.guard || shift ? load_scalar(p, s) : NULL;
    if (!r.value)
        return bitcast(p, shift ? resize(p, lshr(p, bitcast(p, old, word), shift), part) : old,
                       r.type);
    Value value = r.value;
    if (shift) {
        Value mask = shl(p, resize(p, LLVMConstAllOnes(part), word), shift);
        Value kept = bit_and(p, bitcast(p, old, word), bit_xor(p, mask, LLVMConstAllOnes(word)));
        value = bit_or(p, kept, shl(p, resize(p, bitcast(p, value, part), word), shift));
    }
    value = bitcast(p, value, scalar_of(s.type));
    return store_scalar(p, s, r.guard ? choose(p, r.guard, value, old) : value);
}

/* Where it cannot be told which member is meant, each is tried. Padding holds zeros. */
static Value serve(struct pass *p, struct spot s, struct request r)
{
    s = narrowed(p, s, NULL);
    if (++*r.candidates == MAX_CANDIDATES)
        fail(p, r.access, "this index could reach too many members; give it a bound");
    if (!is_aggregate(s.type))
        return serve_from_scalar(p, s, r);
    Value result = LLVMConstNull(r.type);
    for (unsigned i = 0; s.rest.terms.count && i < member_count(s.type) && !p->stopped; i++) {
        struct spot inner = into_member(p, s, i);
        Value distance = distance_in(p, &inner.rest, 1);
        Value is_here =
            compare_to(p, LLVMIntULT, distance, (int64_t)size_of(p->module, inner.type));
        inner.rest = with_term(p, (struct address){0}, choose(p, is_here, distance, u32(p, 0)), 1);
        struct request own = r;
        own.guard = r.guard ? bit_and(p, r.guard, is_here) : is_here;
        Value found = serve(p, inner, own);
        result = r.value ? result : choose(p, is_here, found, result);
    }
    return result;
}

static struct spot root_spot(struct pass *p, struct address address)
{
    return (struct spot){address.root, pointee_of(p->arena, address.root), address};
}

/* What is wider than a scalar that it may meet, or is not aligned, goes in halves. */
static Value serve_in_parts(struct pass *p, struct address address, uint32_t alignment,
                            struct request r)
{
    struct spot s = narrowed(p, root_spot(p, address), NULL);
    Type narrowest = narrowest_scalar(s.type);
    unsigned bits = scalar_bits(r.type);
    if (bits / 8 <= alignment && (!narrowest || bits <= scalar_bits(narrowest)))
        return serve(p, s, r);
    if (bits <= 16)
        return report(p, r.access,
                      "what functions pass must be reached in aligned parts of 16 bits "
                      "or more");
    Type word = integer_type(r.type, bits);
    Value whole = LLVMConstNull(word);
    for (unsigned first = 0; first < bits; first += bits / 2) {
        struct request half = r;
        half.type = integer_type(r.type, bits / 2);
        if (r.value)
            half.value =
                resize(p, with_constant(p, LLVMLShr, bitcast(p, r.value, word), first), half.type);
        Value part = serve_in_parts(p, advanced(address, first / 8), alignment, half);
        if (!part)
            return NULL;
        if (!r.value)
            whole = bit_or(p, whole, with_constant(p, LLVMShl, resize(p, part, word), first));
    }
    return bitcast(p, whole, r.type);
}

static bool has_type(struct pass *p, Value pointer, Type type)
{
    return is_typed_pointer(p->arena, pointer) && pointee_of(p->arena, pointer) == type;
}

/* For what cannot be split: an atomic, or a call's argument. The verifier reports a miss. */
static void retype_operand(struct pass *p, Value user, unsigned position, Type type)
{
    if (!type || has_type(p, operand(user, position), type))
        return;
    struct spot s =
        narrowed(p, root_spot(p, peeled(p, address_of(p, operand(user, position)))), type);
    if (s.type == type && !s.rest.offset && !s.rest.terms.count)
        LLVMSetOperand(user, position, s.pointer);
}

static void retype_use(struct pass *p, Value root, Value user)
{
    Value pointer = accessed_pointer(user);
    Value callee = LLVMIsACallInst(user) ? LLVMIsAFunction(LLVMGetCalledValue(user)) : NULL;
    build_before(p, user);
    for (unsigned i = 0; callee && i < operand_count(user); i++)
        if (is_pointer(LLVMTypeOf(operand(user, i))) && root_of(operand(user, i)) == root)
            retype_operand(p, user, i, parameter_pointee(p->arena, callee, i));
    Type type = pointer && root_of(pointer) == root ? accessed_type(user) : NULL;
    if (!type || !scalar_bits(type) || is_vector(type) || has_type(p, pointer, type))
        return;
    if (!LLVMIsALoadInst(user) && !LLVMIsAStoreInst(user)) {
        retype_operand(p, user, 0, type);
        return;
    }
    struct address address = peeled(p, address_of(p, pointer));
    uint32_t alignment = address_factor(p, &address);
    if (address.terms.count)
        alignment = MAX(alignment, LLVMGetAlignment(user));
    const struct request r = {user, type, LLVMIsAStoreInst(user) ? operand(user, 0) : NULL,
                              .candidates = NEW(p->arena, unsigned, 1)};
    Value result = serve_in_parts(p, address, alignment, r);
    if (result)
        replace_access(user, result);
}

static bool is_function_call(Value instruction)
{
    return LLVMIsACallInst(instruction) && !is_dx_op_call(instruction) &&
           !LLVMIsAIntrinsicInst(instruction);
}

static Values passed_roots(struct pass *p)
{
    Values roots = {0};
    struct map seen = {0};
    EACH_FUNCTION (function, p->module) {
        if (is_pointer(return_type_of(function)) && struct_named_by(function))
            add_calls_of(p->arena, function, &roots);
        for (unsigned i = 0; i < LLVMCountParams(function); i++) {
            Value parameter = LLVMGetParam(function, i);
            if (!is_pointer(LLVMTypeOf(parameter)) || !parameter_pointee(p->arena, function, i))
                continue;
            if (!LLVMIsDeclaration(function))
                PUSH(p->arena, roots, parameter);
            EACH_USE (use, function) {
                Value call = LLVMIsACallInst(LLVMGetUser(use));
                Value root = call && i < operand_count(call) ? root_of(operand(call, i)) : NULL;
                if (root && is_variable(root) && map_add(p->arena, &seen, root))
                    PUSH(p->arena, roots, root);
            }
        }
    }
    return roots;
}

static struct spot spot_chosen_by(struct pass *p, struct spot s, Value instruction)
{
    for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++) {
        unsigned index = LLVMGetIndices(instruction)[i];
        s = step(p, s, u32(p, index), member_type(s.type, index));
    }
    return s;
}

static void store_aggregate(struct pass *p, struct spot s, Value value)
{
    if (LLVMIsAInsertValueInst(value)) {
        store_aggregate(p, s, operand(value, 0));
        store_aggregate(p, spot_chosen_by(p, s, value), operand(value, 1));
    } else if (!LLVMIsUndef(value)) {
        store(p, value, s.pointer);
    }
}

static struct spot spilled(struct pass *p, Value user, Value aggregate)
{
    if (LLVMIsAExtractValueInst(aggregate))
        return spot_chosen_by(p, spilled(p, user, operand(aggregate, 0)), aggregate);
    Type type = LLVMTypeOf(aggregate);
    struct spot s = {new_variable(p, function_of(user), type), .type = type};
    build_before(p, user);
    store_aggregate(p, s, aggregate);
    return s;
}

/* As opposed to the results of operations, which `extractvalue` may take apart. */
static bool is_passed_aggregate(Value value)
{
    while (LLVMIsAExtractValueInst(value))
        value = operand(value, 0);
    return LLVMIsAArgument(value) || LLVMIsALoadInst(value) || is_function_call(value);
}

static bool is_only_taken_apart(Value value)
{
    EACH_USE (use, value)
        if (!LLVMIsAExtractValueInst(LLVMGetUser(use)))
            return false;
    return true;
}

static void spill_aggregates(struct pass *p)
{
    EACH_INSTRUCTION (user, p->module) {
        bool passes = LLVMIsAReturnInst(user) || is_function_call(user);
        for (unsigned i = 0; passes && i < operand_count(user); i++) {
            if (!LLVMIsAInsertValueInst(operand(user, i)))
                continue;
            struct spot s = spilled(p, user, operand(user, i));
            LLVMSetOperand(user, i, load(p, s.type, s.pointer));
        }
        if (LLVMIsAExtractValueInst(user) && is_passed_aggregate(user) &&
            !is_only_taken_apart(user)) {
            struct spot s = spilled(p, user, user);
            replace_instruction(user, load(p, s.type, s.pointer));
        }
    }
}

static bool passes_16_bits(struct pass *p, Value function)
{
    for (unsigned i = 0; i <= LLVMCountParams(function); i++) {
        Type type = i ? LLVMTypeOf(LLVMGetParam(function, i - 1)) : return_type_of(function);
        type = i && is_pointer(type) ? parameter_pointee(p->arena, function, i - 1) : type;
        Type narrowest = type && !is_void(type) ? narrowest_scalar(type) : NULL;
        if (narrowest && scalar_bits(narrowest) == 16)
            return true;
    }
    return false;
}

/* What functions pass shows minimum precision, as the elements of a signature do. */
static void mark_minimum_precision(struct pass *p)
{
    if (!module_option(p->arena, p->module, MINIMUM_PRECISION))
        return;
    EACH_FUNCTION (function, p->module)
        if (!LLVMGetNamedMetadataNumOperands(p->module, MINIMUM_PRECISION_MARK) &&
            passes_16_bits(p, function))
            LLVMAddNamedMetadataOperand(p->module, MINIMUM_PRECISION_MARK, node_of(p, NULL, 0));
}

void type_pointers(struct pass *p)
{
    Values roots = passed_roots(p);
    EACH (root, roots) {
        Values users = final_users(p->arena, *root);
        EACH (user, users)
            if (LLVMIsAInstruction(*user) && !p->stopped)
                retype_use(p, *root, *user);
    }
    if (module_stage(p->module) != STAGE_LIBRARY)
        return;
    spill_aggregates(p);
    mark_minimum_precision(p);
}
