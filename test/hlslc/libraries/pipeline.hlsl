// What a state object reads from a library: subobjects, payload qualifiers, resources and stages.
// The validator builds RDAT anew and compares bytes.
// RUN: hlslc -T lib_6_7 %s | FileCheck %s
// RUN: for flags in '-T lib_6_6 -enable-payload-qualifiers -validator-version 1.6' \
// RUN:   '-T lib_6_7 -validator-version 1.7' '-T lib_6_8 -Od' '-T lib_6_5' '-T lib_6_7'; do \
// RUN:     hlslc $flags %s -Fo %t.dxo %if dxv %{ && dxv %t.dxo %} || exit; \
// RUN:   done
// RUN: %if dxc %{ dxc -dumpbin %t.dxo | FileCheck %s --check-prefix=DUMP %}
// RUN: hlslc -T lib_6_7 %s -disable-payload-qualifiers -auto-binding-space 9 -DBOUNDED \
// RUN:   | FileCheck %s --check-prefix=BOUND --implicit-check-not=dxrPayload

// CHECK-DAG: ; Scene {{.*}}t4294967295,space4294967295
// CHECK-DAG: ; Many {{.*}}t4294967295,space2
// CHECK-DAG: ; More {{.*}}t4294967295,space2
// CHECK-DAG: ; Out {{.*}} u3 {{.*}}
// BOUND: ; Scene {{.*}} t0,space9
// DUMP-DAG: ; Scene {{.*}}t4294967295,space4294967295
// DUMP-DAG: ; Many {{.*}}t4294967295,space2
RaytracingAccelerationStructure Scene;
#ifdef BOUNDED
Buffer<float> Many[4] : register(space2);
#else
Buffer<float> Many[] : register(space2);
#endif
Buffer<float> More[] : register(space2);
RWBuffer<float> Out : register(u3);

// CHECK-DAG: !{!"Config", i32 0, i32 5}
// CHECK-DAG: !{!"Bind", i32 8, !"Local", ![[#]]}
// CHECK-DAG: !{!"Miss", !"Hit"}
// CHECK-DAG: !{!"Sizes", i32 9, i32 16, i32 8}
// CHECK-DAG: !{!"Depth", i32 12, i32 2, i32 256}
// CHECK-DAG: !{!"Triangles", i32 11, i32 0, !"", !"", !"Hit"}
// CHECK-DAG: !{!"Boxes", i32 11, i32 1, !"Cross", !"Any", !"Hit"}
// DUMP-DAG: ; GlobalRootSignature Global = { <48 bytes> };
// DUMP-DAG: ; LocalRootSignature Local = { <48 bytes> };
// DUMP-DAG: ; SubobjectToExportsAssociation Bind = { "Local", { "Miss", "Hit" } };
// DUMP-DAG: ; RaytracingShaderConfig Sizes = { MaxPayloadSizeInBytes = 16, MaxAttributeSizeInBytes = 8 };
// DUMP-DAG: ; HitGroup Boxes = { HitGroupType = ProceduralPrimitive, Anyhit = "Any", Closesthit = "Hit", Intersection = "Cross" };
StateObjectConfig Config = {5};
GlobalRootSignature Global = {"CBV(b0)"};
LocalRootSignature Local = {"UAV(u1, space = 7), RootFlags(LOCAL_ROOT_SIGNATURE)"};
LocalRootSignature Same = {"UAV(u1, space = 7)"};
SubobjectToExportsAssociation Bind = {"Local", "Miss;Hit"};
SubobjectToExportsAssociation Default = {"Sizes", ""};
RaytracingShaderConfig Sizes = {16, 8};
RaytracingPipelineConfig1 Depth = {2, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
TriangleHitGroup Triangles = {"", "Hit"};
ProceduralPrimitiveHitGroup Boxes = {"Any", "Hit", "Cross"};

// Reading is 1 and writing 2, in four bits for each of caller, closesthit, miss and anyhit.
// CHECK-DAG: !{i32 0, %struct.Payload undef, ![[#]], %struct.Inner undef, ![[#]]}
// CHECK-DAG: !{i32 0, i32 [[#0x0201]]}
// CHECK-DAG: !{i32 0, i32 [[#0x1023]]}
struct [raypayload] Inner { float missed : read(caller) : write(miss); };
struct [raypayload] Payload {
    Inner inner;
    float3 color : read(caller, anyhit) : write(caller, closesthit);
};

float outside(float);
export float fetch(uint i) { return Many[i][0] + More[i][0] + outside(RayTCurrent()); }

[shader("miss")] void Miss(inout Payload p) { p.inner.missed = 1; }
[shader("closesthit")] void Hit(inout Payload p, BuiltInTriangleIntersectionAttributes a)
{
    p.color = fetch(InstanceID());
}
[shader("raygeneration")] void Rays()
{
    Payload p = (Payload)0;
    TraceRay(Scene, 0, 255, 0, 0, 0, (RayDesc)1, p);
    Out[0] = p.color.x + p.inner.missed;
}
