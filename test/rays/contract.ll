; Ray shaders as another front end would write them, through llc for both targets, and what is
; refused in them.
; DEFINE: %{for-vulkan} = sed 's/llvm.dx/llvm.spv/; s/dx.RTAcc/spirv.Acc/g; s/dxil-pc-shadermodel6.5/spirv1.5-unknown-vulkan1.2/'
; RUN: %llc %s -filetype=obj -o %t.dxo && %if dxv %{ dxv %t.dxo %} %else %{ test -s %t.dxo %}
; RUN: %opt -passes=dxil-lower -S %s -o %t.ll && FileCheck %s --check-prefix DXIL < %t.ll
; RUN: %{for-vulkan} %s | %llc -filetype=obj -o %t.spv
; RUN: %if vulkan %{ spirv-val --target-env vulkan1.2 %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix SPIRV %}

; DEFINE: %{edit} =
; DEFINE: %{prefix} =
; DEFINE: %{refused} = sed '%{edit}' %s | not %llc -filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix %{prefix} \
; DEFINE:   && sed '%{edit}' %s | %{for-vulkan} | not %llc -filetype=obj -o %t.bad 2>&1 | FileCheck %s --check-prefix %{prefix}
; REDEFINE: %{edit} = s/"0,1"/"1,0"/
; REDEFINE: %{prefix} = ORDER
; RUN: %{refused}
; ORDER: error: {{.*}}must start with the position of a payload
; REDEFINE: %{edit} = s/(i32 1, i32 0)$/(i32 1, i32 1)/
; REDEFINE: %{prefix} = MEMBER
; RUN: %{refused}
; MEMBER: error: {{.*}}these indices lead to no member
; REDEFINE: %{edit} = s/store$v(i32 0,/store$v(i32 1,/
; REDEFINE: %{prefix} = WRITTEN
; RUN: %{refused}
; WRITTEN: error: {{.*}}cannot write to its attributes
; REDEFINE: %{edit} = s/float 9.0, i32 2)/float 9.0, i32 1)/
; REDEFINE: %{prefix} = KIND
; RUN: %{refused}
; KIND: error: {{.*}}another kind of ray data
; REDEFINE: %{edit} = s/float 9.0, i32 2)/float 9.0, i32 7)/
; REDEFINE: %{prefix} = NODE
; RUN: %{refused}
; NODE: error: {{.*}}the constant position of a node
; REDEFINE: %{edit} = s/(i32 2, i32 3)$/(i32 3, i32 2)/
; REDEFINE: %{prefix} = ROW
; RUN: %{refused}
; ROW: error: {{.*}}a constant row and column, within its value
; REDEFINE: %{edit} = s/i32 3, i32 4}}$/i32 2, i32 4}}/
; REDEFINE: %{prefix} = CONTENTS
; RUN: %{refused}
; CONTENTS: error: {{.*}}the contents in node 0 of !shader.ray.data must have the members of its type

; The lowered module, with each of the validator's rules broken in turn.
; RUN: %opt -passes=dxil-verify -disable-output %t.ll
; DEFINE: %{verify} = not %opt -passes=dxil-verify -disable-output 2>&1 | FileCheck %s --check-prefix
; RUN: sed 's/i32 6, i32 20, i32 7/i32 6, i32 16, i32 7/' %t.ll | %{verify} SIZE
; SIZE: error: {{.*}}it states 16 bytes for a payload of 20
; RUN: sed 's/i32 8, i32 9, i32 6/i32 8, i32 11, i32 6/' %t.ll | %{verify} EXTRA
; EXTRA: error: {{.*}}this miss shader has too many parameters
; RUN: sed 's/!{i32 8, i32 7}/!{i32 8, i32 10}/' %t.ll | %{verify} MISSING
; MISSING: error: {{.*}}its parameter 1 must point to a struct, which is a payload
; RUN: sed 's/allocateRayQuery(i32 178, i32 4)/allocateRayQuery(i32 178, i32 undef)/' %t.ll | %{verify} FLAGS
; FLAGS: error: {{.*}}takes constant flags

target triple = "dxil-pc-shadermodel6.5-library"

%Payload = type { <2 x float>, [3 x i32] }
%Attributes = type { <2 x float> }

; DXIL-LABEL: define void @generate()
; DXIL: [[DATA:%.*]] = alloca %Payload
; DXIL: [[COUNT:%.*]] = getelementptr inbounds %Payload, ptr [[DATA]], i32 0, i32 1, i32 %
; DXIL: store i32 -5, ptr [[COUNT]]
; DXIL: call void @dx.op.traceRay.Payload(i32 157, {{.*}}, i32 0, i32 255, i32 1, i32 2, i32 3, float 0.0{{.*}}, float 9.0{{.*}}, ptr [[DATA]])
; DXIL: call i32 @dx.op.allocateRayQuery(i32 178, i32 4)

; SPIRV: OpTypeArray %int %uint_3
; SPIRV: OpStore %{{.*}} %int_n5
; SPIRV: OpTraceRayKHR %{{.*}} %uint_0 %uint_255 %uint_1 %uint_2 %uint_3 {{.*}} %float_9 %payload
; SPIRV: OpRayQueryInitializeKHR %{{.*}} %{{.*}} %uint_5 %uint_255
define void @generate() "hlsl.shader"="raygeneration" {
  %scene = call target("dx.RTAccelerationStructure") @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %x = call i32 @llvm.dx.ray.dispatch.index$(i32 0)
  call void @llvm.dx.ray.data.store$i(i32 2, i32 -5, i32 1, i32 %x)
  call void @llvm.dx.ray.trace$(target("dx.RTAccelerationStructure") %scene, i32 0, i32 255, i32 1, i32 2, i32 3, <3 x float> zeroinitializer, float 0.0, <3 x float> splat (float 1.0), float 9.0, i32 2)
  %query = call i32 @llvm.dx.ray.query.allocate$(i32 4)
  call void @llvm.dx.ray.query.trace$(target("dx.RTAccelerationStructure") %scene, i32 %query, i32 1, i32 255, <3 x float> zeroinitializer, float 0.0, <3 x float> splat (float 1.0), float 8.0)
  ret void
}

; DXIL-LABEL: define void @any_hit(ptr %0, ptr %1)
; DXIL: call float @dx.op.objectToWorld.f32(i32 151, i32 2, i8 3)
; DXIL: call void @dx.op.ignoreHit(i32 155)
; DXIL-NEXT: unreachable
; DXIL-NEXT: }

; SPIRV: [[MATRIX:%.*]] = OpLoad %mat4v3float
; SPIRV: [[COLUMN:%.*]] = OpCompositeExtract %v3float [[MATRIX]] 3
; SPIRV: OpVectorShuffle %v2float %{{.*}} [[COLUMN]] 0 4
; SPIRV: OpStore
; SPIRV-NEXT: OpIgnoreIntersectionKHR
; SPIRV-NEXT: OpFunctionEnd
define void @any_hit() "hlsl.shader"="anyhit" "shader.ray.parameters"="0,1" {
  %at = call <2 x float> @llvm.dx.ray.data.load$v(i32 1, i32 0)
  %shift = call float @llvm.dx.ray.object.to.world$(i32 2, i32 3)
  %both = insertelement <2 x float> %at, float %shift, i32 1
  call void @llvm.dx.ray.data.store$v(i32 0, <2 x float> %both, i32 0)
  call void @llvm.dx.ray.ignore.hit$()
  call void @llvm.dx.ray.data.store$i(i32 0, i32 1, i32 1, i32 0)
  ret void
}

declare i32 @llvm.dx.ray.dispatch.index$(i32)
declare float @llvm.dx.ray.object.to.world$(i32, i32)
declare <2 x float> @llvm.dx.ray.data.load$v(i32, i32)
declare void @llvm.dx.ray.data.store$v(i32, <2 x float>, i32)
declare void @llvm.dx.ray.data.store$i(i32, i32, i32, i32)
declare void @llvm.dx.ray.trace$(target("dx.RTAccelerationStructure"), i32, i32, i32, i32, i32, <3 x float>, float, <3 x float>, float, i32)
declare void @llvm.dx.ray.ignore.hit$()
declare i32 @llvm.dx.ray.query.allocate$(i32)
declare void @llvm.dx.ray.query.trace$(target("dx.RTAccelerationStructure"), i32, i32, i32, <3 x float>, float, <3 x float>, float)

!shader.ray.data = !{!0, !1, !0}
!0 = !{!"payload", %Payload poison, !2}
!1 = !{!"attributes", %Attributes poison}
!2 = !{!"struct", !"", !"", i32 0, !{!"f32", i32 2}, !"", i32 8, !{!"array", !{!"i32", i32 1}, i32 3, i32 4}}
