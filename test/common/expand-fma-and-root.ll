; DXIL has no `fma` of halves or floats, and no root of doubles. Ours are compared bit for bit;
; on Vulkan their accuracy is the driver's.
; A function named *.cpu that stands in for none is a helper.
; REQUIRES: vulkan
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: i16
define T @bits.cpu(half %x) {
  %bits = bitcast half %x to T
  %size = and T %bits, K(32767)
  %is_nan = icmp ugt T %size, K(31744)
  %r = select B %is_nan, T K(-1), T %bits
  ret T %r
}
define T @any(T %a, T %b, T %c) {
  %x = bitcast T %a to half
  %y = bitcast T %b to half
  %z = bitcast T %c to half
  %sum = call half @llvm.fma(half %x, half %y, half %z)
  %r = call T @bits.cpu(half %sum)
  ret T %r
}
define T @any.cpu(T %a, T %b, T %c) {
  %all = call <3 x half> @three.cpu(T %a, T %b, T %c)
  %wide = fpext <3 x half> %all to <3 x double>
  %x = extractelement <3 x double> %wide, i32 0
  %y = extractelement <3 x double> %wide, i32 1
  %z = extractelement <3 x double> %wide, i32 2
  %exact = call double @llvm.fma(double %x, double %y, double %z)
  %sum = fptrunc double %exact to half
  %r = call T @bits.cpu(half %sum)
  ret T %r
}
define <3 x half> @three.cpu(T %a, T %b, T %c) {
  %1 = insertelement <3 x T> poison, T %a, i32 0
  %2 = insertelement <3 x T> %1, T %b, i32 1
  %3 = insertelement <3 x T> %2, T %c, i32 2
  %r = bitcast <3 x T> %3 to <3 x half>
  ret <3 x half> %r
}

; FOR: i32
define T @bits.cpu(float %x) {
  %bits = bitcast float %x to T
  %size = and T %bits, K(2147483647)
  %is_nan = icmp ugt T %size, K(2139095040)
  %r = select B %is_nan, T K(-1), T %bits
  ret T %r
}
define T @any(T %a, T %b, T %c) {
  %x = bitcast T %a to float
  %y = bitcast T %b to float
  %z = bitcast T %c to float
  %sum = call float @llvm.fma(float %x, float %y, float %z)
  %r = call T @bits.cpu(float %sum)
  ret T %r
}
; The factor is near 1 and the term near the other's opposite, so most of the product cancels.
define T @cancelling(T %a, T %b, T %c) {
  %digits = and T %b, K(4095)
  %factor = or T %digits, K(1065353216)
  %noise = and T %c, K(4095)
  %opposite = xor T %a, K(-2147483648)
  %term = xor T %opposite, %noise
  %r = call T @any(T %a, T %factor, T %term)
  ret T %r
}

; FOR: <2 x i32>
define T @bits.cpu(<2 x float> %x) {
  %bits = bitcast <2 x float> %x to T
  %size = and T %bits, K(2147483647)
  %is_nan = icmp ugt T %size, K(2139095040)
  %r = select B %is_nan, T K(-1), T %bits
  ret T %r
}
define T @any(T %a, T %b, T %c) {
  %x = bitcast T %a to <2 x float>
  %y = bitcast T %b to <2 x float>
  %z = bitcast T %c to <2 x float>
  %sum = call <2 x float> @llvm.fma(<2 x float> %x, <2 x float> %y, <2 x float> %z)
  %r = call T @bits.cpu(<2 x float> %sum)
  ret T %r
}
; The factor is near 1 and the term near the other's opposite, so most of the product cancels.
define T @cancelling(T %a, T %b, T %c) {
  %digits = and T %b, K(4095)
  %factor = or T %digits, K(1065353216)
  %noise = and T %c, K(4095)
  %opposite = xor T %a, K(-2147483648)
  %term = xor T %opposite, %noise
  %r = call T @any(T %a, T %factor, T %term)
  ret T %r
}

; FOR: i64
define i64 @bits.cpu(double %x) {
  %bits = bitcast double %x to i64
  %size = and i64 %bits, u0x7FFFFFFFFFFFFFFF
  %is_nan = icmp ugt i64 %size, u0x7FF0000000000000
  %r = select i1 %is_nan, i64 -1, i64 %bits
  ret i64 %r
}
define i64 @sqrt_(i64 %a) {
  %x = bitcast i64 %a to double
  %y = call double @llvm.sqrt(double %x)
  %r = call i64 @bits.cpu(double %y)
  ret i64 %r
}

; FOR: <3 x i64>
define T @sqrt_(T %a) {
  %positive = and T %a, K(u0x3FFFFFFFFFFFFFFF)
  %x = bitcast T %positive to <3 x double>
  %y = call <3 x double> @llvm.sqrt(<3 x double> %x)
  %r = bitcast <3 x double> %y to T
  ret T %r
}
