#include "support/types.h"

#include "support/text.h"

bool is_kind(Type type, LLVMTypeKind kind)
{
    return LLVMGetTypeKind(type) == kind;
}

bool is_vector(Type type)
{
    return is_kind(type, LLVMVectorTypeKind);
}

bool is_array(Type type)
{
    return is_kind(type, LLVMArrayTypeKind);
}

bool is_pointer(Type type)
{
    return is_kind(type, LLVMPointerTypeKind);
}

bool is_void(Type type)
{
    return is_kind(type, LLVMVoidTypeKind);
}

bool is_aggregate(Type type)
{
    return is_kind(type, LLVMStructTypeKind) || is_array(type);
}

bool is_float(Type type)
{
    return scalar_bits(type) && !integer_width(type);
}

bool is_target_type(Type type, const char *name)
{
    return is_kind(type, LLVMTargetExtTypeKind) && same_text(LLVMGetTargetExtTypeName(type), name);
}

unsigned integer_width(Type type)
{
    Type scalar = scalar_of(type);
    return is_kind(scalar, LLVMIntegerTypeKind) ? LLVMGetIntTypeWidth(scalar) : 0;
}

unsigned scalar_bits(Type type)
{
    switch (LLVMGetTypeKind(scalar_of(type))) {
    case LLVMHalfTypeKind:
        return 16;
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
        return 64;
    default:
        return integer_width(type);
    }
}

unsigned lane_count(Type type)
{
    return is_vector(type) ? LLVMGetVectorSize(type) : 1;
}

char type_letter(Type scalar)
{
    unsigned bits = scalar_bits(scalar);
    if (is_float(scalar))
        return "hfd"[bits / 32];
    return bits && bits <= 64 && !(bits & (bits - 1)) ? "b??cwil"[__builtin_ctz(bits)] : '?';
}

Type scalar_of(Type type)
{
    return is_vector(type) ? LLVMGetElementType(type) : type;
}

Type sequence_of(Type scalar, unsigned lanes)
{
    return lanes > 1 ? LLVMVectorType(scalar, lanes) : scalar;
}

Type with_lanes_of(Type shape, Type scalar)
{
    return is_vector(shape) ? LLVMVectorType(scalar, lane_count(shape)) : scalar;
}

Type integer_type(Type any, unsigned bits)
{
    return LLVMIntTypeInContext(LLVMGetTypeContext(any), bits);
}

uint64_t member_count(Type aggregate)
{
    return is_kind(aggregate, LLVMStructTypeKind) ? LLVMCountStructElementTypes(aggregate)
                                                  : LLVMGetArrayLength2(aggregate);
}

Type member_type(Type aggregate, uint64_t index)
{
    return is_kind(aggregate, LLVMStructTypeKind)
               ? LLVMStructGetTypeAtIndex(aggregate, (unsigned)index)
               : LLVMGetElementType(aggregate);
}

uint64_t member_offset(Module module, Type aggregate, uint64_t index)
{
    if (is_kind(aggregate, LLVMStructTypeKind))
        return LLVMOffsetOfElement(LLVMGetModuleDataLayout(module), aggregate, (unsigned)index);
    return index * size_of(module, LLVMGetElementType(aggregate));
}

uint64_t size_of(Module module, Type type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type);
}

uint64_t store_size_of(Module module, Type type)
{
    return LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module), type);
}

const char *type_text(struct arena *arena, Type type)
{
    if (is_kind(type, LLVMStructTypeKind) && LLVMGetStructName(type))
        return quoted(arena, LLVMGetStructName(type));
    char *printed = LLVMPrintTypeToString(type);
    const char *copy = format(arena, "%s", printed);
    LLVMDisposeMessage(printed);
    return copy;
}

Type without_pointers(struct arena *arena, Module module, Type type)
{
    if (is_pointer(scalar_of(type)))
        return with_lanes_of(type,
                             integer_type(type, 8 * (unsigned)size_of(module, scalar_of(type))));
    if (is_array(type))
        return LLVMArrayType2(without_pointers(arena, module, member_type(type, 0)),
                              member_count(type));
    if (!is_aggregate(type))
        return type;
    unsigned count = (unsigned)member_count(type);
    Type *members = NEW(arena, Type, count);
    for (unsigned i = 0; i < count; i++)
        members[i] = without_pointers(arena, module, member_type(type, i));
    return LLVMStructTypeInContext(LLVMGetTypeContext(type), members, count,
                                   LLVMIsPackedStruct(type));
}

const char *foreign_float_problem(Type type)
{
    static const char *const problems[] = {
        [LLVMBFloatTypeKind] = "shaders have no 'bfloat', as for '__bf16'; use 'float'",
        [LLVMX86_FP80TypeKind] = "shaders have no 'x86_fp80', as for 'long double'; use 'double'",
        [LLVMFP128TypeKind] = "shaders have no 'fp128', as for 'long double'; use 'double'",
        [LLVMPPC_FP128TypeKind] =
            "shaders have no 'ppc_fp128', as for 'long double'; use 'double'"};
    LLVMTypeKind kind = LLVMGetTypeKind(scalar_of(type));
    return kind < COUNT(problems) ? problems[kind] : NULL;
}
