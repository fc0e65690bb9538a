// What a SPIR-V export cannot pass is named with its line, unless the export is dropped anyway.
// RUN: not hlslc -spirv -T lib_6_5 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: hlslc -spirv -T lib_6_5 -DENTRY %s -Fo %t.spv

struct Light { float3 color; };
// CHECK: :[[@LINE+1]]:{{.*}} error: in SPIR-V an export passes only scalars and vectors, but 'red' passes a 'Light'
export float red(Light light) { return light.color.r; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} 'first' passes a 'float[2]'
export float first(float list[2]) { return list[0]; }
// CHECK: :[[@LINE+1]]:{{.*}} error: {{.*}} 'clear' passes a 'float2x2'
export void clear(out float2x2 m) { m = 0; }

#ifdef ENTRY
[shader("pixel")] float main() : SV_Target { return red((Light)1); }
#endif
