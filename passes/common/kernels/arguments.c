#include "common/kernels/arguments.h"

#include "common/target.h"

enum { STORAGE_BUFFER_CLASS = 12 };

static const char block_name[] = "Arguments";

static const char *parameter_name(struct pass *p, Value kernel, unsigned number)
{
    const char *name = name_of(LLVMGetParam(kernel, number));
    return *name ? name : format(p->arena, "argument%u", number);
}

static Value bind(struct pass *p, Type handle, uint32_t number, const char *name)
{
    return call_shader_intrinsic(
        p, "resource.handlefrombinding", handle,
        LIST(u32(p, 0), u32(p, number), u32(p, 1), u32(p, 0), string_constant(p, name)));
}

static Value start_of(struct pass *p, Value handle, unsigned space)
{
    return call_shader_intrinsic(p, "resource.getpointer",
                                 LLVMPointerTypeInContext(p->context, space),
                                 LIST(handle, u32(p, 0)));
}

static Value bind_buffer(struct pass *p, uint32_t number, const char *name)
{
    Type handle = targets_dxil(p)
                      ? LLVMTargetExtTypeInContext(p->context, "dx.RawBuffer", &p->i8, 1,
                                                   (unsigned[]){true, false}, 2)
                      : LLVMTargetExtTypeInContext(p->context, "spirv.VulkanBuffer",
                                                   (Type[]){LLVMArrayType2(p->i8, 0)}, 1,
                                                   (unsigned[]){STORAGE_BUFFER_CLASS, true}, 2);
    return start_of(p, bind(p, handle, number, name), targets_dxil(p) ? 0 : STORAGE_SPACE);
}

static Value bind_block(struct pass *p, Type contents)
{
    if (targets_dxil(p)) {
        Type handle = LLVMTargetExtTypeInContext(p->context, "dx.CBuffer", &contents, 1, NULL, 0);
        return start_of(p, bind(p, handle, 0, block_name), CBUFFER_SPACE);
    }
    return LLVMAddGlobalInAddressSpace(p->module, contents, block_name, PUSH_CONSTANT_SPACE);
}

static const char *parameter_problem(Value kernel, unsigned number)
{
    Type type = LLVMTypeOf(LLVMGetParam(kernel, number));
    if (parameter_has(kernel, number, "byval") || parameter_has(kernel, number, "sret") ||
        parameter_has(kernel, number, "dead_on_return"))
        return "is a struct; pass a pointer to it, or its members";
    if (is_pointer(type))
        return LLVMGetPointerAddressSpace(type) ? "must point into address space 0" : NULL;
    bool is_number = !is_vector(type) && scalar_bits(type) && scalar_bits(type) <= 64;
    return is_number ? NULL : "must be a pointer, or a number of at most 64 bits";
}

/* A narrower number lies in the low bits of a word, which needs no feature of the device. */
static Type slot_type(struct pass *p, Type number)
{
    if (number == p->f32 || number == p->f64)
        return number;
    return scalar_bits(number) > 32 ? p->i64 : p->i32;
}

static Value load_number(struct pass *p, Value block, Type contents, unsigned slot, Type type)
{
    Value offset = u32(p, (uint32_t)member_offset(p->module, contents, slot));
    Value bits = load(p, member_type(contents, slot), byte_pointer(p, block, offset));
    return LLVMTypeOf(bits) == type
               ? bits
               : bitcast(p, resize(p, bits, integer_type(type, scalar_bits(type))), type);
}

Values fetch_arguments(struct pass *p, Value kernel)
{
    unsigned count = LLVMCountParams(kernel);
    unsigned *slot_of = NEW(p->arena, unsigned, count);
    Types slots = {0};
    uint64_t size = 0;
    for (unsigned i = 0; i < count; i++) {
        Type type = LLVMTypeOf(LLVMGetParam(kernel, i));
        if (parameter_problem(kernel, i))
            fail(p, kernel, "the parameter %s %s", quoted(p->arena, parameter_name(p, kernel, i)),
                 parameter_problem(kernel, i));
        if (is_pointer(type) || p->stopped)
            continue;
        uint64_t own_size = scalar_bits(slot_type(p, type)) / 8;
        if (size % own_size)
            PUSH(p->arena, slots, p->i32);
        slot_of[i] = (unsigned)slots.count;
        PUSH(p->arena, slots, slot_type(p, type));
        size = ROUND_UP(size, own_size) + own_size;
    }
    Type contents = LLVMStructTypeInContext(p->context, slots.at, (unsigned)slots.count, true);
    Value block = slots.count ? bind_block(p, contents) : NULL;
    Values arguments = {0};
    for (unsigned i = 0, buffers = 0; i < count && !p->stopped; i++) {
        Type type = LLVMTypeOf(LLVMGetParam(kernel, i));
        Value argument =
            is_pointer(type)
                ? LLVMBuildPointerCast(
                      p->builder, bind_buffer(p, buffers++, parameter_name(p, kernel, i)), type, "")
                : load_number(p, block, contents, slot_of[i], type);
        PUSH(p->arena, arguments, argument);
    }
    return arguments;
}
