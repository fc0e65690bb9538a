// The matrices of SPV_KHR_cooperative_matrix, which the threads of a scope hold between them.
#pragma once

#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error "cooperative matrices need SPIR-V 1.6; pass -fspv-target-env=vulkan1.3"
#endif

#include <vk/opcode_selector.h>

namespace vk {
namespace detail {
enum {
    OpLoad = 61,
    OpStore,
    OpAccessChain = 65,
    OpCompositeConstruct = 80,
    OpMatrixTimesScalar = 143,
    OpTypeCooperativeMatrix = 4456,
    OpCooperativeMatrixLoad,
    OpCooperativeMatrixStore,
    OpCooperativeMatrixMulAdd
};
enum { CapabilityVulkanMemoryModel = 5345, CapabilityCooperativeMatrix = 6022 };

static const uint FunctionStorage = 7;
static const uint SharedRead = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint SharedWrite =
    MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

template <typename Matrix> uint __builtin_spv_CooperativeMatrixLengthKHR();

template <typename R, typename Matrix>
[[vk::ext_instruction(OpAccessChain)]] R Component([[vk::ext_reference]] Matrix m, uint index);

template <typename Matrix, typename T>
[[vk::ext_instruction(OpCooperativeMatrixLoad)]]
Matrix Read([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint mask);

template <typename Matrix, typename T>
[[vk::ext_instruction(OpCooperativeMatrixLoad)]]
Matrix Read([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint mask,
            uint scope);

template <typename Matrix, typename P>
[[vk::ext_instruction(OpCooperativeMatrixLoad)]]
Matrix ReadAt(P pointer, uint layout, uint stride, [[vk::ext_literal]] uint mask, uint scope);

template <typename Matrix, typename T>
[[vk::ext_instruction(OpCooperativeMatrixStore)]]
void Write([[vk::ext_reference]] T first, Matrix m, uint layout, uint stride,
           [[vk::ext_literal]] uint mask);

template <typename Matrix, typename T>
[[vk::ext_instruction(OpCooperativeMatrixStore)]]
void Write([[vk::ext_reference]] T first, Matrix m, uint layout, uint stride,
           [[vk::ext_literal]] uint mask, uint scope);

template <typename Matrix, typename P>
[[vk::ext_instruction(OpCooperativeMatrixStore)]]
void WriteAt(P pointer, Matrix m, uint layout, uint stride, [[vk::ext_literal]] uint mask,
             uint scope);

template <typename A, typename B, typename C>
[[vk::ext_instruction(OpCooperativeMatrixMulAdd)]]
C MulAdd(A a, B b, C c, [[vk::ext_literal]] uint operands);

template <uint more, typename T, typename A, typename B, typename C> C MultiplyAdd(A a, B b, C c)
{
    const uint all_signed = 0xf;
    return C::Of(MulAdd(a._matrix, b._matrix, c._matrix, all_signed * Scalar<T>::is_signed | more));
}
} // namespace detail

namespace khr {
template <typename T, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    using Self = CooperativeMatrix;
    using Arithmetic = util::ArithmeticSelector<T>;
    using Place = detail::Pointer<detail::FunctionStorage, T>;
    using SpirvMatrixType [[vk::ext_extension("SPV_KHR_cooperative_matrix"),
                            vk::ext_capability(detail::CapabilityCooperativeMatrix),
                            vk::ext_capability(detail::CapabilityVulkanMemoryModel)]] =
        vk::SpirvOpaqueType<detail::OpTypeCooperativeMatrix, T, (uint)scope, rows, columns, (uint)use>;

    static const bool hasSignedIntegerComponentType = detail::Scalar<T>::is_signed;
    SpirvMatrixType _matrix;

    static Self Of(SpirvMatrixType value)
    {
        Self made = {value};
        return made;
    }

    static Self Splat(T value)
    {
        return Of(detail::Apply<detail::OpCompositeConstruct, SpirvMatrixType>(value));
    }

    // These three are about the components that one thread holds.
    static uint GetLength()
    {
        return detail::__builtin_spv_CooperativeMatrixLengthKHR<SpirvMatrixType>();
    }

    T Get(uint index)
    {
        return detail::Apply<detail::OpLoad, T>(detail::Component<Place>(_matrix, index));
    }

    void Set(T value, uint index)
    {
        detail::Apply<detail::OpStore, void>(detail::Component<Place>(_matrix, index), value);
    }

    Self negate() { return Of(Arithmetic::Negate(_matrix)); }
    Self operator+(Self other) { return Of(Arithmetic::Add(_matrix, other._matrix)); }
    Self operator-(Self other) { return Of(Arithmetic::Sub(_matrix, other._matrix)); }
    Self operator*(Self other) { return Of(Arithmetic::Mul(_matrix, other._matrix)); }
    Self operator/(Self other) { return Of(Arithmetic::Div(_matrix, other._matrix)); }

    Self operator*(T factor)
    {
        return Of(detail::Apply<detail::OpMatrixTimesScalar, SpirvMatrixType>(_matrix, factor));
    }

    template <typename U> CooperativeMatrix<U, scope, rows, columns, use> cast()
    {
        using Other = CooperativeMatrix<U, scope, rows, columns, use>;
        using Converted = typename Other::SpirvMatrixType;
        using B = typename detail::Between<T, U>::Type;
        using Resized = typename CooperativeMatrix<B, scope, rows, columns, use>::SpirvMatrixType;
        Resized resized = util::ConversionSelector<T, B>::template Convert<Resized>(_matrix);
        return Other::Of(util::ConversionSelector<B, U>::template Convert<Converted>(resized));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    static Self Load(StructuredBuffer<E> buffer, uint index, uint stride)
    {
        return Of(detail::Read<SpirvMatrixType>(buffer[index], layout, stride, mask));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    static Self Load(RWStructuredBuffer<E> buffer, uint index, uint stride)
    {
        return Of(detail::Read<SpirvMatrixType>(buffer[index], layout, stride, mask));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    static Self Load(WorkgroupSpirvPointer<E> pointer, uint stride)
    {
        return Of(detail::ReadAt<SpirvMatrixType>(pointer, layout, stride, mask | detail::SharedRead,
                                                  ScopeWorkgroup));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    static Self CoherentLoad(globallycoherent RWStructuredBuffer<E> buffer, uint index, uint stride)
    {
        return Of(detail::Read<SpirvMatrixType>(buffer[index], layout, stride,
                                                mask | detail::SharedRead, ScopeQueueFamily));
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    void Store(RWStructuredBuffer<E> buffer, uint index, uint stride)
    {
        detail::Write(buffer[index], _matrix, layout, stride, mask);
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    void Store(WorkgroupSpirvPointer<E> pointer, uint stride)
    {
        detail::WriteAt(pointer, _matrix, layout, stride, mask | detail::SharedWrite, ScopeWorkgroup);
    }

    template <uint mask, CooperativeMatrixLayout layout, typename E>
    void CoherentStore(globallycoherent RWStructuredBuffer<E> buffer, uint index, uint stride)
    {
        detail::Write(buffer[index], _matrix, layout, stride, mask | detail::SharedWrite,
                      ScopeQueueFamily);
    }

    // The same, without memory operands.
    template <CooperativeMatrixLayout layout, typename Buffer>
    static Self Load(Buffer buffer, uint index, uint stride)
    {
        return Load<0, layout>(buffer, index, stride);
    }

    template <CooperativeMatrixLayout layout, typename P> static Self Load(P pointer, uint stride)
    {
        return Load<0, layout>(pointer, stride);
    }

    template <CooperativeMatrixLayout layout, typename Buffer>
    static Self CoherentLoad(Buffer buffer, uint index, uint stride)
    {
        return CoherentLoad<0, layout>(buffer, index, stride);
    }

    template <CooperativeMatrixLayout layout, typename Buffer>
    void Store(Buffer buffer, uint index, uint stride)
    {
        Store<0, layout>(buffer, index, stride);
    }

    template <CooperativeMatrixLayout layout, typename P> void Store(P pointer, uint stride)
    {
        Store<0, layout>(pointer, stride);
    }

    template <CooperativeMatrixLayout layout, typename Buffer>
    void CoherentStore(Buffer buffer, uint index, uint stride)
    {
        CoherentStore<0, layout>(buffer, index, stride);
    }
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <typename T, Scope scope, uint M, uint N, uint K>
CooperativeMatrixAccumulator<T, scope, M, N>
cooperativeMatrixMultiplyAdd(CooperativeMatrixA<T, scope, M, K> a, CooperativeMatrixB<T, scope, K, N> b,
                             CooperativeMatrixAccumulator<T, scope, M, N> c)
{
    return detail::MultiplyAdd<0, T>(a, b, c);
}

template <typename T, Scope scope, uint M, uint N, uint K>
CooperativeMatrixAccumulator<T, scope, M, N>
cooperativeMatrixSaturatingMultiplyAdd(CooperativeMatrixA<T, scope, M, K> a,
                                       CooperativeMatrixB<T, scope, K, N> b,
                                       CooperativeMatrixAccumulator<T, scope, M, N> c)
{
    return detail::MultiplyAdd<CooperativeMatrixOperandsSaturatingAccumulationKHRMask, T>(a, b, c);
}
} // namespace khr
} // namespace vk
