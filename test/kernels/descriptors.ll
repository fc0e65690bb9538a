; A pointer in memory may mean any element of an array of buffers, if pointers have 64 bits.
; RUN: not %llc %s 2>&1 | FileCheck %s --check-prefix=NARROW
; RUN: sed 's/^; WIDE: //' %s | %llc -filetype=obj -o %t.dxo
; RUN: printf aaaabbbb > %t.0 && printf ccccdddd > %t.1 && printf eeeeffff > %t.2
; RUN: dxrun %t.dxo --bind u0 %t.0 --bind u1 %t.1 --bind u2 %t.2
; RUN: cat %t.0 %t.1 %t.2 | grep -x aaaaddddccccffffeeeebbbb

; NARROW: error: {{.*}} may mean resource {{.*}} 32 bits have room for the addresses of only two
target triple = "dxil-pc-shadermodel6.6-compute"
%words = type target("dx.RawBuffer", i32, 1, 0)

define internal ptr @second_word(i32 %buffer) {
  %handle = call %words @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 3, i32 %buffer, ptr null)
  %word = call ptr @llvm.dx.resource.getpointer(%words %handle, i32 1)
  ret ptr %word
}

; Each thread takes the word of the next buffer.
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="3,1,1" {
  %slots = alloca [4 x i64]
  %first = call ptr @second_word(i32 0)
  %second = call ptr @second_word(i32 1)
  %third = call ptr @second_word(i32 2)
  %slot1 = getelementptr i64, ptr %slots, i32 1
  %slot2 = getelementptr i64, ptr %slots, i32 2
  %slot3 = getelementptr i64, ptr %slots, i32 3
  store ptr %first, ptr %slots
  store ptr %second, ptr %slot1
  store ptr %third, ptr %slot2
  store ptr %first, ptr %slot3
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %own.slot = getelementptr i64, ptr %slots, i32 %thread
  %next.slot = getelementptr i64, ptr %slot1, i32 %thread
  %own = load ptr, ptr %own.slot
  %next = load ptr, ptr %next.slot
  %word = load i32, ptr %next
  store i32 %word, ptr %own
  ret void
}
; WIDE: !shader.options = !{!0}
; WIDE: !0 = !{!"data-layout=e-p:64:64"}
