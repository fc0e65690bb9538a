; A buffer can be read and written at any byte, with any width.
; REQUIRES: vulkan
; RUN: %ir-values

define internal POINTER @cleared(i32 %i) {
  %h = call WORDS([3 x i32]) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call POINTER @llvm.SHADER.resource.getpointer(WORDS([3 x i32]) %h, i32 %i)
  store <4 x i32> splat (i32 -1), POINTER %p, align 4
  ret POINTER %p
}

define internal i32 @word(POINTER %p, i32 %n) {
  %q = getelementptr i32, POINTER %p, i32 %n
  %r = load i32, POINTER %q
  ret i32 %r
}

define i32 @byte(i32 %at, i32 %n) {
  %p = call POINTER @cleared(i32 1)
  %q = getelementptr i8, POINTER %p, i32 %at
  store i8 5, POINTER %q
  %r = call i32 @word(POINTER %p, i32 %n)
  ret i32 %r
}
; 2 0 = 0xFF05FFFF
; 13 3 = 0xFFFF05FF

define i32 @half_word(i32 %at, i32 %n) {
  %p = call POINTER @cleared(i32 3)
  %q = getelementptr i8, POINTER %p, i32 %at
  store i16 u0x1234, POINTER %q, align 1
  %r = call i32 @word(POINTER %p, i32 %n)
  ret i32 %r
}
; 6 1 = 0x1234FFFF
; 11 2 = 0x34FFFFFF
; 11 3 = 0xFFFFFF12

define i32 @unaligned_word(i32 %to, i32 %from) {
  %p = call POINTER @cleared(i32 5)
  %q = getelementptr i8, POINTER %p, i32 %to
  store float 0x3FF2345680000000, POINTER %q, align 1
  %s = getelementptr i8, POINTER %p, i32 %from
  %r = load i32, POINTER %s, align 1
  ret i32 %r
}
; 9 9 = 0x3F91A2B4
; 9 10 = 0xFF3F91A2
; 3 1 = 0xA2B4FFFF

define i32 @filled(i32 %count) {
  %p = call POINTER @cleared(i32 7)
  %q = getelementptr i8, POINTER %p, i32 3
  call void @llvm.memset(POINTER %q, i8 1, i32 %count, i1 false)
  %r = call i32 @word(POINTER %p, i32 1)
  ret i32 %r
}
; 3 = 0xFFFF0101

; Each pointer has its own element, and the ranges overlap.
define i32 @moved_up(i32 %count) {
  %from = call POINTER @cleared(i32 9)
  %h = call WORDS([3 x i32]) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %to = call POINTER @llvm.SHADER.resource.getpointer(WORDS([3 x i32]) %h, i32 10)
  store i32 7, POINTER %from
  call void @llvm.memmove(POINTER %to, POINTER %from, i32 %count, i1 false)
  %r = call i32 @word(POINTER %to, i32 3)
  ret i32 %r
}
; 16 = -1

define i32 @claimed_word(i32 %at) {
  %p = call POINTER @cleared(i32 13)
  %middle = getelementptr i8, POINTER %p, i32 6
  %q = getelementptr i8, POINTER %middle, i32 %at
  store i32 9, POINTER %q, align 4
  %r = call i32 @word(POINTER %p, i32 1)
  ret i32 %r
}
; -2 = 9
; 2 = -1

; With a word for each byte it would not fit a group's memory.
@tile = internal addrspace(3) global [12000 x i8] undef

define i32 @in_groupshared(i32 %at) {
  %p = getelementptr i8, ptr addrspace(3) @tile, i32 %at
  %q = getelementptr i8, ptr addrspace(3) %p, i32 1
  store i8 u0x34, ptr addrspace(3) %p
  store i8 u0x12, ptr addrspace(3) %q
  %pair = load i16, ptr addrspace(3) %p, align 1
  %r = zext i16 %pair to i32
  ret i32 %r
}
; 11003 = 0x1234
; 2 = 0x1234
