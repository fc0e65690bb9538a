/* The back end cannot declare unbounded arrays, query sizes or choose the right capabilities and
 * scopes. So each use of a descriptor, each atomic and each wave operation becomes a call to an
 * undefined function of plain numbers, which spirv/binary/ replaces in the back end's output. */
#include "spirv/outline.h"

#include "common/base/address.h"
#include "model/resources.h"
#include "model/source.h"
#include "spirv/operations.h"
#include "spirv/passes.h"
#include "spirv/views.h"

#include <string.h>

struct outliner {
    struct resources resources;
    struct signature signature;
    struct map descriptors; /* By resource, or by the push constants' variable. */
    struct map known;       /* From a function type to its stand-ins. */
    StandIns stand_ins;
};

static void describe_image(Type handle, struct descriptor *out)
{
    static const enum descriptor_kind kinds[2][2] = {{SAMPLED_IMAGE, UNIFORM_TEXEL_BUFFER},
                                                     {STORAGE_IMAGE, STORAGE_TEXEL_BUFFER}};
    for (unsigned i = 0; i < IMAGE_PARAMETERS; i++)
        out->image[i] = LLVMGetTargetExtTypeIntParam(handle, i);
    out->kind = kinds[out->is_writable][out->image[IMAGE_DIMENSION] == SpvDimBuffer];
    out->has_sampler = is_target_type(handle, "spirv.SampledImage");
}

static struct descriptor *describe(struct pass *p, const struct binding *binding)
{
    const struct handle_type *type = &binding->type;
    struct descriptor *descriptor = NEW(p->arena, struct descriptor, 1);
    *descriptor = (struct descriptor){SAMPLER,
                                      binding->name,
                                      binding->space,
                                      binding->lower_bound,
                                      binding->size == UNBOUNDED ? 0 : binding->size,
                                      .is_writable = type->class == CLASS_UAV,
                                      .is_coherent = type->is_coherent,
                                      .is_signed = type->is_signed};
    if (is_typed(type->kind)) {
        describe_image(binding->handle, descriptor);
        /* Vulkan's texels have 32 bits in the shader, however narrow they are in memory. */
        descriptor->element = scalar_bits(type->contents) > 16 ? type->contents
                              : is_float(type->contents)       ? p->f32
                                                               : p->i32;
    } else if (type->kind != KIND_SAMPLER) {
        descriptor->kind = type->kind == KIND_CBUFFER ? UNIFORM_BUFFER : STORAGE_BUFFER;
        descriptor->element = view_element(binding->handle);
        descriptor->length = (uint32_t)member_count(contents_of(binding->handle));
    }
    return descriptor;
}

static void describe_resources(struct pass *p, struct outliner *o)
{
    struct descriptor *before = NULL;
    EACH (each, o->resources.all) {
        struct descriptor *descriptor = describe(p, &(*each)->binding);
        if (before && before->is_writable && descriptor->is_writable &&
            before->set == descriptor->set && before->binding == descriptor->binding)
            before->is_aliased = descriptor->is_aliased = true;
        map_put(p->arena, &o->descriptors, *each, before = descriptor);
    }
    EACH_GLOBAL (global, p->module) {
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) != PUSH_CONSTANT_SPACE ||
            !LLVMGetFirstUse(global))
            continue;
        Type array = LLVMGlobalGetValueType(global);
        struct descriptor *block = NEW(p->arena, struct descriptor, 1);
        *block = (struct descriptor){PUSH_CONSTANTS, format(p->arena, "%s", name_of(global)),
                                     .count = 1, .element = member_type(array, 0),
                                     .length = (uint32_t)member_count(array)};
        map_put(p->arena, &o->descriptors, global, block);
    }
}

static bool same_stand_in(const struct stand_in *a, const struct stand_in *b)
{
    return a->expand == b->expand && a->opcode == b->opcode && a->capability == b->capability &&
           a->literal == b->literal && a->descriptor == b->descriptor &&
           a->indexing == b->indexing && a->constant == b->constant && a->texture == b->texture &&
           a->sampler == b->sampler && a->sampler_indexing == b->sampler_indexing &&
           a->element == b->element;
}

Value call_stand_in(struct pass *p, struct outliner *o, struct stand_in wanted, Type result,
                    Values arguments)
{
    const void *key = wanted.descriptor ? (void *)wanted.descriptor : result;
    VEC(size_t) *similar = map_get(&o->known, key);
    if (!similar)
        map_put(p->arena, &o->known, key, similar = arena_allocate(p->arena, sizeof *similar));
    wanted.type = function_type_for(p, result, arguments.at, arguments.count);
    size_t number = o->stand_ins.count;
    EACH (known, *similar)
        if (o->stand_ins.at[*known].type == wanted.type &&
            same_stand_in(&o->stand_ins.at[*known], &wanted))
            number = *known;
    if (number == o->stand_ins.count) {
        PUSH(p->arena, *similar, number);
        PUSH(p->arena, o->stand_ins, wanted);
    }
    Value callee =
        declare_function(p, format(p->arena, STAND_IN_PREFIX "%zu", number), wanted.type);
    return call_function(p, callee, arguments.at, arguments.count);
}

/* A stand-in's first argument is the index into its array of descriptors. */
void take_handle(struct pass *p, struct outliner *o, Value handle, struct stand_in *stand_in,
                 Values *arguments)
{
    Value index = binds_an_array(handle) ? operand(handle, BINDING_INDEX) : u32(p, 0);
    if (is_shader_call(index, "resource.nonuniformindex")) {
        stand_in->indexing |= NON_UNIFORM_INDEX;
        index = operand(index, 0);
    }
    stand_in->indexing |= is_constant_int(index) ? 0 : DYNAMIC_INDEX;
    stand_in->descriptor = map_get(&o->descriptors, map_get(&o->resources.by_call, handle));
    PUSH(p->arena, *arguments, index);
}

/* Then come the element's index, and the lane's if the pointer is to one. */
static void take_pointer(struct pass *p, struct outliner *o, Value pointer,
                         struct stand_in *stand_in, Values *arguments)
{
    Value root = root_of(pointer);
    if (is_resource_pointer(root)) {
        take_handle(p, o, operand(root, 0), stand_in, arguments);
        PUSH(p->arena, *arguments, operand(root, 1));
    } else {
        stand_in->descriptor = map_get(&o->descriptors, root);
        PUSH(p->arena, *arguments, u32(p, 0));
    }
    if (pointer != root)
        PUSH(p->arena, *arguments, operand(pointer, 2));
}

static Value outline_access(struct pass *p, struct outliner *o, Value access)
{
    Value pointer = accessed_pointer(access);
    Value root = root_of(pointer);
    bool is_plain = LLVMIsALoadInst(access) || LLVMIsAStoreInst(access);
    struct stand_in stand_in = {.expand = is_plain ? expand_access : expand_atomic};
    Values arguments = {0};
    if (is_resource_pointer(root) ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == PUSH_CONSTANT_SPACE)
        take_pointer(p, o, pointer, &stand_in, &arguments);
    else if (is_plain)
        return NULL;
    else /* The back end would cast a pointer that is passed, so a load points the way. */
        PUSH(p->arena, arguments, load(p, accessed_type(access), pointer));
    for (unsigned i = operand_count(access); i--;)
        if (operand(access, i) != pointer)
            PUSH(p->arena, arguments, operand(access, i));
    if (is_plain) {
        stand_in.opcode = LLVMIsALoadInst(access) ? SpvOpLoad : SpvOpStore;
        return call_stand_in(p, o, stand_in, LLVMTypeOf(access), arguments);
    }
    bool compares = LLVMIsAAtomicCmpXchgInst(access);
    stand_in.opcode =
        compares ? SpvOpAtomicCompareExchange : atomic_opcode(LLVMGetAtomicRMWBinOp(access));
    Value old = call_stand_in(p, o, stand_in, accessed_type(access), arguments);
    return compares ? from_members(p, LLVMTypeOf(access),
                                   LIST(old, compare(p, LLVMIntEQ, old, operand(access, 1))))
                    : old;
}

/* Between a texel as the IR has it and as Vulkan does: four lanes of the descriptor's scalar. */
static Value convert_texel(struct pass *p, Value texel, Type type, bool is_signed)
{
    Value lanes[4];
    Type scalar = scalar_of(type);
    if (LLVMTypeOf(texel) == type)
        return texel;
    for (unsigned i = 0; i < lane_count(type); i++) {
        lanes[i] = lane(p, texel, i < lane_count(LLVMTypeOf(texel)) ? i : 0);
        lanes[i] = is_float(scalar) ? LLVMBuildFPCast(p->builder, lanes[i], scalar, "")
                                    : (is_signed ? resize_signed : resize)(p, lanes[i], scalar);
    }
    return from_lanes(p, type, lanes);
}

Value call_with_texels(struct pass *p, struct outliner *o, struct stand_in stand_in, Type result,
                       Values arguments)
{
    Type texel = LLVMVectorType(stand_in.descriptor->element, 4);
    if (!is_void(result))
        return convert_texel(p, call_stand_in(p, o, stand_in, texel, arguments), result, false);
    arguments.at[2] = convert_texel(p, arguments.at[2], texel, stand_in.descriptor->is_signed);
    return call_stand_in(p, o, stand_in, result, arguments);
}

static Value outline_call(struct pass *p, struct outliner *o, Value call,
                          const struct spirv_operation *operation)
{
    Type result = LLVMTypeOf(call);
    bool of_floats = operation->float_opcode && is_float(result);
    struct stand_in stand_in = {operation->expand,
                                of_floats ? operation->float_opcode : operation->opcode,
                                operation->capability, .literal = operation->literal};
    Values arguments = {0};
    if (operation->expand == expand_specialization) {
        stand_in.literal = constant_u32(operand(call, 0));
        stand_in.constant = operand(call, 1);
        return call_stand_in(p, o, stand_in, result, arguments);
    }
    for (unsigned i = 0; i < operand_count(call); i++) {
        if (is_binding(operand(call, i)))
            take_handle(p, o, operand(call, i), &stand_in, &arguments);
        else
            PUSH(p->arena, arguments, operand(call, i));
    }
    bool moves_texels =
        operation->expand == expand_image_read || operation->expand == expand_image_write;
    return (moves_texels ? call_with_texels : call_stand_in)(p, o, stand_in, result, arguments);
}

static Value outline(struct pass *p, struct outliner *o, Value instruction)
{
    if (accessed_pointer(instruction))
        return outline_access(p, o, instruction);
    if (LLVMIsAExtractValueInst(instruction) && LLVMIsAInsertValueInst(operand(instruction, 0)))
        return member(p, operand(instruction, 0), *LLVMGetIndices(instruction));
    const struct spirv_operation *operation = spirv_operation_called(p, instruction);
    if (operation && operation->expand == expand_texture_call)
        return outline_texture_call(p, o, instruction);
    if (operation && operation->expand == expand_stage_access)
        return outline_stage_access(p, o, &o->signature, instruction);
    return operation && operation->expand ? outline_call(p, o, instruction, operation) : NULL;
}

StandIns outline_operations(struct pass *p)
{
    struct outliner *o = NEW(p->arena, struct outliner, 1);
    o->resources = find_resources(p->faults, p->module, VULKAN_BINDINGS);
    o->signature = read_signature(p->faults, p->module);
    describe_resources(p, o);
    REWRITE_INSTRUCTIONS(p, instruction, outline(p, o, instruction));
    run_stock(p, "function(dce)");
    return o->stand_ins;
}
