; The example's values for pointers that leave their element, on both targets, before each optimizer.
; The buffer has 240 words, and each holds its number.
; REQUIRES: vulkan, llvm-22
; RUN: env BOUNDS=%build/test/BufferBounds.so "PATH=%S/Inputs/checked:$PATH" ir-values %s %dxil-plugin %spirv-plugin
; RUN: not ir-values %s %dxil-plugin %spirv-plugin 2>&1 | FileCheck %s
; CHECK-DAG: dxil after no-op-module: {{.*}}pair_at of variables is 239
; CHECK-DAG: spirv after no-op-module: {{.*}}pair_at of variables is 239

define internal POINTER @triple(i32 %element) {
  %buffer = call WORDS([3 x i32]) @llvm.SHADER.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call POINTER @llvm.SHADER.resource.getpointer(WORDS([3 x i32]) %buffer, i32 %element)
  ret POINTER %at
}

define i32 @word_at(i32 %element, i32 %word) {
  %start = call POINTER @triple(i32 %element)
  %at = getelementptr i32, POINTER %start, i32 %word
  %value = load i32, POINTER %at
  ret i32 %value
}
; 79 2 = 239
; 79 3 = 0
; 80 -1 = 239
; 81 -3 = 0
; 1 -2 = 1
; 1 -4 = 0
; -1 4 = 1
; 0x40000001 0 = 0

define i32 @pair_at(i32 %element, i32 %word) {
  %start = call POINTER @triple(i32 %element)
  %at = getelementptr i32, POINTER %start, i32 %word
  %pair = load <2 x i32>, POINTER %at, align 4
  %sum = call i32 @llvm.vector.reduce.add(<2 x i32> %pair)
  ret i32 %sum
}
; 78 2 = 473
; 79 1 = 477
; 79 2 = 0
; 0 -1 = 0

; A pointer that walks off the end, through a phi.
define i32 @sum_from(i32 %element, i32 %count) {
entry:
  %start = call POINTER @triple(i32 %element)
  br label %loop
loop:
  %at = phi POINTER [ %start, %entry ], [ %next, %loop ]
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %value = load i32, POINTER %at
  %more = add i32 %sum, %value
  %next = getelementptr i32, POINTER %at, i32 1
  %fewer = sub i32 %left, 1
  %done = icmp eq i32 %fewer, 0
  br i1 %done, label %end, label %loop
end:
  ret i32 %more
}
; 79 6 = 714
; 0x40000001 2 = 0

define i32 @copied(i32 %element) {
  %copy = alloca [3 x i32]
  %start = call POINTER @triple(i32 %element)
  call void @llvm.memcpy(ptr align 4 %copy, POINTER align 4 %start, i32 12, i1 false)
  %last = getelementptr i32, ptr %copy, i32 2
  %value = load i32, ptr %last
  ret i32 %value
}
; 79 = 239
; 0x40000001 = 0

; A pointer that is kept in memory.
define i32 @from_table(i32 %element, i32 %slot) {
  %table = alloca [2 x POINTER]
  %first = call POINTER @triple(i32 1)
  %chosen = call POINTER @triple(i32 %element)
  %second = getelementptr POINTER, ptr %table, i32 1
  store POINTER %first, ptr %table
  store POINTER %chosen, ptr %second
  %place = getelementptr POINTER, ptr %table, i32 %slot
  %start = load POINTER, ptr %place
  %last = getelementptr i32, POINTER %start, i32 2
  %pair = load <2 x i32>, POINTER %last, align 4
  %value = extractelement <2 x i32> %pair, i32 0
  ret i32 %value
}
; 79 0 = 5
; 78 1 = 236
; 79 1 = 0
