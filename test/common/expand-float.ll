; Floating-point intrinsics that a target lacks. Arguments are eighths from -4 to 4.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: float, double, <3 x float>, <5 x float>
define T @copysign_(T %a, T %b) {
  %r = call T @llvm.copysign(T %a, T %b)
  ret T %r
}
define T @maximum_(T %a, T %b) {
  %r = call T @llvm.maximum(T %a, T %b)
  ret T %r
}
define T @minimum_(T %a, T %b) {
  %r = call T @llvm.minimum(T %a, T %b)
  ret T %r
}
define T @maximumnum_(T %a, T %b) {
  %r = call T @llvm.maximumnum(T %a, T %b)
  ret T %r
}
; LLVM 21 compiles `maximumnum` and `minimumnum` wrongly for x86 at -O0. Without NaNs these
; are the same.
define T @maximumnum_.cpu(T %a, T %b) {
  %r = call T @llvm.maxnum(T %a, T %b)
  ret T %r
}
define T @minimumnum_.cpu(T %a, T %b) {
  %r = call T @llvm.minnum(T %a, T %b)
  ret T %r
}
define T @minimumnum_(T %a, T %b) {
  %r = call T @llvm.minimumnum(T %a, T %b)
  ret T %r
}
define T @canonicalize_(T %a) {
  %r = call T @llvm.canonicalize(T %a)
  ret T %r
}

; FOR: float, <3 x float>
define T @rint_(T %a) {
  %r = call T @llvm.rint(T %a)
  ret T %r
}
define T @nearbyint_(T %a) {
  %r = call T @llvm.nearbyint(T %a)
  ret T %r
}
define T @round_(T %a) {
  %r = call T @llvm.round(T %a)
  ret T %r
}
define T @exp_(T %a) {
  %r = call T @llvm.exp(T %a)
  ret T %r
}
define T @exp10_(T %a) {
  %r = call T @llvm.exp10(T %a)
  ret T %r
}
define { T, T } @sincos_(T %a) {
  %r = call { T, T } @llvm.sincos(T %a)
  ret { T, T } %r
}
define { T, T } @modf_(T %a) {
  %r = call { T, T } @llvm.modf(T %a)
  ret { T, T } %r
}
define T @log_(T %a) {
  %x = fadd T %a, K(5.5)
  %r = call T @llvm.log(T %x)
  ret T %r
}
define T @log10_(T %a) {
  %x = fadd T %a, K(5.5)
  %r = call T @llvm.log10(T %x)
  ret T %r
}
define T @pow_(T %a, T %b) {
  %x = fadd T %a, K(4.5)
  %r = call T @llvm.pow(T %x, T %b)
  ret T %r
}
define T @atan2_(T %a, T %b) {
  %y = fadd T %a, K(0.0625)
  %r = call T @llvm.atan2(T %y, T %b)
  ret T %r
}
define T @powi(T %a, i3 %n) {
  %x = fadd T %a, K(0.0625)
  %e = sext i3 %n to i32
  %r = call T @llvm.powi(T %x, i32 %e)
  ret T %r
}
define T @powi_constant(T %a) {
  %x = fadd T %a, K(0.0625)
  %r = call T @llvm.powi(T %x, i32 -5)
  ret T %r
}
define T @frem(T %a, T %b) {
  %d = fadd T %b, K(0.0625)
  %x = fadd T %a, K(0.03125)
  %r = frem T %x, %d
  ret T %r
}
define I @fptosi(T %a, T %b) {
  %big = fmul T %a, K(2147483648.0)
  %x = fdiv T %big, %b
  %r = call I @llvm.fptosi.sat(T %x)
  ret I %r
}
define I @fptoui(T %a, T %b) {
  %big = fmul T %a, K(2147483648.0)
  %x = fdiv T %big, %b
  %r = call I @llvm.fptoui.sat(T %x)
  ret I %r
}
define B @ord(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp ord T %x, %b
  ret B %r
}
define B @uno(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp uno T %x, %b
  ret B %r
}
define B @one(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp one T %x, %b
  ret B %r
}
define B @ueq(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp ueq T %x, %b
  ret B %r
}
define B @ult(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp ult T %x, %b
  ret B %r
}
define B @true(B %is_nan, T %a, T %b) {
  %x = select B %is_nan, T K(0x7FF8000000000000), T %a
  %r = fcmp true T %x, %b
  ret B %r
}

; FOR: float
define T @ldexp_(T %a, i7 %n) {
  %e = sext i7 %n to i32
  %r = call T @llvm.ldexp(T %a, i32 %e)
  ret T %r
}
define i1 @is_nan(i32 %bits) {
  %x = bitcast i32 %bits to T
  %r = call i1 @llvm.is.fpclass(T %x, i32 3)
  ret i1 %r
}
define i1 @is_infinite(i32 %bits) {
  %x = bitcast i32 %bits to T
  %r = call i1 @llvm.is.fpclass(T %x, i32 516)
  ret i1 %r
}
define i1 @is_negative(i32 %bits) {
  %x = bitcast i32 %bits to T
  %r = call i1 @llvm.is.fpclass(T %x, i32 60)
  ret i1 %r
}
define i1 @is_subnormal(i32 %bits) {
  %x = bitcast i32 %bits to T
  %r = call i1 @llvm.is.fpclass(T %x, i32 144)
  ret i1 %r
}
define i1 @is_positive_normal_or_zero(i32 %bits) {
  %x = bitcast i32 %bits to T
  %r = call i1 @llvm.is.fpclass(T %x, i32 320)
  ret i1 %r
}

; FOR: <3 x float>
define E @fadd(E %a, T %b) {
  %r = call E @llvm.vector.reduce.fadd(E %a, T %b)
  ret E %r
}
define E @fmul(E %a, T %b) {
  %r = call E @llvm.vector.reduce.fmul(E %a, T %b)
  ret E %r
}
define E @vector.reduce.fmax(T %a) {
  %r = call E @llvm.vector.reduce.fmax(T %a)
  ret E %r
}
define E @vector.reduce.fmin(T %a) {
  %r = call E @llvm.vector.reduce.fmin(T %a)
  ret E %r
}
define E @vector.reduce.fmaximum(T %a) {
  %r = call E @llvm.vector.reduce.fmaximum(T %a)
  ret E %r
}
define E @vector.reduce.fminimum(T %a) {
  %r = call E @llvm.vector.reduce.fminimum(T %a)
  ret E %r
}
define T @lerp(T %a, T %b, T %c) {
  %r = call T @llvm.SHADER.lerp(T %a, T %b, T %c)
  ret T %r
}
define T @lerp.cpu(T %a, T %b, T %c) {
  %d = fsub T %b, %a
  %r = call T @llvm.fmuladd(T %d, T %c, T %a)
  ret T %r
}
define T @step(T %a, T %b) {
  %r = call T @llvm.SHADER.step(T %a, T %b)
  ret T %r
}
define T @step.cpu(T %a, T %b) {
  %is = fcmp oge T %b, %a
  %r = uitofp B %is to T
  ret T %r
}
define T @saturate(T %a) {
  %r = call T @llvm.SHADER.saturate(T %a)
  ret T %r
}
define T @saturate.cpu(T %a) {
  %x = call T @llvm.minnum(T %a, T K(1.0))
  %r = call T @llvm.maxnum(T %x, T K(0.0))
  ret T %r
}
define T @degrees(T %a) {
  %r = call T @llvm.SHADER.degrees(T %a)
  ret T %r
}
define T @degrees.cpu(T %a) {
  %r = fmul T %a, K(57.296875)
  ret T %r
}
define T @radians(T %a) {
  %r = call T @llvm.SHADER.radians(T %a)
  ret T %r
}
define T @radians.cpu(T %a) {
  %r = fdiv T %a, K(57.296875)
  ret T %r
}
define E @fdot(T %a, T %b) {
  %r = call E @llvm.SHADER.fdot(T %a, T %b)
  ret E %r
}
define E @fdot.cpu(T %a, T %b) {
  %p = fmul T %a, %b
  %r = call E @llvm.vector.reduce.fadd(E 0.0, T %p)
  ret E %r
}
