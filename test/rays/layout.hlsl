// A payload has the type and the size that DXC gives it, and only what changes is stored.
// RUN: hlslc -T lib_6_5 -enable-16bit-types %s -Fo %t.dxo -Fc %t.ll && FileCheck %s --check-prefix DXIL < %t.ll
// RUN: %if dxv %{ dxv %t.dxo %}
// RUN: hlslc -T lib_6_5 -enable-16bit-types -spirv -fspv-target-env=vulkan1.2 %s -Fo %t.spv
// RUN: %if vulkan %{ spirv-dis %t.spv | FileCheck %s --check-prefix SPIRV %}

struct Base { half small; };
struct Payload : Base {
  bool flag;                // 4
  half3 halves;             // 8
  float4 color;             // 16
  float2x3 columns;         // 32
  row_major int2x3 rows;    // 56
  uint16_t last_short;      // 80
  double real;              // 88
  float1 one;               // 96, and the whole is rounded up to 104
};
struct Attributes { half a; double2 b; };

// DXIL: %struct.Payload = type { %struct.Base, i32, <3 x half>, <4 x float>, %class.matrix.float.2.3, %class.matrix.int.2.3, i16, double, <1 x float> }
// DXIL: define void @"\01?hit@@
// DXIL-NOT: {{ (load|store) }}
// DXIL: [[COLOR:%.*]] = getelementptr {{.*}} i32 0, i32 3, i32 2{{$}}
// DXIL-NEXT: store float 1.0{{.*}} [[COLOR]]
// DXIL-NEXT: [[COLUMNS:%.*]] = getelementptr {{.*}} i32 0, i32 4, i32 0, i32 0, i32 2{{$}}
// DXIL-NEXT: store float 2.0{{.*}} [[COLUMNS]]
// DXIL-NEXT: [[ROWS:%.*]] = getelementptr {{.*}} i32 0, i32 5, i32 0, i32 0, i32 1{{$}}
// DXIL-NEXT: store i32 3, {{.*}} [[ROWS]]
// DXIL-NEXT: ret void
// DXIL: !{i32 8, i32 10, i32 6, i32 104, i32 7, i32 24}

// SPIRV: [[BASE:%.*]] = OpTypeStruct %half
// SPIRV: OpTypeStruct [[BASE]] %bool %v3half %v4float %mat2v3float %_arr_v3int_uint_2 %ushort %double %float
// SPIRV: OpVariable {{.*}} IncomingRayPayloadKHR
// SPIRV: OpFunction
// SPIRV-NOT: OpLoad
// SPIRV: OpAccessChain {{.*}} %uint_3 %uint_2
// SPIRV-NOT: OpLoad
// SPIRV: OpAccessChain {{.*}} %uint_4 %uint_0 %uint_1
// SPIRV-NOT: OpLoad
// SPIRV: OpAccessChain {{.*}} %uint_5 %uint_0 %uint_1
// SPIRV-NOT: OpLoad
// SPIRV: OpReturn
[shader("closesthit")] void hit(inout Payload p, Attributes a) {
  p.color.z = 1;
  p.columns._12 = 2;
  p.rows._12 = 3;
}
