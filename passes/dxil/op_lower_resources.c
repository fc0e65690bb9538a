/* The part of `dxil-op-lower` that makes handles and uses them. */
#include "common/memory/cells.h"
#include "dxil/elements.h"
#include "dxil/op_lower.h"
#include "dxil/program/record.h"
#include "model/layout.h"
#include "model/texture_call.h"

#include <string.h>

#define KIND(name) (1U << KIND_##name)
#define TYPED (KIND(TYPED_BUFFER) | KIND(TEXTURE_1D))
#define MORE_AXES                                                                                  \
    (KIND(TEXTURE_1D_ARRAY) | KIND(TEXTURE_2D) | KIND(TEXTURE_2D_ARRAY) | KIND(TEXTURE_3D))
#define RAW (KIND(RAW_BUFFER) | KIND(STRUCTURED_BUFFER))

static Value constant_struct(struct pass *p, enum value_type type, const Value *members,
                             size_t count)
{
    return LLVMConstNamedStruct(dx_type(p, type, NULL), (Value *)members, (unsigned)count);
}

static Value annotate(struct pass *p, struct lowering *l, const struct record *record, Value handle)
{
    uint32_t words[2];
    encode_properties(record, words);
    Value annotated =
        call_dx_op(p, l, OP_ANNOTATE_HANDLE, NULL,
                   LIST(handle, constant_struct(p, T_DX_PROPERTIES,
                                                LIST(u32(p, words[0]), u32(p, words[1])))));
    const char *name = *name_of(handle) ? format(p->arena, "%s_annot", name_of(handle)) : "";
    LLVMSetValueName2(annotated, name, strlen(name));
    return annotated;
}

/* An unbound resource has no range to be known by, so it goes by its ID in every shader model. */
static Value handle_from_record(struct pass *p, struct lowering *l, const struct resource *resource,
                                Value index, Value non_uniform)
{
    struct record record = record_of(p->arena, p->module, resource);
    index = with_constant(p, LLVMAdd, index, first_index(&record));
    if (l->model.minor < 6 || record.is_unbound) {
        Value handle =
            call_dx_op(p, l, OP_CREATE_HANDLE, NULL,
                       LIST(integer(p->i8, record.class), u32(p, record.id), index, non_uniform));
        return l->model.minor < 6 ? handle : annotate(p, l, &record, handle);
    }
    Value range = constant_struct(p, T_DX_RANGE,
                                  LIST(u32(p, record.lower_bound), u32(p, last_register(&record)),
                                       u32(p, record.space), integer(p->i8, record.class)));
    return annotate(
        p, l, &record,
        call_dx_op(p, l, OP_HANDLE_FROM_BINDING, NULL, LIST(range, index, non_uniform)));
}

/* The elements of a heap are unrelated, so one has a counter only if this very handle moves it. */
static Value handle_from_heap(struct pass *p, struct lowering *l, const struct binding *binding,
                              Value index, Value non_uniform)
{
    if (l->model.minor < 6)
        return report(p, l->place, "a descriptor heap needs shader model 6.6; raise it");
    const struct resource element = {*binding, .usage = usage_of(p->arena, l->place)};
    struct record record = record_of(p->arena, p->module, &element);
    Value is_sampler = integer(p->i1, binding->heap == SAMPLER_HEAP);
    index = with_constant(p, LLVMAdd, index, binding->lower_bound);
    return annotate(
        p, l, &record,
        call_dx_op(p, l, OP_HANDLE_FROM_HEAP, NULL, LIST(index, is_sampler, non_uniform)));
}

void create_handle(struct pass *p, struct lowering *l, Value call)
{
    const struct resource *resource = map_get(&l->resources->by_call, call);
    if (!resource)
        return;
    const struct binding *binding = &resource->binding;
    Value index = binding->size == 1 ? u32(p, 0) : operand(call, BINDING_INDEX);
    Value non_uniform = integer(p->i1, map_get(&l->non_uniform, index) != NULL);
    build_before(p, call);
    index = LLVMIsUndef(index) ? u32(p, 0) : index;
    Value handle = binding->heap ? handle_from_heap(p, l, binding, index, non_uniform)
                                 : handle_from_record(p, l, resource, index, non_uniform);
    map_put(p->arena, &l->handles, call, handle);
}

Value refuse_handle(struct pass *p, Value user)
{
    Value handle = operand(user, 0);
    if (LLVMIsAConstant(handle))
        return report(p, user, "this uses a resource variable that is never given a resource");
    return report(p, user,
                  "cannot tell which resource this uses; its handle must come straight "
                  "from a binding, as it does after 'dxil-lower'");
}

/* The DXIL handle for `user`'s first operand, if the resource is one that it can use. */
static Value handle_for(struct pass *p, struct lowering *l, Value user, unsigned kinds, bool writes)
{
    Value binding = operand(user, 0);
    if (!is_binding(binding))
        return refuse_handle(p, user);
    const struct resource *resource = map_get(&l->resources->by_call, binding);
    if (!resource)
        return NULL;
    if (!(kinds >> resource->binding.type.kind & 1))
        return report(p, l->place, "resource %s is a %s, which %s cannot use",
                      binding_label(p->arena, &resource->binding),
                      kind_name(resource->binding.type.kind), quoted(p->arena, callee_name(user)));
    if (writes && resource->binding.type.class != CLASS_UAV)
        return report(p, l->place, "resource %s is read-only",
                      binding_label(p->arena, &resource->binding));
    return map_get(&l->handles, binding);
}

static bool fits_an_operation(struct pass *p, Value call, Type type)
{
    if (scalar_bits(type) && lane_count(type) <= 4)
        return true;
    return report(p, call, "one DXIL operation cannot move a %s; run 'dxil-lower'",
                  type_text(p->arena, type));
}

static bool uses_member(Value aggregate, unsigned index)
{
    EACH_USE (use, aggregate)
        if (!LLVMIsAExtractValueInst(LLVMGetUser(use)) ||
            *LLVMGetIndices(LLVMGetUser(use)) == index)
            return true;
    return false;
}

/* From a ResRet to what the intrinsic returns. */
static Value loaded_value(struct pass *p, struct lowering *l, Value call, Value result)
{
    if (!result)
        return NULL;
    Type type = member_type(LLVMTypeOf(call), 0);
    Value members[] = {LLVMGetPoison(type), LLVMGetPoison(p->i1)};
    if (uses_member(call, 0)) {
        Value lanes[4];
        for (unsigned i = 0; i < lane_count(type); i++)
            lanes[i] = member(p, result, i);
        members[0] = from_lanes(p, type, lanes);
    }
    if (uses_member(call, 1))
        members[1] = call_dx_op(p, l, OP_CHECK_ACCESS, p->i32, LIST(member(p, result, 4)));
    return from_members(p, LLVMTypeOf(call), members, 2);
}

static bool is_texture_1d(Value call)
{
    return type_of_handle(operand(call, 0)).kind == KIND_TEXTURE_1D;
}

Value acceleration_structure_for(struct pass *p, struct lowering *l, Value call)
{
    return handle_for(p, l, call, KIND(ACCELERATION_STRUCTURE), false);
}

Value lower_typed_load(struct pass *p, struct lowering *l, Value call)
{
    Type type = member_type(LLVMTypeOf(call), 0);
    Value handle = handle_for(p, l, call, TYPED, false);
    if (!handle || !fits_an_operation(p, call, type))
        return NULL;
    if (!is_texture_1d(call))
        return loaded_value(
            p, l, call,
            call_dx_op(p, l, OP_BUFFER_LOAD, scalar_of(type), LIST(handle, operand(call, 1))));
    Value level = type_of_handle(operand(call, 0)).class == CLASS_SRV ? u32(p, 0) : NULL;
    return loaded_value(
        p, l, call,
        call_dx_op(p, l, OP_TEXTURE_LOAD, scalar_of(type), LIST(handle, level, operand(call, 1))));
}

/* The validator wants a store's mask to match exactly the values that are not `undef`. */
static void stored_lanes(struct pass *p, Value value, Value out[4])
{
    for (unsigned i = 0; i < 4; i++)
        out[i] = i < lane_count(LLVMTypeOf(value)) ? defined_lane(p, value, i) : NULL;
}

void whole_texel(struct pass *p, Value value, Value out[5])
{
    stored_lanes(p, value, out);
    for (unsigned i = lane_count(LLVMTypeOf(value)); i < 4; i++)
        out[i] = out[0];
    out[4] = integer(p->i8, 15);
}

Value lower_typed_store(struct pass *p, struct lowering *l, Value call)
{
    Type type = LLVMTypeOf(operand(call, 2));
    Value handle = handle_for(p, l, call, TYPED, true);
    if (!handle || !fits_an_operation(p, call, type))
        return NULL;
    Value arguments[9] = {handle, operand(call, 1)};
    Value *lanes = arguments + 3 + is_texture_1d(call);
    whole_texel(p, operand(call, 2), lanes);
    return call_dx_op(p, l, is_texture_1d(call) ? OP_TEXTURE_STORE : OP_BUFFER_STORE,
                      scalar_of(type), arguments, COUNT(arguments));
}

static Value lane_mask(struct pass *p, Type type)
{
    return integer(p->i8, (1 << lane_count(type)) - 1);
}

static Value raw_alignment(struct pass *p, Type type)
{
    return u32(p, scalar_bits(type) / 8);
}

/* Before 6.2, asking for the newer operation gives the right error for 64 bits. */
static bool has_raw_operation(const struct lowering *l, Type type)
{
    return l->model.minor >= 2 || scalar_bits(type) == 64;
}

Value lower_raw_load(struct pass *p, struct lowering *l, Value call)
{
    Type type = member_type(LLVMTypeOf(call), 0);
    Value handle = handle_for(p, l, call, RAW, false);
    if (!handle || !fits_an_operation(p, call, type))
        return NULL;
    Value result = call_dx_op(
        p, l, has_raw_operation(l, type) ? OP_RAW_BUFFER_LOAD : OP_BUFFER_LOAD, scalar_of(type),
        LIST(handle, operand(call, 1), operand(call, 2), lane_mask(p, type),
             raw_alignment(p, type)));
    return loaded_value(p, l, call, result);
}

Value lower_raw_store(struct pass *p, struct lowering *l, Value call)
{
    Type type = LLVMTypeOf(operand(call, 3));
    Value handle = handle_for(p, l, call, RAW, true);
    if (!handle || !fits_an_operation(p, call, type))
        return NULL;
    Value arguments[] = {handle, operand(call, 1), operand(call, 2), [7] = lane_mask(p, type),
                         raw_alignment(p, type)};
    stored_lanes(p, operand(call, 3), arguments + 3);
    return call_dx_op(p, l, has_raw_operation(l, type) ? OP_RAW_BUFFER_STORE : OP_BUFFER_STORE,
                      scalar_of(type), arguments, COUNT(arguments));
}

Value lower_row_load(struct pass *p, struct lowering *l, Value call)
{
    Type type = LLVMTypeOf(call);
    Type scalar = member_type(type, 0);
    unsigned count = (unsigned)member_count(type);
    bool is_row = scalar_bits(scalar) * count == 8 * ROW_SIZE;
    for (unsigned i = 1; i < count; i++)
        is_row &= member_type(type, i) == scalar;
    if (!is_row)
        return report(p, call, "a cbuffer row must be 16 bytes of one scalar type");
    Value handle = handle_for(p, l, call, KIND(CBUFFER), false);
    return handle ? call_dx_op(p, l, OP_CBUFFER_LOAD, scalar, LIST(handle, operand(call, 1)))
                  : NULL;
}

Value lower_counter(struct pass *p, struct lowering *l, Value call)
{
    Value step = operand(call, 1);
    /* Upstream's pass takes any buffer, and leaves the rule to the validator. */
    Value handle = p->is_step ? handle_for(p, l, call, KIND(STRUCTURED_BUFFER), true)
                              : handle_for(p, l, call, RAW | KIND(TYPED_BUFFER), false);
    if (step != integer(p->i8, 1) && step != integer(p->i8, -1))
        return report(p, call, "a counter's step must be the constant 1 or -1");
    return handle ? call_dx_op(p, l, OP_UPDATE_COUNTER, NULL, LIST(handle, step)) : NULL;
}

Value lower_dimensions(struct pass *p, struct lowering *l, Value call)
{
    const unsigned no_size = KIND(CBUFFER) | KIND(SAMPLER) | KIND(ACCELERATION_STRUCTURE);
    struct handle_type type = type_of_handle(operand(call, 0));
    Value handle = handle_for(p, l, call, ~no_size, false);
    bool has_levels =
        type.class == CLASS_SRV && type.kind < KIND_TYPED_BUFFER && !is_multisampled(type.kind);
    if (!handle)
        return NULL;
    return member(
        p, call_dx_op(p, l, OP_GET_DIMENSIONS, NULL, LIST(handle, has_levels ? u32(p, 0) : NULL)),
        0);
}

Value lower_sample_position(struct pass *p, struct lowering *l, Value call)
{
    Value handle = handle_for(p, l, call, KIND(TEXTURE_2D_MS) | KIND(TEXTURE_2D_MS_ARRAY), false);
    Value both =
        handle ? call_dx_op(p, l, OP_TEXTURE_SAMPLE_POSITION, NULL, LIST(handle, operand(call, 1)))
               : NULL;
    return both ? from_lanes(p, LLVMTypeOf(call), (Value[]){member(p, both, 0), member(p, both, 1)})
                : NULL;
}

/* The operation that gave the operand has been lowered already. */
Value lower_status(struct pass *p, struct lowering *l, Value call)
{
    Value result = LLVMIsAExtractValueInst(operand(call, 0)) ? operand(operand(call, 0), 0) : call;
    const struct dx_op *op = dx_op_called(result);
    if (!op || *op->types != T_DX_LOADED)
        return report(p, call, BAD_STATUS);
    return call_dx_op(p, l, OP_CHECK_ACCESS, p->i32, LIST(member(p, result, 4)));
}

static Value call_atomic(struct pass *p, struct lowering *l, Value atomic, Value handle,
                         const Value at[3])
{
    /* DXIL's numbers, plus one. */
    static const unsigned char numbers[] = {
        [LLVMAtomicRMWBinOpAdd] = 1, [LLVMAtomicRMWBinOpSub] = 1,  [LLVMAtomicRMWBinOpAnd] = 2,
        [LLVMAtomicRMWBinOpOr] = 3,  [LLVMAtomicRMWBinOpXor] = 4,  [LLVMAtomicRMWBinOpMin] = 5,
        [LLVMAtomicRMWBinOpMax] = 6, [LLVMAtomicRMWBinOpUMin] = 7, [LLVMAtomicRMWBinOpUMax] = 8,
        [LLVMAtomicRMWBinOpXchg] = 9};
    Value value = as_integer(p, operand(atomic, 1));
    if (LLVMIsAAtomicCmpXchgInst(atomic)) {
        Value old = call_dx_op(p, l, OP_COMPARE_EXCHANGE, LLVMTypeOf(value),
                               LIST(handle, at[0], at[1], at[2], value, operand(atomic, 2)));
        return old ? from_members(p, LLVMTypeOf(atomic),
                                  LIST(old, compare(p, LLVMIntEQ, old, value)))
                   : NULL;
    }
    LLVMAtomicRMWBinOp kind = LLVMGetAtomicRMWBinOp(atomic);
    if (kind >= COUNT(numbers) || !numbers[kind])
        return report(p, atomic, "DXIL has no such atomic operation; use a compare-exchange loop");
    value = kind == LLVMAtomicRMWBinOpSub ? LLVMBuildNeg(p->builder, value, "") : value;
    Value old = call_dx_op(p, l, OP_ATOMIC, LLVMTypeOf(value),
                           LIST(handle, u32(p, numbers[kind] - 1), at[0], at[1], at[2], value));
    return old ? bitcast(p, old, LLVMTypeOf(atomic)) : NULL;
}

Value lower_atomic(struct pass *p, struct lowering *l, Value atomic)
{
    struct address address = address_of(p, accessed_pointer(atomic));
    if (!is_resource_pointer(address.root)) /* It has been refused and erased. */
        return NULL;
    struct handle_type type = type_of_handle(operand(address.root, 0));
    const char *problem = resource_access_problem(p, atomic, operand(address.root, 0));
    Value handle = problem ? report(p, atomic, "%s", problem)
                           : handle_for(p, l, address.root, TYPED | RAW | MORE_AXES, true);
    if (!handle)
        return NULL;
    Value index = operand(address.root, 1);
    if (type.kind == KIND_STRUCTURED_BUFFER) {
        uint64_t stride = size_of(p->module, type.contents);
        bool is_inside = step_over_elements(p, &index, &address, 1, stride);
        Value within = distance_in(p, &address, 1);
        if (!is_inside)
            enter_element(p, &index, &within, stride);
        return call_atomic(p, l, atomic, handle, (Value[3]){index, within});
    }
    Value offset = distance_in(p, &address, 1);
    if (is_typed(type.kind) && (!LLVMIsNull(offset) || is_vector(type.contents) ||
                                scalar_bits(type.contents) != scalar_bits(accessed_type(atomic))))
        return report(p, atomic,
                      "a typed resource takes atomics only if its element is one scalar");
    Value at[3] = {0};
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(index)); i++)
        at[i] = add(p, defined_lane(p, index, i), offset);
    return call_atomic(p, l, atomic, handle, at);
}
