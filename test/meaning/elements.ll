; A pointer into a structured buffer may reach any word of it, however the steps are spelled.
; REQUIRES: vulkan
; RUN: %ir-values

define internal POINTER @element(i32 %i) {
  %h = call WORDS([3 x i32]) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %p = call POINTER @llvm.SHADER.resource.getpointer(WORDS([3 x i32]) %h, i32 %i)
  ret POINTER %p
}

define i32 @any_word(i32 %i, i32 %n) {
  %base = call POINTER @element(i32 %i)
  %p = getelementptr i32, POINTER %base, i32 %n
  %r = load i32, POINTER %p
  ret i32 %r
}
; 1 2 = 5
; 1 7 = 10
; 5 -4 = 11

define i32 @scaled_rows(i32 %row) {
  %base = call POINTER @element(i32 0)
  %first = mul i32 %row, 6
  %n = add i32 %first, 4
  %p = getelementptr i32, POINTER %base, i32 %n
  %r = load i32, POINTER %p
  ret i32 %r
}
; 3 = 22

define i32 @across_elements(i32 %n) {
  %base = call POINTER @element(i32 0)
  %p = getelementptr i32, POINTER %base, i32 %n
  %v = load <4 x i32>, POINTER %p, align 4
  %weighed = mul <4 x i32> %v, <i32 1, i32 10, i32 100, i32 1000>
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %weighed)
  ret i32 %r
}
; 2 = 5432

define i32 @walk(i32 %count) {
  %base = call POINTER @element(i32 2)
  br label %loop
loop:
  %p = phi POINTER [ %base, %0 ], [ %q, %loop ]
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %sum = phi i32 [ 0, %0 ], [ %more, %loop ]
  %x = load i32, POINTER %p
  %more = add i32 %sum, %x
  %q = getelementptr [3 x i32], POINTER %p, i32 1
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}
; 3 = 27

define i32 @atomic(i32 %n) {
  %base = call POINTER @element(i32 1)
  %p = getelementptr i32, POINTER %base, i32 %n
  %r = atomicrmw or POINTER %p, i32 0 monotonic
  ret i32 %r
}
; 7 = 10

define i32 @published(i32 %n) {
  %base = call POINTER @element(i32 70)
  %flag = getelementptr i32, POINTER %base, i32 4
  store volatile i32 %n, POINTER %base
  store atomic i32 1, POINTER %flag release, align 4
  fence seq_cst
  %seen = load atomic i32, POINTER %flag acquire, align 4
  %data = load volatile i32, POINTER %base
  %r = add i32 %seen, %data
  ret i32 %r
}
; 7 = 8
