; The edges of the functions that are exact to the last bit. A double is given as its high word and
; its low word, and the two of a result are joined by `xor`. Every NaN is shown as -1.
; RUN: %ir-values

define internal double @join(i32 %high, i32 %low) {
  %1 = insertelement <2 x i32> poison, i32 %low, i32 0
  %2 = insertelement <2 x i32> %1, i32 %high, i32 1
  %r = bitcast <2 x i32> %2 to double
  ret double %r
}
define internal i32 @show(double %x) {
  %words = bitcast double %x to <2 x i32>
  %both = call i32 @llvm.vector.reduce.xor(<2 x i32> %words)
  %is_nan = call i1 @llvm.is.fpclass(double %x, i32 3)
  %r = select i1 %is_nan, i32 -1, i32 %both
  ret i32 %r
}
define internal i32 @show_float(float %x) {
  %bits = bitcast float %x to i32
  %is_nan = call i1 @llvm.is.fpclass(float %x, i32 3)
  %r = select i1 %is_nan, i32 -1, i32 %bits
  ret i32 %r
}

; These two were compiled for a processor, so they are exact on Vulkan too.
define i32 @sqrt_(i32 %high, i32 %low) "target-cpu"="x86-64" {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.sqrt(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0x80000000 0 = 0x80000000
; 0x7ff00000 0 = 0x7ff00000
; 0xbff00000 0 = -1
; 0x40220000 0 = 0x40080000
; 0x40000000 0 = 0x59899b53
; 0 1 = 0x1e600000
; 0x7fefffff 0xffffffff = 0xa0100000
; 0x400fffff 0xffffffff = 0xc0000000
; 0x3ff00000 1 = 0x3ff00000

define i32 @fma_(float %a, float %b, float %c) "target-cpu"="x86-64" {
  %x = call float @llvm.fma(float %a, float %b, float %c)
  %r = call i32 @show_float(float %x)
  ret i32 %r
}
; 4097 4097 -16785408 = 0x3f800000
; 4097 4097 1e-30 = 0x4b801001
; 4097 4097 0 = 0x4b801000
; 3e+38 2 -3e+38 = 0x7f61b1e6
; 3e+38 2 0 = 0x7f800000
; 3e+38 3e+38 -inf = 0xff800000
; inf 0 1 = -1
; inf 1 -inf = -1
; -0.0 1 -0.0 = 0x80000000
; 2 3 -6 = 0
; -1e-30 1e-30 0 = 0x80000000
; 1e-20 1e-20 1e-45 = 0x116c3

define i32 @floor_(i32 %high, i32 %low) {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.floor(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0x80000000 0 = 0x80000000
; 0xbfd00000 0 = 0xbff00000
; 0x3fd00000 0 = 0
; 0xfff00000 0 = 0xfff00000
; 0x432fffff 0xffffffff = 0xbcd00001

define i32 @ceil_(i32 %high, i32 %low) {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.ceil(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0xbfd00000 0 = 0x80000000
; 0x3fd00000 0 = 0x3ff00000
; 0x432fffff 0xffffffff = 0x43300000
; 0x7ff80000 0 = -1

define i32 @trunc_(i32 %high, i32 %low) {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.trunc(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0xbfe80000 0 = 0x80000000
; 0x7e37e43c 0x8800759c = 0xf63791a0
; 0xc1f00000 0x80000 = 0xc1f00000

define i32 @round_(i32 %high, i32 %low) {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.round(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0x3fdfffff 0xffffffff = 0
; 0xbfe00000 0 = 0xbff00000
; 0x40040000 0 = 0x40080000
; 0x43300000 1 = 0x43300001

define i32 @roundeven_(i32 %high, i32 %low) {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.roundeven(double %x)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0xbfe00000 0 = 0x80000000
; 0x3ff80000 0 = 0x40000000
; 0x40040000 0 = 0x40000000
; 0x432fffff 0xffffffff = 0x43300000
; 0x432fffff 0xfffffffd = 0xbcd00003
; 0x7ff00000 0 = 0x7ff00000

define i32 @fraction(i32 %bits) {
  %x = bitcast i32 %bits to float
  %pair = call { float, i32 } @llvm.frexp(float %x)
  %y = extractvalue { float, i32 } %pair, 0
  %r = call i32 @show_float(float %y)
  ret i32 %r
}
; 0x80000000 = 0x80000000
; 0xff800000 = 0xff800000
; 0x7fc00000 = -1
; 0x80000003 = 0xbf400000

define i32 @exponent(i32 %bits) {
  %x = bitcast i32 %bits to float
  %pair = call { float, i32 } @llvm.frexp(float %x)
  %r = extractvalue { float, i32 } %pair, 1
  ret i32 %r
}
; 0 = 0
; 1 = -148
; 0x3f800000 = 1
; 0x7f7fffff = 128

define i32 @to_fp16(float %x) {
  %bits = call i16 @llvm.convert.to.fp16(float %x)
  %r = zext i16 %bits to i32
  ret i32 %r
}
; -0.0 = 0x8000
; 1.00048828125 = 0x3c00
; 1.00146484375 = 0x3c02
; 65519.0 = 0x7bff
; 2.9802322387695312e-08 = 0
; 8.940696716308594e-08 = 2
; 6.1005353927612305e-05 = 0x400
; -inf = 0xfc00
; 65520 = 0x7c00
; nan = 0x7e00

define i32 @from_fp16(i32 %word) {
  %bits = trunc i32 %word to i16
  %x = call float @llvm.convert.from.fp16(i16 %bits)
  %r = call i32 @show_float(float %x)
  ret i32 %r
}
; 0x8000 = 0x80000000
; 1 = 0x33800000
; 0x7bff = 0x477fe000
; 0xfc00 = 0xff800000
; 0x7c01 = -1

define i32 @lround(float %x) {
  %r = call i32 @llvm.lround(float %x)
  ret i32 %r
}
; 0.49999997 = 0
; 2.5 = 3
; -2.5 = -3
; 8388609 = 8388609

define i32 @lrint(float %x) {
  %r = call i32 @llvm.lrint(float %x)
  ret i32 %r
}
; 2.5 = 2
; -3.5 = -4

; Compiled for a processor, `frem` is C's.
define i32 @remainder(float %x, float %y) "target-cpu"="x86-64" {
  %z = frem float %x, %y
  %r = call i32 @show_float(float %z)
  ret i32 %r
}
; 10 0.1 = 0x3dccccb9
; 1e+30 7 = 0x3f800000
; -6 3 = 0x80000000
; 1 inf = 0x3f800000
; inf 1 = -1
; 1 0 = -1
; -0.0 2 = 0x80000000
; 0.5 -3 = 0x3f000000
; 3e-45 1e-45 = 0
; 1e-38 3e-42 = 0x11d

; (1 + 2^-30)^2 - 1 = 2^-29 + 2^-60, of which a rounded product would lose the second term.
define i32 @square_less_one(i32 %high, i32 %low) "target-cpu"="x86-64" {
  %x = call double @join(i32 %high, i32 %low)
  %y = call double @llvm.fma(double %x, double %x, double -1.0)
  %r = call i32 @show(double %y)
  ret i32 %r
}
; 0x3ff00000 0x400000 = 0x3e000000
