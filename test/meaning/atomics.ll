; Every kind of atomic gives the old value and leaves the right one, at any width and in any memory.
; REQUIRES: vulkan
; RUN: %ir-values

@shared = internal addrspace(3) global [2 x i32] undef
@mixed = internal addrspace(3) global { i32, i16, i8, i8, double } undef

define internal POINTER @word(i32 %i, i32 %bits) {
  %h = call WORDS(i32) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call POINTER @llvm.SHADER.resource.getpointer(WORDS(i32) %h, i32 %i)
  store i32 %bits, POINTER %p
  ret POINTER %p
}

define i32 @nand(i32 %old, i32 %x) {
  %p = call POINTER @word(i32 1, i32 %old)
  atomicrmw nand POINTER %p, i32 %x monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 0xF0F0 0xFF00 = 0xFFFF0FFF

define i32 @uinc_wrap(i32 %old, i32 %x) {
  %p = call POINTER @word(i32 1, i32 %old)
  atomicrmw uinc_wrap POINTER %p, i32 %x monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 3 5 = 4
; 5 5 = 0

define i32 @udec_wrap(i32 %old, i32 %x) {
  %p = call POINTER @word(i32 1, i32 %old)
  atomicrmw udec_wrap POINTER %p, i32 %x monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 3 5 = 2
; 0 5 = 5
; 9 5 = 5
; 5 5 = 4

define i32 @usub_cond(i32 %old, i32 %x) {
  %p = call POINTER @word(i32 1, i32 %old)
  atomicrmw usub_cond POINTER %p, i32 %x monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 7 7 = 0
; 3 7 = 3

define i32 @usub_sat(i32 %old, i32 %x) {
  %p = call POINTER @word(i32 1, i32 %old)
  atomicrmw usub_sat POINTER %p, i32 %x monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 9 7 = 2
; 3 7 = 0

define float @fadd(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fadd POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; 1.5 2.25 = 3.75

define float @fsub(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fsub POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; 1.5 2.25 = -0.75

define float @fmin(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fmin POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; 1.5 -2 = -2
; nan 2 = 2

define float @fmax(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fmax POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; 1.5 -2 = 1.5

define float @fminimum(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fminimum POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; 0 -0 = -0
; 1 nan = nan

define float @fmaximum(float %old, float %x) {
  %bits = bitcast float %old to i32
  %p = call POINTER @word(i32 1, i32 %bits)
  atomicrmw fmaximum POINTER %p, float %x monotonic
  %r = load float, POINTER %p
  ret float %r
}
; -0 0 = 0

define i32 @add_i8(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i8
  atomicrmw add POINTER %q, i8 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 1 0xFF = 0x44332111
; 3 1 = 0x45332211

define i32 @min_i8(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i8
  atomicrmw min POINTER %q, i8 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 2 0x80 = 0x44802211
; 2 0x70 = 0x44332211

define i32 @and_i8(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i8
  atomicrmw and POINTER %q, i8 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 1 0x0F = 0x44330211

define i32 @xor_i16(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i16
  atomicrmw xor POINTER %q, i16 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 2 0x0101 = 0x45322211

define i32 @xchg_i16(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i16
  atomicrmw xchg POINTER %q, i16 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 0 0xABCD = 0x4433ABCD

define i32 @umax_i16(i32 %at, i32 %x) {
  %p = call POINTER @word(i32 2, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %narrow = trunc i32 %x to i16
  atomicrmw umax POINTER %q, i16 %narrow monotonic
  %r = load i32, POINTER %p
  ret i32 %r
}
; 2 0x8000 = 0x80002211

; The result has the old byte, whether it was replaced, and the top half of the word.
define i32 @compare_byte(i32 %x) {
  %p = call POINTER @word(i32 3, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 2
  %expected = trunc i32 %x to i8
  %pair = cmpxchg POINTER %q, i8 %expected, i8 7 seq_cst seq_cst
  %old = extractvalue { i8, i1 } %pair, 0
  %done = extractvalue { i8, i1 } %pair, 1
  %word = load i32, POINTER %p
  %bytes = bitcast i32 %word to <4 x i8>
  %flag = zext i1 %done to i8
  %with_old = insertelement <4 x i8> %bytes, i8 %old, i32 0
  %with_flag = insertelement <4 x i8> %with_old, i8 %flag, i32 1
  %r = bitcast <4 x i8> %with_flag to i32
  ret i32 %r
}
; 0x33 = 0x44070133
; 0 = 0x44330033

define i32 @ordered_bytes(i32 %at) {
  %p = call POINTER @word(i32 4, i32 u0x44332211)
  %q = getelementptr i8, POINTER %p, i32 %at
  %seen = load atomic i8, POINTER %q acquire, align 1
  store atomic i8 %seen, POINTER %p release, align 1
  %r = load i32, POINTER %p
  ret i32 %r
}
; 2 = 0x44332233

define float @in_groupshared(float %old, float %x) {
  %p = getelementptr i32, ptr addrspace(3) @shared, i32 1
  store float %old, ptr addrspace(3) %p
  %before = atomicrmw fadd ptr addrspace(3) %p, float %x monotonic
  %after = load float, ptr addrspace(3) %p
  %r = fmul float %before, %after
  ret float %r
}
; 3 4 = 21

define i32 @of_mixed_widths(i32 %x) {
  store i64 0, ptr addrspace(3) @mixed
  %half = getelementptr i8, ptr addrspace(3) @mixed, i32 4
  %byte = getelementptr i8, ptr addrspace(3) @mixed, i32 7
  %wide = getelementptr i8, ptr addrspace(3) @mixed, i32 8
  store double 1.5, ptr addrspace(3) %wide
  store i8 9, ptr addrspace(3) %byte
  atomicrmw sub ptr addrspace(3) @mixed, i32 %x monotonic
  atomicrmw add ptr addrspace(3) %half, i16 -1 monotonic
  atomicrmw fadd ptr addrspace(3) %wide, double 2.5 monotonic
  %a = load i32, ptr addrspace(3) @mixed
  %b = load i32, ptr addrspace(3) %half
  %real = load double, ptr addrspace(3) %wide
  %c = fptoui double %real to i32
  %ab = add i32 %a, %b
  %r = add i32 %ab, %c
  ret i32 %r
}
; 16 = 0x0900FFF3

define i32 @in_a_local(i32 %i, i32 %x) {
  %local = alloca [2 x i32]
  store [2 x i32] [i32 10, i32 20], ptr %local
  %p = getelementptr i32, ptr %local, i32 %i
  %old = atomicrmw umax ptr %p, i32 %x seq_cst
  cmpxchg ptr %p, i32 25, i32 100 monotonic monotonic
  %new = load i32, ptr %p
  %r = add i32 %old, %new
  ret i32 %r
}
; 1 25 = 120
; 0 3 = 20
