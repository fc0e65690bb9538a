/* The IR's types and constants for HLSL's. */
#include "hlsl/lower/lowering.h"
#include "model/image_formats.h"
#include "model/texture_call.h"

static Type scalar_type_in(struct lowering *l, enum scalar scalar)
{
    unsigned bits = scalar_rows[scalar].bits;
    if (!scalar_is(scalar, REAL))
        return LLVMIntTypeInContext(l->p->context, scalar == S_BOOL ? 1 : bits);
    if (bits == 16)
        return l->p->f16;
    return bits == 32 ? l->p->f32 : l->p->f64;
}

static Type target_type(struct lowering *l, const char *name, Type contents,
                        const unsigned *numbers, unsigned count)
{
    return LLVMTargetExtTypeInContext(l->p->context, name, &contents, contents != NULL,
                                      (unsigned *)numbers, count);
}

#define NUMBERS(...) (const unsigned[]){__VA_ARGS__}, COUNT(((const unsigned[]){__VA_ARGS__}))

static Type feedback_handle(struct lowering *l, TypeRef type)
{
    const char *name = spell_type(l->arena, type->element);
    bool has_regions = same_text(name, "SAMPLER_FEEDBACK_MIP_REGION_USED");
    if (!has_regions && !same_text(name, "SAMPLER_FEEDBACK_MIN_MIP"))
        cannot(l, l->at,
               "a '%s' takes SAMPLER_FEEDBACK_MIN_MIP or SAMPLER_FEEDBACK_MIP_REGION_USED",
               type->object->name);
    return target_type(l, "dx.FeedbackTexture", NULL, NUMBERS(has_regions, type->object->kind));
}

static Type dxil_handle(struct lowering *l, TypeRef type)
{
    const struct object_row *row = type->object;
    unsigned is_writable = row->letter == 'u';
    unsigned is_ordered = !!(row->traits & IS_ORDERED);
    if (row->kind == KIND_SAMPLER)
        return target_type(l, "dx.Sampler", NULL, NUMBERS(!!(row->traits & COMPARES)));
    if (row->kind == KIND_ACCELERATION_STRUCTURE)
        return target_type(l, "dx.RTAccelerationStructure", NULL, NULL, 0);
    if (is_feedback(row->kind))
        return feedback_handle(l, type);
    if (row->kind == KIND_CBUFFER)
        return row->letter == 'b'
                   ? target_type(l, "dx.CBuffer", type_in_buffer(l, type->element, FOR_CBUFFER),
                                 NULL, 0)
                   : target_type(l, "dx.TypedBuffer", LLVMVectorType(l->p->i32, 4),
                                 NUMBERS(0, 0, 0));
    if (!is_typed(row->kind))
        return target_type(l, "dx.RawBuffer",
                           type->element ? type_in_buffer(l, type->element, FOR_STRUCTURED)
                                         : l->p->i8,
                           NUMBERS(is_writable, is_ordered));
    Type texel = stored_type(l, type->element);
    unsigned is_signed = scalar_is(type->element->scalar, SIGNED);
    if (row->kind == KIND_TYPED_BUFFER)
        return target_type(l, "dx.TypedBuffer", texel, NUMBERS(is_writable, is_ordered, is_signed));
    return is_multisampled(row->kind)
               ? target_type(l, "dx.MSTexture", texel,
                             NUMBERS(is_writable, type->length, is_signed, row->kind))
               : target_type(l, "dx.Texture", texel,
                             NUMBERS(is_writable, is_ordered, is_signed, row->kind));
}

static SpvImageFormat image_format(struct lowering *l, TypeRef image)
{
    enum scalar scalar = image->element->scalar;
    if (image->object->letter != 'u' || l->s->options->for_vulkan.has_unknown_image_formats)
        return SpvImageFormatUnknown;
    return format_for(scalar_is(scalar, MINIMUM | PARTIAL) ? 16 : scalar_rows[scalar].bits,
                      image->element->columns, scalar_is(scalar, REAL), scalar_is(scalar, SIGNED));
}

static Type vulkan_handle(struct lowering *l, TypeRef type)
{
    enum { MAYBE_DEPTH = 2 };
    /* By whether it has a sampler, and whether it is signed. */
    static const char *const images[2][2] = {{"spirv.Image", "spirv.SignedImage"},
                                             {"spirv.SampledImage", "spirv.SignedSampledImage"}};
    const struct object_row *row = type->object;
    unsigned is_writable = row->letter == 'u';
    if (row->kind == KIND_SAMPLER)
        return target_type(l, "spirv.Sampler", NULL, NULL, 0);
    if (row->kind == KIND_ACCELERATION_STRUCTURE)
        return target_type(l, "spirv.AccelerationStructure", NULL, NULL, 0);
    if (!is_typed(row->kind)) {
        Type contents =
            type->element ? type_in_buffer(l, type->element, layout_use_of(type)) : l->p->i8;
        return target_type(
            l, "spirv.VulkanBuffer",
            row->kind == KIND_CBUFFER ? contents : LLVMArrayType2(contents, 0),
            NUMBERS(row->letter == 'b' ? SpvStorageClassUniform : SpvStorageClassStorageBuffer,
                    is_writable));
    }
    bool is_attachment = row->traits & IS_ATTACHMENT;
    SpvDim dimension = is_cube(row->kind) ? SpvDimCube : SpvDim1D + axis_count(row->kind) - 1;
    if (!is_texture(row->kind) || is_attachment)
        dimension = is_attachment ? SpvDimSubpassData : SpvDimBuffer;
    return target_type(
        l, images[!!(row->traits & HAS_A_SAMPLER)][scalar_is(type->element->scalar, SIGNED)],
        scalar_of(stored_type(l, type->element)),
        NUMBERS(dimension, MAYBE_DEPTH, is_layered(row->kind), is_multisampled(row->kind),
                is_writable || is_attachment ? 2 : 1, image_format(l, type)));
}

Type handle_type_for(struct lowering *l, TypeRef type)
{
    Type known = map_get(&l->handle_types, type->plain);
    if (known)
        return known;
    if (type->spirv)
        return spirv_type_for(l, type);
    if (type->object->traits & IS_IGNORED || is_stage_object(type)) {
        cannot(l, l->at, "'%s' is not supported in code that the entry point reaches",
               type->object->name);
        known = l->p->i32;
    } else if (l->s->is_for_vulkan ? is_feedback(type->object->kind)
                                   : type->object->traits & HAS_A_SAMPLER) {
        cannot(l, l->at, "%s has no '%s'", l->s->is_for_vulkan ? "Vulkan" : "DXIL",
               type->object->name);
        known = l->p->i32;
    } else if (type->object->traits & IS_FROM_A_HEAP) {
        known = l->p->i32;
    } else {
        known = (l->s->is_for_vulkan ? vulkan_handle : dxil_handle)(l, type);
    }
    map_put(l->arena, &l->handle_types, type->plain, known);
    return known;
}

bool has_counter(struct lowering *l, TypeRef type)
{
    return l->s->is_for_vulkan && type->object &&
           type->object->methods & (M_COUNTER | M_APPEND | M_CONSUME);
}

Type counter_type(struct lowering *l)
{
    return target_type(l, "spirv.VulkanBuffer", l->p->i32,
                       NUMBERS(SpvStorageClassStorageBuffer, 1));
}

/* On Vulkan a counter is a buffer of its own, which goes wherever its owner goes. */
Type value_type_of(struct lowering *l, TypeRef type)
{
    if (has_lanes(type))
        return sequence_of(scalar_type_in(l, type->scalar), lanes_of(type));
    if (type->kind != TYPE_OBJECT)
        return type->kind == TYPE_STRING ? l->p->i32 : l->p->void_type;
    Type handle =
        type->plain->holds_queries || is_stage_object(type) ? l->p->i32 : handle_type_for(l, type);
    return has_counter(l, type)
               ? LLVMStructTypeInContext(l->p->context, (Type[]){handle, counter_type(l)}, 2, false)
               : handle;
}

Type stored_type(struct lowering *l, TypeRef type)
{
    type = type->plain;
    if (type->kind == TYPE_MATRIX)
        return LLVMArrayType2(memory_type(l->p, scalar_type_in(l, type->scalar)), lanes_of(type));
    if (!is_composite(type))
        return memory_type(l->p, value_type_of(l, type));
    Type known = map_get(&l->memory_types, type);
    if (known)
        return known;
    Types slots = {0};
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->slots.count; i++) {
        Type slot = stored_type(l, type->record->slots.at[i]->label.type);
        PUSH(l->arena, slots, slot);
    }
    known = type->kind == TYPE_ARRAY
                ? LLVMArrayType2(stored_type(l, type->element), type->length)
                : LLVMStructTypeInContext(l->p->context, slots.at, (unsigned)slots.count, false);
    map_put(l->arena, &l->memory_types, type, known);
    return known;
}

static Value constant_lanes(Type type, TypeRef source, const Number *leaves)
{
    Value lanes[MAX_LANES];
    Type scalar = is_array(type) ? LLVMGetElementType(type) : scalar_of(type);
    for (unsigned i = 0; i < lanes_of(source); i++)
        lanes[i] = is_float(scalar) ? LLVMConstReal(scalar, leaves[i].real)
                                    : ir_constant_integer(scalar, leaves[i].bits,
                                                          scalar_is(source->scalar, SIGNED));
    if (is_array(type))
        return LLVMConstArray2(scalar, lanes, lanes_of(source));
    return is_vector(type) ? LLVMConstVector(lanes, lanes_of(source)) : lanes[0];
}

Value constant_value(struct lowering *l, TypeRef type, const Number *leaves)
{
    return constant_lanes(value_type_of(l, type), type, leaves);
}

Value constant_for(struct lowering *l, TypeRef type, const Number *leaves)
{
    type = type->plain;
    Type stored = stored_type(l, type);
    if (!type->holds_numbers)
        return type->holds_objects ? LLVMGetPoison(stored) : LLVMConstNull(stored);
    if (!leaves && !type->holds_objects)
        return LLVMConstNull(stored);
    if (!is_composite(type))
        return constant_lanes(stored, type, leaves);
    size_t count = type->kind == TYPE_ARRAY ? type->length : type->record->slots.count;
    if (!spend(l, count))
        return LLVMGetPoison(stored);
    Value *parts = NEW(l->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        TypeRef part =
            type->kind == TYPE_ARRAY ? type->element : type->record->slots.at[i]->label.type->plain;
        parts[i] = constant_for(l, part, leaves);
        leaves = leaves ? leaves + part->leaves : NULL;
    }
    return type->kind == TYPE_ARRAY
               ? LLVMConstArray2(LLVMGetElementType(stored), parts, count)
               : LLVMConstStructInContext(l->p->context, parts, (unsigned)count, false);
}
