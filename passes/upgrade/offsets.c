/* LLVM 23 gives a vector of three lanes no room for a fourth, where the host may. */
#include "upgrade/syntax.h"

#include "common/base/address.h"
#include "common/target.h"
#include "model/source.h"

#include <string.h>

static bool is_struct(Type type)
{
    return is_kind(type, LLVMStructTypeKind);
}

static bool is_laid_out_otherwise(Type type)
{
    for (uint64_t i = 0; is_struct(type) && i < member_count(type); i++)
        if (is_laid_out_otherwise(member_type(type, i)) ||
            (!LLVMIsPackedStruct(type) && is_vector(member_type(type, i))))
            return true;
    return is_array(type) ? is_laid_out_otherwise(LLVMGetElementType(type))
                          : is_vector(type) && lane_count(type) == 3;
}

struct extent {
    uint64_t size, alignment;
};

static struct extent extent_of(Module, Type);

/* Up to the start of member `count`, or to the end if there is no such one. */
static struct extent struct_extent(Module module, Type type, uint64_t count)
{
    struct extent all = {0, 1};
    for (uint64_t i = 0; i < member_count(type); i++) {
        struct extent member = extent_of(module, member_type(type, i));
        uint64_t alignment = LLVMIsPackedStruct(type) ? 1 : member.alignment;
        all = (struct extent){ROUND_UP(all.size, alignment), MAX(all.alignment, alignment)};
        if (i == count)
            return all;
        all.size += member.size;
    }
    return (struct extent){ROUND_UP(all.size, all.alignment), all.alignment};
}

static struct extent extent_of(Module module, Type type)
{
    if (is_struct(type))
        return struct_extent(module, type, UINT64_MAX);
    if (!is_array(type) && !is_vector(type))
        return (struct extent){size_of(module, type),
                               LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(module), type)};
    struct extent one = extent_of(module, LLVMGetElementType(type));
    one.size *= is_array(type) ? member_count(type) : lane_count(type);
    return one;
}

static Value in_bytes(struct pass *p, Value gep)
{
    Type type = LLVMIsAGetElementPtrInst(gep) && is_pointer(LLVMTypeOf(gep))
                    ? LLVMGetGEPSourceElementType(gep)
                    : NULL;
    if (!type || !is_laid_out_otherwise(type))
        return NULL;
    Value pointer = operand(gep, 0);
    for (unsigned i = 1; i < operand_count(gep); i++) {
        Value index = operand(gep, i);
        Type step = p->i8;
        if (i > 1 && is_struct(type)) {
            uint32_t field = constant_u32(index);
            index = u32(p, (uint32_t)struct_extent(p->module, type, field).size);
            type = member_type(type, field);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            step = LLVMArrayType2(p->i8, extent_of(p->module, type).size);
        }
        pointer = ir_build_gep(p->builder, step, pointer, &index, 1);
    }
    return pointer == operand(gep, 0) ? NULL : pointer;
}

static bool holds_other_offsets(Type type)
{
    return is_aggregate(type) && is_laid_out_otherwise(type);
}

void restate_offsets(struct pass *p)
{
    static const char problem[] = "this LLVM cannot lay out %s as the IR's data layout does; use "
                                  "vectors of four lanes in it";
    Values globals = {0};
    EACH_GLOBAL (global, p->module) {
        Value initial = LLVMGetInitializer(global);
        if (initial && !LLVMIsNull(initial) && !LLVMIsUndef(initial) &&
            holds_other_offsets(LLVMTypeOf(initial)))
            report(p, global, problem, type_text(p->arena, LLVMTypeOf(initial)));
        PUSH(p->arena, globals, global);
    }
    EACH_INSTRUCTION (access, p->module)
        if (accessed_pointer(access) && holds_other_offsets(accessed_type(access)))
            report(p, access, problem, type_text(p->arena, accessed_type(access)));
    ir_expand_constant_users(globals.at, globals.count);
    rewrite_instructions(p, in_bytes);
}

static bool holds_three_lanes(Type type)
{
    for (uint64_t i = 0; is_struct(type) && i < member_count(type); i++)
        if (holds_three_lanes(member_type(type, i)))
            return true;
    return is_array(type) ? holds_three_lanes(LLVMGetElementType(type))
                          : is_vector(type) && lane_count(type) == 3;
}

/* What a buffer's element or a variable holds. Null for a cbuffer, which states its offsets. */
static Type memory_behind(Value pointer)
{
    Value root = root_of(pointer);
    if (LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == CBUFFER_SPACE)
        return NULL;
    Type handle = is_resource_pointer(root) ? LLVMTypeOf(operand(root, 0)) : NULL;
    return handle && is_target_type(handle, "dx.RawBuffer") &&
                   LLVMGetTargetExtTypeNumTypeParams(handle)
               ? LLVMGetTargetExtTypeTypeParam(handle, 0)
               : variable_type(root);
}

static const char *reliance_on_layout(struct pass *p, Value user, Value pointer)
{
    bool is_copied = LLVMIsAMemIntrinsic(user) && is_pointer(LLVMTypeOf(pointer));
    bool is_in_bytes =
        opcode_of(pointer) == LLVMGetElementPtr && LLVMGetGEPSourceElementType(pointer) == p->i8;
    Type type = is_copied || is_in_bytes ? memory_behind(pointer) : NULL;
    if (!type || !is_aggregate(type) || !holds_three_lanes(type))
        return NULL;
    return is_copied
               ? "clang 21 miscounts the bytes of a struct or array that has a vector of three "
                 "lanes; copy each member"
               : "clang 21's optimizer misplaces what follows a vector of three lanes; make "
                 "the IR with -Xclang -disable-llvm-passes";
}

/* Clang 21 gives such a vector the room of four lanes in DXIL too. */
void renew_data_layout(struct pass *p)
{
    const char *old = LLVMGetDataLayoutStr(p->module);
    if (!is_from_clang(p->arena, p->module, 21) ||
        !after_prefix(LLVMGetTarget(p->module), "dxil") || !*old || strstr(old, "-v96:"))
        return;
    EACH_INSTRUCTION (user, p->module) {
        for (unsigned i = 0; i < operand_count(user); i++) {
            const char *problem = reliance_on_layout(p, user, operand(user, i));
            if (problem)
                report_once(p, user, problem);
        }
    }
    LLVMSetDataLayout(p->module, format(p->arena, "%s-v48:16:16-v96:32:32-v192:64:64", old));
}
