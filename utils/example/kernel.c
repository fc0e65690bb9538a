/* Builds this kernel with LLVM-C, for either target:
 *
 *     RWStructuredBuffer<uint> Squares : register(u0);
 *     [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) { Squares[id] = id * id; }
 */
#include "kernel.h"

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <string.h>

/* Only the handle's type, the pointer's address space and the intrinsics' names differ. */
struct dialect {
    const char *triple, *thread_id, *bind, *get_pointer;
    unsigned address_space;
};

static const struct dialect dialects[] = {
    [DXIL] = {"dxil-pc-shadermodel6.6-compute", "llvm.dx.thread.id",
              "llvm.dx.resource.handlefrombinding", "llvm.dx.resource.getpointer", 0},
    [SPIRV] = {"spirv1.6-unknown-vulkan1.3-compute", "llvm.spv.thread.id",
               "llvm.spv.resource.handlefrombinding", "llvm.spv.resource.getpointer", 11},
};

static LLVMTypeRef handle_type(LLVMContextRef context, enum target target)
{
    LLVMTypeRef element = LLVMInt32TypeInContext(context);
    LLVMTypeRef array = LLVMArrayType2(element, 0);
    if (target == DXIL) /* Writable, and not rasterizer-ordered. */
        return LLVMTargetExtTypeInContext(context, "dx.RawBuffer", &element, 1, (unsigned[]){1, 0},
                                          2);
    /* In the storage class StorageBuffer, and writable. */
    return LLVMTargetExtTypeInContext(context, "spirv.VulkanBuffer", &array, 1, (unsigned[]){12, 1},
                                      2);
}

static LLVMValueRef call(LLVMBuilderRef builder, const char *name, LLVMTypeRef *overloads,
                         size_t overload_count, LLVMValueRef *arguments, unsigned count)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(
        module, id, overloads, LLVMIntrinsicIsOverloaded(id) ? overload_count : 0);
    return LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

LLVMModuleRef build_kernel(LLVMContextRef context, enum target target)
{
    const struct dialect *dialect = &dialects[target];
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("squares", context);
    LLVMSetTarget(module, dialect->triple);
    LLVMValueRef entry = LLVMAddFunction(
        module, "main", LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, false));
    LLVMAddTargetDependentFunctionAttr(entry, "hlsl.shader", "compute");
    LLVMAddTargetDependentFunctionAttr(entry, "hlsl.numthreads", "8,1,1");

    LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, entry, ""));
    LLVMTypeRef word = LLVMInt32TypeInContext(context);
    LLVMTypeRef types[] = {LLVMPointerTypeInContext(context, dialect->address_space),
                           handle_type(context, target)};
    LLVMValueRef zero = LLVMConstNull(word);
    LLVMValueRef id = call(builder, dialect->thread_id, &word, 1, &zero, 1);
    /* The space, the register, the size of the range, the index into it, and the name. */
    LLVMValueRef binding[] = {zero, zero, LLVMConstInt(word, 1, false), zero,
                              LLVMBuildGlobalString(builder, "Squares", "")};
    LLVMValueRef buffer = call(builder, dialect->bind, &types[1], 1, binding, 5);
    LLVMValueRef place =
        call(builder, dialect->get_pointer, types, 2, (LLVMValueRef[]){buffer, id}, 2);
    LLVMBuildStore(builder, LLVMBuildMul(builder, id, id, ""), place);
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    return module;
}
