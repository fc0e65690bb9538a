; Stores of less than a word reach a buffer, directly or when SROA has split a local into bytes.
; REQUIRES: vulkan
; RUN: ir-compare %s spirv %spirv-plugin

; FOR: local, buffer
define void @store_byte(T %m, i6 %i, i8 %x) {
  %p.n = zext i6 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  store i8 %x, T %p, align 1
  ret void
}
define void @store_short(T %m, i5 %i, i16 %x) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [2 x i8], T %m, i32 %p.n
  store i16 %x, T %p, align 2
  ret void
}
define void @store_unaligned_word(T %m, i5 %i, i32 %x) {
  %p.n = zext i5 %i to i32
  %p = getelementptr [1 x i8], T %m, i32 %p.n
  store i32 %x, T %p, align 1
  ret void
}
define void @set_bytes(T %m, i8 %x, i5 %n) {
  %p = getelementptr i8, T %m, i32 3
  %size = zext i5 %n to i32
  call void @llvm.memset(T %p, i8 %x, i32 %size, i1 false)
  ret void
}
