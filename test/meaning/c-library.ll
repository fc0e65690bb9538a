; What clang leaves to the C library, or asks of the optimizer.
; RUN: %ir-values

declare float @sqrtf(float)
declare float @sinf(float)
declare float @powf(float, float)
declare float @fmaf(float, float, float)
declare float @fminf(float, float)
declare float @fmodf(float, float)
declare float @ldexpf(float, i32)
declare float @frexpf(float, ptr)
declare float @modff(float, ptr)
declare void @sincosf(float, ptr, ptr)
declare double @floor(double)
declare double @pow(double, double)
declare i64 @lroundf(float)
declare i32 @abs(i32)

define float @chain(float %x, float %y) {
  %1 = call float @sqrtf(float %x)
  %2 = call float @powf(float %y, float %1)
  %3 = call float @sinf(float %y)
  %4 = call float @fmaf(float %2, float %1, float %3)
  %5 = call float @ldexpf(float %4, i32 2)
  %r = call float @fminf(float %5, float 0x7FF8000000000000)
  ret float %r
}
; 9 -2 = -99.63719

define float @remainder(float %x, float %y) {
  %r = call float @fmodf(float %x, float %y)
  ret float %r
}
; 1e10 3 = 1
; -7.5 2 = -1.5

define float @fraction_plus_exponent(float %x) {
  %place = alloca i32
  %fraction = call float @frexpf(float %x, ptr %place)
  %exponent = load i32, ptr %place
  %whole = sitofp i32 %exponent to float
  %r = fadd float %whole, %fraction
  ret float %r
}
; 24 = 5.75

define float @whole_by_fraction(float %x) {
  %place = alloca float
  %fraction = call float @modff(float %x, ptr %place)
  %whole = load float, ptr %place
  %r = fdiv float %whole, %fraction
  ret float %r
}
; -3.25 = 12

define float @tangent(float %x) {
  %first = alloca float
  %second = alloca float
  call void @sincosf(float %x, ptr %first, ptr %second)
  %sine = load float, ptr %first
  %cosine = load float, ptr %second
  %r = fdiv float %sine, %cosine
  ret float %r
}
; 1 = 1.5574077

define float @doubles(float %x) {
  %1 = fpext float %x to double
  %2 = call double @floor(double %1)
  %3 = call double @pow(double %2, double 3.0)
  %4 = call double @pow(double %3, double 0.5)
  %r = fptrunc double %4 to float
  ret float %r
}
; 4.5 = 8
; -0.5 = nan
; -inf = inf

define i32 @integers(float %x) {
  %1 = call i64 @lroundf(float %x)
  %2 = trunc i64 %1 to i32
  %r = call i32 @abs(i32 %2)
  ret i32 %r
}
; -6.5 = 7

@own = internal thread_local global i32 5

define i32 @questions(i32 %x) {
  %stack = call ptr @llvm.stacksave()
  %place = call ptr @llvm.threadlocal.address(ptr @own)
  call void @llvm.prefetch(ptr %place, i32 0, i32 3, i32 1)
  store i32 %x, ptr %place
  %size = call i32 @llvm.objectsize(ptr %place, i1 false, i1 true, i1 false)
  %fits = icmp uge i32 %size, 4
  %is_known = call i1 @llvm.is.constant(i32 3)
  %both = and i1 %fits, %is_known
  %loaded = load i32, ptr %place
  %mode = call i32 @llvm.get.rounding()
  %sum = add i32 %loaded, %mode
  call void @llvm.stackrestore(ptr %stack)
  %r = select i1 %both, i32 %sum, i32 0
  ret i32 %r
}
; 8 = 9
