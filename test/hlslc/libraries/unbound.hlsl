// A resource that is left to the linker is that in the table, the code, the metadata and the reflection.
// RUN: for model in 3 6; do \
// RUN:   hlslc -T lib_6_$model %s -Fo %t.dxo -Fc %t.ll && FileCheck %s < %t.ll && absent -655 %t.ll \
// RUN:   && hlslc -T lib_6_$model %s -Fo %t.reflected --reflect %t.json && cmp %t.dxo %t.reflected \
// RUN:   && FileCheck %s --check-prefix=JSON < %t.json %if dxv %{ && dxv %t.dxo %} || exit; \
// RUN: done

// CHECK: ; Bound {{.*}} U0 u0,space2
// CHECK: ; Spaced {{.*}} U1 u4294967295,space2
// CHECK: ; First {{.*}} U2 u4294967295,space4294967295
// CHECK: ; Second {{.*}} U3 u4294967295,space4294967295
// CHECK-DAG: @dx.op.createHandle(i32 57, i8 1, i32 1, i32 2, i1 false)
// CHECK-DAG: @dx.op.createHandle(i32 57, i8 1, i32 2, i32 0, i1 false)
// CHECK-DAG: @dx.op.createHandle(i32 57, i8 1, i32 3, i32 0, i1 false)
// CHECK: !"Bound", i32 2, i32 0, i32 1,
// CHECK: !"Spaced", i32 2, i32 -1, i32 3,
// CHECK: !"First", i32 -1, i32 -1, i32 1,
// CHECK: !"Second", i32 -1, i32 -1, i32 1,

// JSON: "name": "Bound"
// JSON-NEXT: "binding": {"space": 2, "register": 0,
// JSON: "name": "Spaced"
// JSON-NEXT: "binding": null
// JSON: "name": "First"
// JSON-NEXT: "binding": null
// JSON: "name": "Second"
// JSON-NEXT: "binding": null
RWBuffer<float> First, Second;
RWBuffer<float> Spaced[3] : register(space2);
RWBuffer<float> Bound : register(u0, space2);

[shader("compute")] [numthreads(1, 1, 1)] void main()
{
    Second[0] = 1;
    First[0] = 2;
    Spaced[2][0] = 3;
    Bound[0] = 4;
}
