; LLVM's intrinsics mean what the language reference says, also where a GPU's own functions differ.
; REQUIRES: vulkan
; RUN: %ir-values

define float @pow_(float %a, float %b) {
  %r = call float @llvm.pow(float %a, float %b)
  ret float %r
}
; -2 2 = 4
; -2 3 = -8
; -2 -1 = -0.5
; -2 0.5 = nan
; -1 1e30 = 1
; 0 0 = 1
; nan 0 = 1
; 1 nan = 1
; 2 nan = nan
; 0 2 = 0
; -0 3 = -0
; -0 -3 = -inf
; 0 -2 = inf
; -1 inf = 1
; 0.5 inf = 0
; -inf 0.5 = inf
; 9 0.5 = 3

define float @powi_(float %a, i32 %b) {
  %r = call float @llvm.powi(float %a, i32 %b)
  ret float %r
}
; -2 3 = -8
; -2 -2 = 0.25
; 0 0 = 1
; -1 16777217 = -1

define float @atan2_(float %a, float %b) {
  %r = call float @llvm.atan2(float %a, float %b)
  ret float %r
}
; 0 0 = 0
; -0 0 = -0
; 0 -0 = 3.14159
; -0 -1 = -3.14159
; 1 0 = 1.5708
; -1 -1 = -2.35619
; inf inf = 0.785398
; 1 -inf = 3.14159
; nan 1 = nan
; 1 2 = 0.463648

define float @ldexp_(float %a, i32 %b) {
  %r = call float @llvm.ldexp(float %a, i32 %b)
  ret float %r
}
; 3 4 = 48
; 0 1000 = 0
; 1 1000 = inf
; 1e38 -1000 = 0
; inf -1000 = inf
; 1e-30 200 = 1.60694e30
; 1e30 -200 = 6.22302e-31
; 1 -2147483648 = 0
; -3 127 = -inf
; -1.5 127 = -2.55212e38
; -0 9 = -0
; nan 3 = nan

define float @ldexp_far(float %a) {
  %r = call float @llvm.ldexp(float %a, i32 200)
  ret float %r
}
; 0 = 0
; 1e-30 = 1.60694e30

define float @ldexp_half(float %a, i32 %b) {
  %h = fptrunc float %a to half
  %r = call half @llvm.ldexp(half %h, i32 %b)
  %z = fpext half %r to float
  ret float %z
}
; 0.0009765625 20 = 1024
; 1024 -23 = 0.0001220703125
; 1024 6 = inf

define float @minimum_(float %a, float %b) {
  %r = call float @llvm.minimum(float %a, float %b)
  ret float %r
}
; 0 -0 = -0
; -0 0 = -0
; 1 nan = nan
; 1 2 = 1

define float @maximum_(float %a, float %b) {
  %r = call float @llvm.maximum(float %a, float %b)
  ret float %r
}
; 0 -0 = 0
; -0 0 = 0
; nan 1 = nan

define float @minimumnum_(float %a, float %b) {
  %r = call float @llvm.minimumnum(float %a, float %b)
  ret float %r
}
; 0 -0 = -0
; nan 1 = 1

define float @maximumnum_(float %a, float %b) {
  %r = call float @llvm.maximumnum(float %a, float %b)
  ret float %r
}
; -0 0 = 0
; 1 nan = 1

define float @minnum_(float %a, float %b) {
  %r = call float @llvm.minnum(float %a, float %b)
  ret float %r
}
; nan 1 = 1
; 1 nan = 1

define float @maxnum_(float %a, float %b) {
  %r = call float @llvm.maxnum(float %a, float %b)
  ret float %r
}
; nan 1 = 1
; 1 nan = 1

define float @copysign_(float %a, float %b) {
  %r = call float @llvm.copysign(float %a, float %b)
  ret float %r
}
; 2 -0 = -2
; -0 1 = 0

define float @round_(float %a) {
  %r = call float @llvm.round(float %a)
  ret float %r
}
; 2.5 = 3
; -2.5 = -3
; 0.49999997 = 0
; -0.25 = -0
; inf = inf

define float @roundeven_(float %a) {
  %r = call float @llvm.roundeven(float %a)
  ret float %r
}
; 2.5 = 2
; -3.5 = -4

define float @log10_(float %a) {
  %r = call float @llvm.log10(float %a)
  ret float %r
}
; 1000 = 3
; 0 = -inf

define float @exp10_(float %a) {
  %r = call float @llvm.exp10(float %a)
  ret float %r
}
; -2 = 0.01
; -inf = 0

define float @remainder(float %a, float %b) {
  %r = frem float %a, %b
  ret float %r
}
; -7 2 = -1
; 7 -2 = 1

; The back end would take these for `faceforward`, drop the other use, and swap the results.
define float @sign_of_product(float %a, float %b, float %x) {
  %product = fmul float %a, %b
  %below = fcmp olt float %product, 0.0
  %minus = fneg float %x
  %chosen = select i1 %below, float %minus, float %x
  %above = fcmp ogt float 0.0, %product
  %sign = select i1 %above, float -100.0, float 100.0
  %sum = fadd float %chosen, %product
  %r = fadd float %sum, %sign
  ret float %r
}
; 2 -3 10 = -116
; 2 3 10 = 116

; This takes the logarithm of a constant that DXIL's validator refuses.
define float @power_of_infinity(float %y) {
  %r = call float @llvm.pow(float 0x7FF0000000000000, float %y)
  ret float %r
}
; -2 = 0
; 0 = 1
