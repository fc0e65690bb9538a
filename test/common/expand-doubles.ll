; The transcendental functions on doubles agree with the CPU's but for their last 16 bits, which
; are rounded off. A function named *.cpu that stands in for none is a helper.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: i64
; Any sign and digits, and one of `count` exponents from `least` on.
define double @number.cpu(i64 %bits, i64 %least, i64 %count) {
  %field = lshr i64 %bits, 52
  %step = urem i64 %field, %count
  %exponent = add i64 %step, %least
  %biased = add i64 %exponent, 1023
  %placed = shl i64 %biased, 52
  %rest = and i64 %bits, u0x800FFFFFFFFFFFFF
  %whole = or i64 %placed, %rest
  %r = bitcast i64 %whole to double
  ret double %r
}
define i64 @rounded.cpu(double %x) {
  %bits = bitcast double %x to i64
  %raised = add i64 %bits, 32768
  %kept = lshr i64 %raised, 16
  %is_nan = fcmp uno double %x, 0.0
  %r = select i1 %is_nan, i64 -1, i64 %kept
  ret i64 %r
}
define i64 @exp_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 11)
  %y = call double @llvm.exp(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @exp2_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 12)
  %y = call double @llvm.exp2(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @exp10_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 10)
  %y = call double @llvm.exp10(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @log_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -1000, i64 2000)
  %y = call double @llvm.log(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @log2_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -2, i64 4)
  %y = call double @llvm.log2(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @log10_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -20, i64 40)
  %y = call double @llvm.log10(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @sin_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 1020)
  %y = call double @llvm.sin(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @cos_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 9)
  %y = call double @llvm.cos(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @tan_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -3, i64 70)
  %y = call double @llvm.tan(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @asin_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -5, i64 6)
  %y = call double @llvm.asin(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @acos_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -5, i64 6)
  %y = call double @llvm.acos(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @atan_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 8)
  %y = call double @llvm.atan(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @sinh_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 12)
  %y = call double @llvm.sinh(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @cosh_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 12)
  %y = call double @llvm.cosh(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @tanh_(i64 %a) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 10)
  %y = call double @llvm.tanh(double %x)
  %r = call i64 @rounded.cpu(double %y)
  ret i64 %r
}
define i64 @pow_(i64 %a, i64 %b) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 8)
  %y = call double @number.cpu(i64 %b, i64 -2, i64 5)
  %z = call double @llvm.pow(double %x, double %y)
  %r = call i64 @rounded.cpu(double %z)
  ret i64 %r
}
define i64 @atan2_(i64 %a, i64 %b) {
  %x = call double @number.cpu(i64 %a, i64 -4, i64 8)
  %y = call double @number.cpu(i64 %b, i64 -2, i64 5)
  %z = call double @llvm.atan2(double %x, double %y)
  %r = call i64 @rounded.cpu(double %z)
  ret i64 %r
}
; Small whole powers are exact.
define i64 @whole_power(i4 %a, i4 %b) {
  %x = sitofp i4 %a to double
  %y = uitofp i4 %b to double
  %z = call double @llvm.pow(double %x, double %y)
  %r = bitcast double %z to i64
  ret i64 %r
}

; FOR: <2 x double>
define T @all_kinds(T %a) {
  %1 = call T @llvm.cos(T %a)
  %2 = call T @llvm.exp(T %1)
  %3 = call T @llvm.atan(T %2)
  %r = call T @llvm.log(T %3)
  ret T %r
}
