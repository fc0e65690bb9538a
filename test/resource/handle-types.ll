; What the three printers say about each type of handle. The calls are in no order; the reports go by
; class, space and register.
; RUN: %opt -passes='print<dxil-resource>' -disable-output %s 2>&1 | tr -s ' \n' ' ' \
; RUN:   | sed 's/Binding [0-9]*:/\n&/g; s/ Call bound/\nCall bound/g; s/Symbol: ptr undef //g' \
; RUN:   | FileCheck %s --match-full-lines
; RUN: %opt -passes='print<dxil-resource-table>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=TABLE
; RUN: %opt -passes='dxil-translate-metadata,print<dxil-resource-table>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TABLE
; RUN: %opt -passes='print<dxil-resource-json>' -disable-output %s 2>&1 | dxil-json \
; RUN:   | FileCheck %s --check-prefix=JSON

target triple = "dxil-pc-shadermodel6.8-library"

define void @bind() {
  %s2 = call target("dx.Sampler", 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %s1 = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %s0 = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b0 = call target("dx.CBuffer", <{ float, target("dx.Padding", 12), <3 x i32> }>) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %b1 = call target("dx.CBuffer", target("dx.Layout", { float, [2 x i32] }, 36, 4, 16)) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u9 = call target("dx.RawBuffer", <3 x float>, 1, 1) @llvm.dx.resource.handlefrombinding(i32 2, i32 9, i32 -1, i32 7, ptr null)
  %u0 = call target("dx.TypedBuffer", <2 x double>, 1, 0, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %u1 = call target("dx.RawBuffer", void, 1, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %u2 = call target("dx.FeedbackTexture", 0, 17) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 1, i32 0, ptr null)
  %u3 = call target("dx.FeedbackTexture", 1, 18) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null)
  %u4 = call target("dx.Texture", i64, 1, 1, 0, 4) @llvm.dx.resource.handlefrombinding(i32 0, i32 4, i32 1, i32 0, ptr null)
  %t0 = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %t1 = call target("dx.RawBuffer", { i32, double }, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr null)
  %t2 = call target("dx.TypedBuffer", <4 x i32>, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 2, i32 3, i32 2, ptr null)
  %t5 = call target("dx.Texture", i16, 0, 0, 1, 1) @llvm.dx.resource.handlefrombinding(i32 0, i32 5, i32 1, i32 0, ptr null)
  %t6 = call target("dx.Texture", i16, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr null)
  %t7 = call target("dx.Texture", half, 0, 0, 0, 5) @llvm.dx.resource.handlefrombinding(i32 0, i32 7, i32 1, i32 0, ptr null)
  %t8 = call target("dx.Texture", i32, 0, 0, 1, 6) @llvm.dx.resource.handlefrombinding(i32 0, i32 8, i32 1, i32 0, ptr null)
  %t9 = call target("dx.Texture", i64, 0, 0, 1, 7) @llvm.dx.resource.handlefrombinding(i32 0, i32 9, i32 1, i32 0, ptr null)
  %t10 = call target("dx.Texture", float, 0, 0, 0, 9) @llvm.dx.resource.handlefrombinding(i32 0, i32 10, i32 1, i32 0, ptr null)
  %t11 = call target("dx.MSTexture", <4 x float>, 0, 8, 0, 3) @llvm.dx.resource.handlefrombinding(i32 0, i32 11, i32 1, i32 0, ptr null)
  %t12 = call target("dx.MSTexture", float, 0, 0, 0, 8) @llvm.dx.resource.handlefrombinding(i32 0, i32 12, i32 1, i32 0, ptr null)
  ret void
}

; CHECK:      Binding 0: Name: "" Binding: Record ID: 0 Space: 0 Lower Bound: 0 Size: 1 Class: SRV Kind: RawBuffer
; CHECK-NEXT: Binding 1: {{.*}} ID: 1 {{.*}} Kind: StructuredBuffer Buffer Stride: 16 Alignment: 3
; CHECK-NEXT: Binding 2: {{.*}} Lower Bound: 2 Size: 3 Class: SRV Kind: TypedBuffer Element Type: u32 Element Count: 4
; CHECK-NEXT: Binding 3: {{.*}} Kind: Texture1D Element Type: i16 Element Count: 1
; CHECK-NEXT: Binding 4: {{.*}} Kind: Texture2D Element Type: u16 Element Count: 1
; CHECK-NEXT: Binding 5: {{.*}} Kind: TextureCube Element Type: f16 Element Count: 1
; CHECK-NEXT: Binding 6: {{.*}} Kind: Texture1DArray Element Type: i32 Element Count: 1
; CHECK-NEXT: Binding 7: {{.*}} Kind: Texture2DArray Element Type: i64 Element Count: 1
; CHECK-NEXT: Binding 8: {{.*}} Kind: TextureCubeArray Element Type: f32 Element Count: 1
; CHECK-NEXT: Binding 9: {{.*}} Kind: Texture2DMS Sample Count: 8 Element Type: f32 Element Count: 4
; CHECK-NEXT: Binding 10: {{.*}} ID: 10 {{.*}} Kind: Texture2DMSArray Sample Count: 0 Element Type: f32 Element Count: 1
; CHECK-NEXT: Binding 11: {{.*}} ID: 0 {{.*}} Class: UAV Kind: TypedBuffer Globally Coherent: 0 HasCounter: 0 IsROV: 0 Element Type: f64 Element Count: 2
; CHECK-NEXT: Binding 12: {{.*}} Class: UAV Kind: RawBuffer {{.*}} IsROV: 0
; CHECK-NEXT: Binding 13: {{.*}} Class: UAV Kind: FeedbackTexture2D {{.*}} Feedback Type: MinMip
; CHECK-NEXT: Binding 14: {{.*}} Class: UAV Kind: FeedbackTexture2DArray {{.*}} Feedback Type: MipRegionUsed
; CHECK-NEXT: Binding 15: {{.*}} Class: UAV Kind: Texture3D {{.*}} IsROV: 1 Element Type: u64 Element Count: 1
; CHECK-NEXT: Binding 16: {{.*}} Space: 2 Lower Bound: 9 Size: 4294967295 {{.*}} IsROV: 1 Buffer Stride: 12 Alignment: 0
; CHECK-NEXT: Binding 17: {{.*}} ID: 0 {{.*}} Class: CBuffer Kind: CBuffer CBuffer size: 28
; CHECK-NEXT: Binding 18: {{.*}} CBuffer size: 36
; CHECK-NEXT: Binding 19: {{.*}} ID: 0 {{.*}} Class: Sampler Kind: Sampler Sampler Type: Default
; CHECK-NEXT: Binding 20: {{.*}} Sampler Type: Comparison
; CHECK-NEXT: Binding 21: {{.*}} Sampler Type: Mono
; CHECK-NEXT: Call bound to 0: %t0 = call {{.*}}
; CHECK:      Call bound to 21: %s2 = call {{.*}}

; TABLE:      ; Resource Bindings:
; TABLE:      ; Name Type Format Dim ID HLSL Bind Count
; TABLE-NEXT: ; ---
; TABLE-NEXT: ; cbuffer NA NA CB0 cb0 1
; TABLE-NEXT: ; cbuffer NA NA CB1 cb1 1
; TABLE-NEXT: ; sampler NA NA S0 s0 1
; TABLE-NEXT: ; sampler NA NA S1 s1 1
; TABLE-NEXT: ; sampler NA NA S2 s2 1
; TABLE-NEXT: ; texture byte r/o T0 t0 1
; TABLE-NEXT: ; texture struct r/o T1 t1 1
; TABLE-NEXT: ; texture u32 buf T2 t2 3
; TABLE-NEXT: ; texture i16 1d T3 t5 1
; TABLE-NEXT: ; texture u16 2d T4 t6 1
; TABLE-NEXT: ; texture f16 cube T5 t7 1
; TABLE-NEXT: ; texture i32 1darray T6 t8 1
; TABLE-NEXT: ; texture u32 2darray T7 t9 1
; TABLE-NEXT: ; texture f32 cubearray T8 t10 1
; TABLE-NEXT: ; texture f32 2dMS8 T9 t11 1
; TABLE-NEXT: ; texture f32 2darrayMS T10 t12 1
; TABLE-NEXT: ; UAV u32 buf U0 u0 1
; TABLE-NEXT: ; UAV byte r/w U1 u1 1
; TABLE-NEXT: ; UAV MinMip fbtex2d U2 u2 1
; TABLE-NEXT: ; UAV MipRegionUsed fbtex2darray U3 u3 1
; TABLE-NEXT: ; UAV u32 3d U4 u4 1
; TABLE-NEXT: ; UAV struct r/w U5 u9,space2 unbounded

; JSON:      version 1
; JSON-NEXT: resources {"name": "", "class": "SRV", "kind": "RawBuffer", "id": 0, "binding": {"space": 0, "register": 0, "count": 1, "implicit": false}, "uses": {}}
; JSON-NEXT: "stride": 16, "element": {"size": 16, "type": "struct", "members": [{"name": null, "offset": 0, "size": 4, "type": "i32", "lanes": 1}, {"name": null, "offset": 8, "size": 8, "type": "f64", "lanes": 1}]}
; JSON-NEXT: "register": 2, "count": 3, {{.*}} "element": {"type": "u32", "lanes": 4}
; JSON:      "kind": "Texture2DMS", {{.*}} "samples": 8
; JSON:      "kind": "FeedbackTexture2DArray", {{.*}} "variant": "MipRegionUsed"
; JSON:      "space": 2, "register": 9, "count": null, {{.*}} "counter": false, "rasterizerOrdered": true, "globallyCoherent": false, "stride": 12
; JSON-NEXT: "size": 28, "members": [{"name": null, "offset": 0, {{.*}}}, {"name": null, "offset": 16, "size": 12, "type": "i32", "lanes": 3}]
; JSON-NEXT: "size": 36, "members": [{"name": null, "offset": 4, {{.*}} "offset": 16, "size": 20, "type": "array", "count": 2, "stride": 16
; JSON:      "id": 1, {{.*}} "variant": "Comparison"
