namespace hlsl {
__HLSL_BINARY(max, numeric, any_type, __builtin_elementwise_max(x, y))
__HLSL_UNARY(sin, half_or_float, any_type, __builtin_elementwise_sin(x))
__HLSL_UNARY(isnan, half_or_float, as_bool, __builtin_hlsl_elementwise_isnan(x))
__HLSL_TERNARY(clamp, numeric, any_type, __builtin_hlsl_elementwise_clamp(x, y, z))
inline uint NonUniformResourceIndex(uint index) { return __builtin_hlsl_resource_nonuniformindex(index); }
}
