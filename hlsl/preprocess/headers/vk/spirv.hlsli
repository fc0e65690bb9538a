// Numbers of SPIR-V by their names, and pointers into groupshared memory.
#pragma once

namespace vk {

enum Scope {
    ScopeCrossDevice,
    ScopeDevice,
    ScopeWorkgroup,
    ScopeSubgroup,
    ScopeInvocation,
    ScopeQueueFamily,
    ScopeShaderCallKHR,
    ScopeQueueFamilyKHR = ScopeQueueFamily,
    ScopeMax = 0x7fffffff
};

enum StorageClass { StorageClassWorkgroup = 4 };

enum MemoryAccessMask {
    MemoryAccessMaskNone = 0,
    MemoryAccessVolatileMask = 1 << 0,
    MemoryAccessAlignedMask = 1 << 1,
    MemoryAccessNontemporalMask = 1 << 2,
    MemoryAccessMakePointerAvailableMask = 1 << 3,
    MemoryAccessMakePointerVisibleMask = 1 << 4,
    MemoryAccessNonPrivatePointerMask = 1 << 5,
    MemoryAccessAliasScopeINTELMaskMask = 1 << 16,
    MemoryAccessNoAliasINTELMaskMask = 1 << 17,
    MemoryAccessMakePointerAvailableKHRMask = MemoryAccessMakePointerAvailableMask,
    MemoryAccessMakePointerVisibleKHRMask = MemoryAccessMakePointerVisibleMask,
    MemoryAccessNonPrivatePointerKHRMask = MemoryAccessNonPrivatePointerMask
};

enum CooperativeMatrixUse {
    CooperativeMatrixUseMatrixAKHR,
    CooperativeMatrixUseMatrixBKHR,
    CooperativeMatrixUseMatrixAccumulatorKHR,
    CooperativeMatrixUseMax = 0x7fffffff
};

enum CooperativeMatrixLayout {
    CooperativeMatrixLayoutRowMajorKHR,
    CooperativeMatrixLayoutColumnMajorKHR,
    CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202,
    CooperativeMatrixLayoutColumnBlockedInterleavedARM,
    CooperativeMatrixLayoutMax = 0x7fffffff
};

enum CooperativeMatrixOperandsMask {
    CooperativeMatrixOperandsMaskNone = 0,
    CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 1 << 0,
    CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 1 << 1,
    CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 1 << 2,
    CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 1 << 3,
    CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 1 << 4
};

namespace detail {
enum { OpTypePointer = 32, OpCopyObject = 83 };

template <uint storage_class, typename T>
using Pointer =
    vk::SpirvOpaqueType<OpTypePointer, vk::Literal<vk::integral_constant<uint, storage_class>>, T>;
} // namespace detail

template <typename T> using WorkgroupSpirvPointer = const detail::Pointer<StorageClassWorkgroup, T>;

template <typename T>
[[vk::ext_instruction(detail::OpCopyObject)]]
WorkgroupSpirvPointer<T> GetGroupSharedAddress([[vk::ext_reference]] T variable);

} // namespace vk
