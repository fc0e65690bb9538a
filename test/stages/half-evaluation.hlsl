// DXIL evaluates an input of 16 bits elsewhere, and Vulkan has no instruction for that.
// RUN: hlslc -T ps_6_2 -enable-16bit-types %s | FileCheck %s
// RUN: not hlslc -T ps_6_2 -enable-16bit-types -spirv %s 2>&1 | FileCheck %s --check-prefix SPIRV

// CHECK: call half @dx.op.evalCentroid.f16
// SPIRV: [[@LINE+1]]:{{.*}} error: {{.*}}an input of 16 bits elsewhere; declare it 'float'
half main(half shade : SHADE) : SV_Target { return EvaluateAttributeCentroid(shade); }
