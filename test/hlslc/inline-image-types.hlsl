// A resource that an inline type names has the type of its descriptor.
// REQUIRES: vulkan
// RUN: hlslc -T cs_6_6 -spirv -fspv-target-env=vulkan1.2 -enable-16bit-types -Vd %s | FileCheck %s
// CHECK-DAG: %[[INT:.*]] = OpTypeInt 32 1
// CHECK-DAG: %[[SIGNED:.*]] = OpTypeImage %[[INT]] 2D
// CHECK-DAG: %[[COMBINED:.*]] = OpTypeSampledImage %[[SIGNED]]
// CHECK-DAG: OpTypePointer UniformConstant %[[COMBINED]]
// CHECK-DAG: %[[FLOAT:.*]] = OpTypeFloat 32
// CHECK-DAG: %[[NARROW:.*]] = OpTypeImage %[[FLOAT]] 3D
// CHECK-DAG: OpTypePointer UniformConstant %[[NARROW]]
typedef vk::Literal<vk::integral_constant<uint, 0> > UniformConstant;
typedef vk::SpirvOpaqueType<32, UniformConstant, vk::SampledTexture2D<int4> > ToCombined;
typedef vk::SpirvOpaqueType<32, UniformConstant, Texture3D<half4> > ToNarrow;
[[vk::ext_instruction(1)]] ToCombined any_combined();
[[vk::ext_instruction(1)]] ToNarrow any_narrow();

[numthreads(1, 1, 1)] void main()
{
    any_combined();
    any_narrow();
}
