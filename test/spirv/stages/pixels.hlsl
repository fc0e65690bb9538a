// What lavapipe cannot run: shading rates and their interlock. Also packed and 64-bit inputs.
// REQUIRES: vulkan
// RUN: hlslc -spirv -fspv-target-env=vulkan1.1 -T ps_6_5 %s -Fo %t.spv && spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not SPV_KHR_multiview --implicit-check-not Mesh
// RUN: not hlslc -spirv -T ps_6_5 -pack-optimized %s 2>&1 | FileCheck %s --check-prefix PACKED

// CHECK-DAG: OpCapability MultiView
// CHECK-DAG: OpCapability FragmentShaderShadingRateInterlockEXT
// CHECK-DAG: OpExtension "SPV_KHR_fragment_shading_rate"
// CHECK-DAG: OpExecutionMode %main ShadingRateInterlockOrderedEXT
// CHECK-DAG: OpDecorate %in_var_SV_ViewID BuiltIn ViewIndex
// CHECK-DAG: OpDecorate %in_var_SV_ShadingRate BuiltIn ShadingRateKHR
// CHECK-DAG: OpDecorate %in_var_WIDE Flat
// CHECK-DAG: OpDecorate %in_var_SMOOTH Location 2
// CHECK-DAG: OpDecorate %in_var_COUNT Location 3
// PACKED: error: {{.*}}'SMOOTH' and 'COUNT' are packed into one location, but are not interpolated alike

RasterizerOrderedBuffer<float> sums;

void main(double3 wide : WIDE, bool culled : SV_CullPrimitive, float smooth : SMOOTH, uint count : COUNT,
          uint rate : SV_ShadingRate, uint view : SV_ViewID)
{
    sums[view] += (float)wide.z + smooth + count + rate + culled;
}
