; Functions whose results are fixed to the last bit. Floats come and go as their bits, so these are
; compared exactly. A function named *.cpu that stands in for none is a helper.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin
; RUN: ir-compare %s dxil %dxil-plugin

; FOR: i64
; From an eighth to beyond the last number with a fraction.
define double @moderate.cpu(i64 %bits) {
  %field = lshr i64 %bits, 52
  %small = urem i64 %field, 58
  %exponent = add i64 %small, 1020
  %placed = shl i64 %exponent, 52
  %rest = and i64 %bits, u0x800FFFFFFFFFFFFF
  %whole = or i64 %placed, %rest
  %r = bitcast i64 %whole to double
  ret double %r
}
define i64 @bits.cpu(double %x) {
  %bits = bitcast double %x to i64
  %size = and i64 %bits, u0x7FFFFFFFFFFFFFFF
  %is_nan = icmp ugt i64 %size, u0x7FF0000000000000
  %r = select i1 %is_nan, i64 -1, i64 %bits
  ret i64 %r
}
define i64 @floor_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.floor(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @ceil_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.ceil(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @trunc_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.trunc(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @round_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.round(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @roundeven_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.roundeven(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @rint_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.rint(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @nearbyint_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = call double @llvm.nearbyint(double %x)
  %r = bitcast double %y to i64
  ret i64 %r
}
define i64 @lround_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %r = call i64 @llvm.lround(double %x)
  ret i64 %r
}
define i64 @llrint_(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %r = call i64 @llvm.llrint(double %x)
  ret i64 %r
}
define i64 @fmod_(i64 %a, i64 %b) {
  %x = bitcast i64 %a to double
  %y = bitcast i64 %b to double
  %z = call double @fmod(double %x, double %y)
  %r = call i64 @bits.cpu(double %z)
  ret i64 %r
}
declare double @fmod(double, double)
define i16 @double_to_fp16(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = fmul double %x, 0x3DF0000000000000
  %r = call i16 @llvm.convert.to.fp16(double %y)
  ret i16 %r
}
define i16 @double_to_fp16.cpu(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %y = fmul double %x, 0x3DF0000000000000
  %h = fptrunc double %y to half
  %r = bitcast half %h to i16
  ret i16 %r
}
define i64 @fp16_to_double(i16 %a) {
  %x = call double @llvm.convert.from.fp16(i16 %a)
  %r = call i64 @bits.cpu(double %x)
  ret i64 %r
}
define i64 @fp16_to_double.cpu(i16 %a) {
  %h = bitcast i16 %a to half
  %x = fpext half %h to double
  %r = call i64 @bits.cpu(double %x)
  ret i64 %r
}
define i64 @wide_to_double(i128 %a, i7 %n) {
  %count = zext i7 %n to i128
  %x = ashr i128 %a, %count
  %y = sitofp i128 %x to double
  %r = bitcast double %y to i64
  ret i64 %r
}
define i32 @wide_to_float(i128 %a, i7 %n) {
  %count = zext i7 %n to i128
  %x = lshr i128 %a, %count
  %y = uitofp i128 %x to float
  %r = bitcast float %y to i32
  ret i32 %r
}
define i128 @double_to_wide(i64 %a) {
  %x = call double @moderate.cpu(i64 %a)
  %size = call double @llvm.fabs(double %x)
  %y = fmul double %x, %size
  %r = fptosi double %y to i128
  ret i128 %r
}
define i128 @float_to_wide(i32 %a) {
  %x = bitcast i32 %a to float
  %r = call i128 @llvm.fptoui.sat(float %x)
  ret i128 %r
}

; FOR: i128, <2 x i96>
define T @udiv_(T %a, T %b, T %c) {
  %count = and T %c, K(63)
  %small = lshr T %b, %count
  %even = and T %small, K(-2)
  %divisor = or T %even, K(2)
  %r = udiv T %a, %divisor
  ret T %r
}
define T @urem_(T %a, T %b, T %c) {
  %count = and T %c, K(63)
  %small = lshr T %b, %count
  %even = and T %small, K(-2)
  %divisor = or T %even, K(2)
  %r = urem T %a, %divisor
  ret T %r
}
define T @sdiv_(T %a, T %b, T %c) {
  %count = and T %c, K(63)
  %small = ashr T %b, %count
  %even = and T %small, K(-2)
  %divisor = or T %even, K(2)
  %r = sdiv T %a, %divisor
  ret T %r
}
define T @srem_(T %a, T %b, T %c) {
  %count = and T %c, K(63)
  %small = ashr T %b, %count
  %even = and T %small, K(-2)
  %divisor = or T %even, K(2)
  %r = srem T %a, %divisor
  ret T %r
}

; FOR: i16
define { T, I } @frexp_(T %a) {
  %finite = and T %a, K(-16385)
  %x = bitcast T %finite to half
  %pair = call { half, I } @llvm.frexp(half %x)
  %fraction = extractvalue { half, I } %pair, 0
  %exponent = extractvalue { half, I } %pair, 1
  %bits = bitcast half %fraction to T
  %half = insertvalue { T, I } poison, T %bits, 0
  %r = insertvalue { T, I } %half, I %exponent, 1
  ret { T, I } %r
}

; FOR: i32
define { T, I } @frexp_(T %a) {
  %finite = and T %a, K(-1073741825)
  %x = bitcast T %finite to float
  %pair = call { float, I } @llvm.frexp(float %x)
  %fraction = extractvalue { float, I } %pair, 0
  %exponent = extractvalue { float, I } %pair, 1
  %bits = bitcast float %fraction to T
  %half = insertvalue { T, I } poison, T %bits, 0
  %r = insertvalue { T, I } %half, I %exponent, 1
  ret { T, I } %r
}

; FOR: <3 x i32>
define { T, I } @frexp_(T %a) {
  %finite = and T %a, K(-1073741825)
  %x = bitcast T %finite to <3 x float>
  %pair = call { <3 x float>, I } @llvm.frexp(<3 x float> %x)
  %fraction = extractvalue { <3 x float>, I } %pair, 0
  %exponent = extractvalue { <3 x float>, I } %pair, 1
  %bits = bitcast <3 x float> %fraction to T
  %half = insertvalue { T, I } poison, T %bits, 0
  %r = insertvalue { T, I } %half, I %exponent, 1
  ret { T, I } %r
}

; FOR: i64
define { T, I } @frexp_(T %a) {
  %finite = and T %a, K(-4611686018427387905)
  %x = bitcast T %finite to double
  %pair = call { double, I } @llvm.frexp(double %x)
  %fraction = extractvalue { double, I } %pair, 0
  %exponent = extractvalue { double, I } %pair, 1
  %bits = bitcast double %fraction to T
  %half = insertvalue { T, I } poison, T %bits, 0
  %r = insertvalue { T, I } %half, I %exponent, 1
  ret { T, I } %r
}

; FOR: half, float, <3 x float>, <2 x double>
define I @lround_(T %a) {
  %r = call I @llvm.lround(T %a)
  ret I %r
}
define I @lround_.cpu(T %a) {
  %whole = call T @llvm.round(T %a)
  %r = fptosi T %whole to I
  ret I %r
}
define I @lrint_(T %a) {
  %r = call I @llvm.lrint(T %a)
  ret I %r
}
define I @lrint_.cpu(T %a) {
  %whole = call T @llvm.rint(T %a)
  %r = fptosi T %whole to I
  ret I %r
}
define T @floor_(T %a) {
  %r = call T @llvm.floor(T %a)
  ret T %r
}
define T @roundeven_(T %a) {
  %r = call T @llvm.roundeven(T %a)
  ret T %r
}
define T @cube(T %a) {
  %r = call T @llvm.pow(T %a, T K(3.0))
  ret T %r
}

; FOR: double
define T @powi(T %a, i3 %n) {
  %x = fadd T %a, K(0.0625)
  %e = sext i3 %n to i32
  %r = call T @llvm.powi(T %x, i32 %e)
  ret T %r
}
