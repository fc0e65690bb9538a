// Chooses the instruction for arithmetic or a conversion by the scalar of its operands, which may
// be vectors or cooperative matrices.
#pragma once

#include <vk/spirv.h>

namespace vk {
namespace detail {
enum {
    OpConvertFToU = 109,
    OpConvertFToS,
    OpConvertSToF,
    OpConvertUToF,
    OpUConvert,
    OpSConvert,
    OpFConvert,
    OpBitcast = 124,
    OpSNegate = 126,
    OpIAdd = 128,
    OpISub = 130,
    OpIMul = 132,
    OpUDiv = 134,
    OpSDiv,
    OpFDiv
};

template <uint opcode, typename R, typename A> [[vk::ext_instruction(opcode)]] R Apply(A a);
template <uint opcode, typename R, typename A, typename B>
[[vk::ext_instruction(opcode)]] R Apply(A a, B b);

template <typename T> struct Scalar {
    static const bool is_float = T(0.5) != T(0);
    static const bool is_signed = !is_float && T(-1) < T(0);
};

template <typename From, typename To> struct Conversion {
    using F = Scalar<From>;
    using T = Scalar<To>;
    static const bool keeps_width = sizeof(From) == sizeof(To);
    static const uint from_float = T::is_signed ? OpConvertFToS : OpConvertFToU;
    static const uint to_float = F::is_signed ? OpConvertSToF : OpConvertUToF;
    static const uint across = F::is_float ? from_float : to_float;

    // The source's sign says how an integer grows, but OpUConvert gives only unsigned types.
    static const bool grows = !F::is_float && !T::is_float && sizeof(From) < sizeof(To);
    static const bool takes_two_steps = grows && !F::is_signed && T::is_signed;
    static const uint integer_resize = (grows ? F::is_signed : T::is_signed) ? OpSConvert : OpUConvert;
    static const uint resize = F::is_float ? (uint)OpFConvert : integer_resize;
    static const uint keep = F::is_signed == T::is_signed ? (uint)OpCopyObject : (uint)OpBitcast;
    static const uint within = keeps_width ? keep : resize;
    static const uint opcode = F::is_float == T::is_float ? within : across;
};

// The scalar through which a conversion goes.
template <typename From, typename To, bool = Conversion<From, To>::takes_two_steps> struct Between {
    using Type = To;
};
template <typename From> struct Between<From, int, true> { using Type = uint; };
template <typename From> struct Between<From, int64_t, true> { using Type = uint64_t; };
} // namespace detail

namespace util {
// But for the division, each opcode for floats follows the one for integers.
template <typename Component> struct ArithmeticSelector {
    static const uint step = detail::Scalar<Component>::is_float;
    static const uint division =
        detail::OpUDiv + detail::Scalar<Component>::is_signed + 2 * step;

    template <typename T> static T Negate(T a) { return detail::Apply<detail::OpSNegate + step, T>(a); }
    template <typename T> static T Add(T a, T b) { return detail::Apply<detail::OpIAdd + step, T>(a, b); }
    template <typename T> static T Sub(T a, T b) { return detail::Apply<detail::OpISub + step, T>(a, b); }
    template <typename T> static T Mul(T a, T b) { return detail::Apply<detail::OpIMul + step, T>(a, b); }
    template <typename T> static T Div(T a, T b) { return detail::Apply<division, T>(a, b); }
};

template <typename From, typename To> struct ConversionSelector {
    template <typename R> static R Convert(From a) { return (R)a; }
    template <typename R, int lanes> static R Convert(vector<From, lanes> a) { return (R)a; }

    template <typename R, typename A> static R Convert(A a)
    {
        static_assert(!detail::Conversion<From, To>::takes_two_steps,
                      "convert to the wider unsigned type first");
        return detail::Apply<detail::Conversion<From, To>::opcode, R>(a);
    }
};
} // namespace util
} // namespace vk
