; A variable index names a member only if it cannot lie in another. LLVM's optimizer makes
; `second[thread - 8]` look like `first[thread]`, unless it meets our guards.
; REQUIRES: vulkan
; DEFINE: %{listed} = -filetype=obj -o - | spirv-dis -
; RUN: %llc %s %{listed} | FileCheck %s --check-prefix SECOND
; RUN: %opt -O2 %s | %llc %{listed} | FileCheck %s --check-prefix SECOND
; RUN: opt -O2 %s | %llc %{listed} | FileCheck %s --check-prefix RIGHT
; RUN: %opt -passes=spirv-legalize %s | %llc %{listed} | FileCheck %s --check-prefix RIGHT
; RUN: sed 's/^;BYTES//' %s | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;MATRIX//' %s | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;PUNNED//' %s | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;PUNNED//' %s | %opt -O2 | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;WALK//' %s | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;WALK//' %s | %opt -O2 | %llc %{listed} | FileCheck %s --check-prefix WORDS
; RUN: sed 's/^;CHOICE//' %s | %llc %{listed} | FileCheck %s --check-prefix CHOICE
; RUN: sed 's/^;CHOICE//' %s | %opt -O2 | %llc %{listed} | FileCheck %s --check-prefix RIGHT
; RUN: sed 's/^;TWICE//' %s | %llc %{listed} | FileCheck %s --check-prefix TWICE

; SECOND: OpAccessChain %_ptr_StorageBuffer_uint %Pairs %uint_0 %uint_0 %uint_1 %
; RIGHT: OpFunction
; RIGHT-NOT: OpAccessChain {{.*}} %Pairs %uint_0 %uint_0 %uint_0 %
; WORDS: OpTypeRuntimeArray %uint
; CHOICE-DAG: OpAccessChain {{.*}} %Pairs %uint_0 %uint_0 %uint_1 %uint_5
; CHOICE-DAG: OpAccessChain {{.*}} %Pairs %uint_0 %uint_0 %uint_3 %uint_2
; TWICE: OpAccessChain {{.*}} %Pairs %uint_0 %uint_0 %uint_4 [[THREAD:%[0-9]+]] [[THREAD]]

target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Pair = type { [8 x i32], [8 x i32], [2 x <2 x float>], [4 x i32], [2 x [2 x i32]] }
%Pairs = type target("spirv.VulkanBuffer", [0 x %Pair], 12, 1)

@name = private constant [6 x i8] c"Pairs\00", !shader.contents !0
!0 = !{!"array", !1, i32 0, i32 112}
!1 = !{!"struct", !"Pair", !"first", i32 0, !2, !"second", i32 32, !2, !"turn", i32 64, !3,
       !"last", i32 80, !{!"u32", i32 4}, !"grid", i32 96, !4}
!2 = !{!"array", !{!"u32", i32 1}, i32 8, i32 4}
!3 = !{!"row_major", !{!"f32", i32 2}, i32 2, i32 8}
!4 = !{!"array", !{!"array", !{!"u32", i32 1}, i32 2, i32 4}, i32 2, i32 8}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %thread = call i32 @llvm.spv.thread.id(i32 0)
  %pairs = call %Pairs @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %pair = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Pairs %pairs, i32 0)
  %index = add nsw i32 %thread, -8
  %word = getelementptr inbounds %Pair, ptr addrspace(11) %pair, i32 0, i32 1, i32 %index
  store i32 1, ptr addrspace(11) %word
;BYTES %any = getelementptr i32, ptr addrspace(11) %pair, i32 %thread
;BYTES store i32 2, ptr addrspace(11) %any
;MATRIX %turn = getelementptr i8, ptr addrspace(11) %pair, i32 64
;MATRIX %cell = getelementptr float, ptr addrspace(11) %turn, i32 %thread
;MATRIX store float 2.0, ptr addrspace(11) %cell
;PUNNED %far = getelementptr [16 x i32], ptr addrspace(11) %pair, i32 0, i32 %thread
;PUNNED store i32 2, ptr addrspace(11) %far
;TWICE %twice = getelementptr %Pair, ptr addrspace(11) %pair, i32 0, i32 4, i32 %thread, i32 %thread
;TWICE store i32 2, ptr addrspace(11) %twice
;CHOICE %fifth = getelementptr %Pair, ptr addrspace(11) %pair, i32 0, i32 1, i32 5
;CHOICE %blue = getelementptr %Pair, ptr addrspace(11) %pair, i32 0, i32 3, i32 2
;CHOICE %is_first = icmp eq i32 %thread, 0
;CHOICE %either = select i1 %is_first, ptr addrspace(11) %fifth, ptr addrspace(11) %blue
;CHOICE store i32 2, ptr addrspace(11) %either
;WALK br label %walk
;WALK walk:
;WALK %at = phi ptr addrspace(11) [%pair, %0], [%next, %walk]
;WALK %old = atomicrmw add ptr addrspace(11) %at, i32 1 monotonic
;WALK %next = getelementptr i32, ptr addrspace(11) %at, i32 1
;WALK %is_end = icmp eq i32 %old, 0
;WALK br i1 %is_end, label %end, label %walk
;WALK end:
  ret void
}
