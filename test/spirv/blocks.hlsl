// Blocks are structs as DXC declares them, and products of matrices are instructions.
// REQUIRES: vulkan, llvm-22
// DEFINE: %{flags} = -T cs_6_0 -spirv -fspv-target-env=vulkan1.3 %s
// DEFINE: %{check} = spirv-val --target-env vulkan1.3 %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: hlslc %{flags} -Fo %t.spv && %{check}
// RUN: hlslc %{flags} -Od -Fo %t.spv && %{check}
// RUN: %if dxc %{ dxc %{flags} -Fo %t.spv && %{check} %}

// Members without variable indices are found again in what was legalized for LLVM's back end.
// RUN: %clang-spirv -T cs_6_0 %s -Xclang -emit-llvm -Fo %t.ll
// RUN: %opt -passes=spirv-legalize %t.ll | %llc | FileCheck %s --check-prefix LATER
// LATER-DAG: OpMemberName {{.*}} 1 "turn"
// LATER-DAG: OpMemberName {{.*}} 1 "scale"

struct Bone {
  int4 parents;
  row_major float3x4 turn;
};
// CHECK-DAG: OpMemberName %Bone 1 "turn"
// CHECK-DAG: OpMemberDecorate %Bone 1 Offset 16
// CHECK-DAG: OpMemberDecorate %Bone 1 ColMajor
// CHECK-DAG: OpMemberDecorate %Bone 1 MatrixStride 16
// CHECK-DAG: %Bone = OpTypeStruct %v4int %mat3v4float
// CHECK-DAG: OpDecorate %_runtimearr_Bone ArrayStride 64
StructuredBuffer<Bone> Bones;

// CHECK-DAG: OpMemberName %type_Frame 1 "weights"
// CHECK-DAG: OpMemberDecorate %type_Frame 0 RowMajor
// CHECK-DAG: OpMemberDecorate %type_Frame 1 Offset 64
// CHECK-DAG: OpDecorate %_arr_float_uint_3 ArrayStride 16
cbuffer Frame {
  float4x4 projection;
  float weights[3];
};

// CHECK-DAG: OpMemberName %type_ConstantBuffer_View 0 "eye"
// CHECK-DAG: %type_ConstantBuffer_View = OpTypeStruct %v3float %uint
struct View { float3 eye; uint layer; };
ConstantBuffer<View> Camera;

// CHECK-DAG: OpMemberName %type_PushConstant_Draw 1 "scale"
// CHECK-DAG: OpMemberDecorate %type_PushConstant_Draw 1 Offset 4
struct Draw { uint first; float scale; };
[[vk::push_constant]] Draw Pushed;

// CHECK-DAG: OpMemberName %type_ACSBuffer_counter 0 "counter"
AppendStructuredBuffer<float4> Out;

// CHECK-DAG: = Op{{MatrixTimesVector|VectorTimesMatrix}} %v3float
// CHECK-DAG: = Op{{MatrixTimesVector|VectorTimesMatrix}} %v4float
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  float3 place = mul(Bones[id + Pushed.first].turn, float4(Camera.eye, weights[id]));
  Out.Append(mul(projection, float4(place, Pushed.scale)));
}
