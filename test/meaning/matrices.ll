; LLVM's matrices go down their columns. Each function gives one element of its result.
; RUN: %ir-values

; [x 3 5]   [1 4]
; [2 4 6] * [2 5]
;           [3 x]
define float @product(float %x, i32 %at) {
  %left = insertelement <6 x float> <float 0.0, float 2.0, float 3.0, float 4.0, float 5.0, float 6.0>, float %x, i32 0
  %right = insertelement <6 x float> <float 1.0, float 2.0, float 3.0, float 4.0, float 5.0, float 0.0>, float %x, i32 5
  %m = call <4 x float> @llvm.matrix.multiply(<6 x float> %left, <6 x float> %right, i32 2, i32 3, i32 2)
  %r = extractelement <4 x float> %m, i32 %at
  ret float %r
}
; 10 0 = 31
; 10 1 = 28
; 10 2 = 105
; 10 3 = 88

; [x 4]
; [2 5] * [10 100] down a column
; [3 6]
define i32 @integer_product(i32 %x, i32 %at) {
  %left = insertelement <6 x i32> <i32 0, i32 2, i32 3, i32 4, i32 5, i32 6>, i32 %x, i32 0
  %m = call <3 x i32> @llvm.matrix.multiply(<6 x i32> %left, <2 x i32> <i32 10, i32 100>, i32 3, i32 2, i32 1)
  %r = extractelement <3 x i32> %m, i32 %at
  ret i32 %r
}
; -7 0 = 330
; -7 2 = 630

define float @double_product(float %x) {
  %wide = fpext float %x to double
  %left = insertelement <4 x double> <double 0.0, double 2.0, double 3.0, double 4.0>, double %wide, i32 0
  %m = call <4 x double> @llvm.matrix.multiply(<4 x double> %left, <4 x double> %left, i32 2, i32 2, i32 2)
  %element = extractelement <4 x double> %m, i32 2
  %r = fptrunc double %element to float
  ret float %r
}
; 5 = 27

; Stores the columns (1 2) (3 4) (5 6) among zeros, and loads two of three rows back.
define i32 @strides(i32 %stored, i32 %loaded, i32 %at) {
  %memory = alloca [12 x i32]
  store [12 x i32] zeroinitializer, ptr %memory
  %first = zext i32 %stored to i64
  %second = zext i32 %loaded to i64
  call void @llvm.matrix.column.major.store(<6 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6>, ptr %memory, i64 %first, i1 false, i32 2, i32 3)
  %m = call <6 x i32> @llvm.matrix.column.major.load(ptr %memory, i64 %second, i1 false, i32 3, i32 2)
  %r = extractelement <6 x i32> %m, i32 %at
  ret i32 %r
}
; 2 3 5 = 6
; 4 3 2 = 0
; 4 3 4 = 3
; 4 8 4 = 6
