// -precise-output takes fast math from one output, and -res-may-alias reaches the module.
// RUN: hlslc -T vs_6_7 %s -precise-output exact0 -res-may-alias | FileCheck %s
// CHECK-DAG: fmul float {{.*}}, 3.0
// CHECK-DAG: fmul {{reassoc|fast}}{{.*}}, 5.0
// CHECK-DAG: !"dx.resmayalias", i32 1
//
// DXC would compile the last input alone, and so hide a mistyped word.
// RUN: not hlslc -T vs_6_0 missing.hlsl %s -Fo %t.dxo 2>&1 | grep 'would be written twice'

void main(float x : X, out float exact : EXACT, out float loose : EXACT1)
{
    exact = x * 3;
    loose = x * 5;
}
