// What a vertex shader's interface becomes, where no draw of the runner can show it.
// REQUIRES: vulkan
// DEFINE: %{hlslc} = hlslc -T vs_6_2 -enable-16bit-types %s
// RUN: %{hlslc} --reflect - | FileCheck %s --check-prefix=JSON
// RUN: %{hlslc} -Fo %t.dxo %if dxv %{ && dxv %t.dxo %}
// RUN: %{hlslc} -spirv -fspv-target-env=vulkan1.1 -Fo %t.spv && spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: %{hlslc} -spirv -fspv-target-env=vulkan1.3 -Fo %t.spv && spirv-val --target-env vulkan1.3 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,NEW

// JSON: "inputs": [{"semantic": "TINT", "index": 1, "rows": 2, "type": "f16", "lanes": 3}]
// JSON: "outputs": [{"semantic": "SV_Position", "index": 0, "rows": 1, "type": "f32", "lanes": 4},
// JSON-SAME: {"semantic": "SV_RenderTargetArrayIndex", "index": 0, "rows": 1, "type": "u32", "lanes": 1},

// CHECK-DAG: OpCapability StorageInputOutput16
// OLD-DAG: OpCapability ShaderViewportIndexLayerEXT
// OLD-DAG: OpExtension "SPV_EXT_shader_viewport_index_layer"
// NEW-DAG: OpCapability ShaderLayer
// NEW-DAG: OpCapability ShaderViewportIndex{{$}}
// CHECK-DAG: BuiltIn Layer
// CHECK-DAG: BuiltIn ViewportIndex
// CHECK-DAG: OpDecorate %in_var_TINT1 Location 5
// CHECK-DAG: %in_var_TINT1 = OpVariable %_ptr_Input__arr_v3half_uint_2 Input
struct Base { float4 position : SV_Position; };
struct Vertex : Base {
  uint layer : SV_RenderTargetArrayIndex;
  uint viewport : SV_ViewportArrayIndex;
};

Vertex main([[vk::location(5)]] half3 tints[2] : TINT1) {
  Vertex v = {tints[0], tints[1].z, 1, 2};
  return v;
}
