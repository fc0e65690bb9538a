// At -Od clang binds resources through constructors, whose parameters are the binding. The printers
// see through them, and leave the module as it was.
// REQUIRES: llvm-22
// RUN: %clang-stock -T cs_6_0 -Od -Xclang -emit-llvm -Fo %t.ll %s
// RUN: %opt -passes='print<dxil-resource-table>,print<dxil-resource>,print<dxil-resource-json>' -S %t.ll -o %t.after 2>&1 | FileCheck %s
// RUN: opt -S %t.ll | diff - %t.after
// RUN: %clang-dxil -T cs_6_0 -Xclang -emit-llvm -Fo - %s | %opt -passes='print<dxil-resource-json>' -disable-output 2>&1 \
// RUN:   | dxil-json | FileCheck %s --check-prefix=JSON

cbuffer Settings : register(b2) { float4 Scale; uint Which; };
ByteAddressBuffer Bytes : register(t8, space1);
StructuredBuffer<float4> Inputs[3];
AppendStructuredBuffer<float4> Out : register(u4);

[numthreads(8, 2, 1)] void main() { Out.Append(Inputs[Which][Bytes.Load(0)] * Scale); }

// CHECK:      ; Settings cbuffer NA NA CB0 cb2 1
// CHECK-NEXT: ; Inputs texture struct r/o T0 t0 3
// CHECK-NEXT: ; Bytes texture byte r/o T1 t8,space1 1
// CHECK-NEXT: ; Out UAV struct r/w+cnt U0 u4 1
// CHECK:      Call bound to 0:{{.*}}binding{{.*}}@Inputs.str
// CHECK:      Call bound to 1:{{.*}}(i32 1, i32 8, i32 1, i32 0, ptr
// CHECK:      "size": 20, "members": [{"name": "Scale", "offset": 0, {{.*}} {"name": "Which", "offset": 16,

// JSON: entryPoints {"name": "main", "stage": "compute", "threads": [8, 2, 1]}
// JSON: "name": "Inputs", {{.*}} "count": 3, "implicit": true}, "stride": 16, {{.*}} "uses": {"main": ["read"]}
// JSON: "name": "Out", {{.*}} "counter": true, {{.*}} "uses": {"main": ["write", "counter"]}
// JSON: "name": "Settings", {{.*}} [{"name": "Scale", "offset": 0, {{.*}} {"name": "Which", "offset": 16,
