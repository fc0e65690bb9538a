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

; SECOND: OpAccessChain %_ptr_StorageBuffer_uint %Pairs %uint_0 %uint_0 %uint_1 %
; RIGHT: OpFunction
; RIGHT-NOT: OpAccessChain {{.*}} %Pairs %uint_0 %uint_0 %uint_0 %
; WORDS: OpTypeRuntimeArray %uint

target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Pair = type { [8 x i32], [8 x i32], [2 x <2 x float>], [4 x i32] }
%Pairs = type target("spirv.VulkanBuffer", [0 x %Pair], 12, 1)

@name = private constant [6 x i8] c"Pairs\00", !shader.contents !0
!0 = !{!"array", !1, i32 0, i32 96}
!1 = !{!"struct", !"Pair", !"first", i32 0, !2, !"second", i32 32, !2, !"turn", i32 64, !3,
       !"last", i32 80, !{!"u32", i32 4}}
!2 = !{!"array", !{!"u32", i32 1}, i32 8, i32 4}
!3 = !{!"row_major", !{!"f32", i32 2}, i32 2, i32 8}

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
  ret void
}
