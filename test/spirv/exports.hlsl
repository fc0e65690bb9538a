// Exports stand beside entry points, and their `inout` parameters are pointers.
// REQUIRES: vulkan
// RUN: hlslc -spirv -fspv-target-env=universal1.5 -T lib_6_5 %s -Fo %t.spv && spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: hlslc -spirv -fspv-target-env=universal1.5 -T lib_6_5 -Od %s -Fo %t.spv && spirv-val %t.spv
// RUN: hlslc -spirv -fspv-target-env=vulkan1.2 -T lib_6_5 %s -Fo %t.spv && spirv-val --target-env vulkan1.2 %t.spv

// CHECK: OpEntryPoint Fragment %shade "shade"
// CHECK: OpDecorate %raise LinkageAttributes "raise" Export
// CHECK: %raise = OpFunction %float
// CHECK-NEXT: [[COLOR:%.*]] = OpFunctionParameter %_ptr_Function_v4float
// CHECK-NEXT: OpFunctionParameter %uint
// CHECK-NEXT: [[COUNT:%.*]] = OpFunctionParameter %_ptr_Function_uint
// CHECK: OpLoad %v4float [[COLOR]]
// CHECK-DAG: OpStore [[COUNT]] %uint_7
// CHECK-DAG: OpStore [[COLOR]]
// CHECK: OpReturnValue

export float raise(inout float4 color, uint channel, out uint count)
{
    color[channel] += 1;
    count = 7;
    return color.y;
}

[shader("pixel")]
float4 shade(float4 color : COLOR) : SV_Target
{
    uint count;
    return raise(color, 2, count) * count;
}
