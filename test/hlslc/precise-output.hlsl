// A mistyped semantic would leave the output loose. DXC takes it, so it is no error, even under -WX.
// RUN: hlslc -T vs_6_0 %s -WX -precise-output sv_position0 -precise-output COLOUR -Fo %t.dxo 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// CHECK: warning: nothing has the semantic 'COLOUR' that -precise-output names
float4 main(float4 color : COLOR) : SV_Position { return color * 3; }
