// A patch constant function has its own statics, also where an export uses them.
// RUN: hlslc -T lib_6_5 %s | FileCheck %s
// CHECK-LABEL: define void @hull
// CHECK: getelementptr {{.*}} @calls,
// CHECK-LABEL: define void @factors
// CHECK-NOT: @calls,
// CHECK: getelementptr {{.*}} @calls.{{[0-9]+}},
// CHECK-NOT: @calls,
// CHECK: ret void

static float calls[2] = {1, 2};
uint which;

export float count() { return calls[which]++; }

struct Point { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };

Factors factors()
{
    Factors f = {count(), count()};
    return f;
}

[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
Point hull()
{
    Point p = {count().xxxx};
    return p;
}
