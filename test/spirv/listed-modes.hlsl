// A listing tells apart two modes, one of which stands in for the other inside SPIRV-Tools.
// RUN: hlslc -spirv -T cs_6_0 -fspv-enable-maximal-reconvergence %s | FileCheck %s
// CHECK-DAG: OpExecutionMode {{%.+}} SubgroupUniformControlFlowKHR
// CHECK-DAG: OpExecutionMode {{%.+}} MaximallyReconvergesKHR

[[vk::ext_extension("SPV_KHR_subgroup_uniform_control_flow")]]
[numthreads(1, 1, 1)] void main() { vk::ext_execution_mode(4421); }
