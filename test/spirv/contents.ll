; `!shader.contents` names a block's members. Memory that is read across them is words.
; REQUIRES: vulkan
; RUN: %llc %s -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: sed 's/^;ACROSS//' %s | %llc -filetype=obj -o %t.spv && spirv-val --target-env vulkan1.3 %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix WORDS --implicit-check-not=OpMemberName
; RUN: sed 's/"row_major"/"diagonal"/' %s | not %llc 2>&1 | FileCheck %s --check-prefix BAD
; RUN: sed 's/"turn", i32 16/"turn", i32 2/' %s | not %llc 2>&1 | FileCheck %s --check-prefix BAD

; CHECK-DAG: OpMemberName %Bone 0 "parent"
; CHECK-DAG: OpMemberDecorate %Bone 1 ColMajor
; CHECK-DAG: %Bone = OpTypeStruct %int %mat2v4float
; CHECK-DAG: %type_Bones = OpTypeStruct %_runtimearr_Bone
; CHECK: OpAccessChain %_ptr_StorageBuffer_int %Bones %uint_0 %{{.*}} %uint_0
; WORDS: OpTypeRuntimeArray %uint
; BAD: error: {{.*}}!shader.contents

target triple = "spirv1.6-unknown-vulkan1.3-compute"
%Bones = type target("spirv.VulkanBuffer", [0 x { i32, [2 x <4 x float>] }], 12, 1)

@name = private constant [6 x i8] c"Bones\00", !shader.contents !0
!0 = !{!"array", !1, i32 0, i32 48, !"type.Bones"}
!1 = !{!"struct", !"Bone", !"parent", i32 0, !{!"i32", i32 1}, !"turn", i32 16, !2}
!2 = !{!"row_major", !{!"f32", i32 4}, i32 2, i32 16}

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %thread = call i32 @llvm.spv.thread.id(i32 0)
  %bones = call %Bones @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
  %bone = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Bones %bones, i32 %thread)
  store i32 -1, ptr addrspace(11) %bone
;ACROSS %any = getelementptr i32, ptr addrspace(11) %bone, i32 %thread
;ACROSS store i32 7, ptr addrspace(11) %any
  ret void
}
