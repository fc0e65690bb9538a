// Has the member `type` only if the condition holds.
#pragma once

#if __HLSL_VERSION >= 2021
namespace hlsl {
template <bool condition, typename Then> struct enable_if { typedef Then type; };
template <typename Then> struct enable_if<false, Then> {};
} // namespace hlsl
#endif
