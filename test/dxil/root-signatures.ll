; `!dx.rootsignatures`: its printer, its errors, and `dxil-post-optimization-validation`.
; RUN: rm -rf %t && split-file %s %t && cd %t
; DEFINE: %{opt} = %opt -disable-output -mtriple=dxil-pc-shadermodel6.6-pixel
; DEFINE: %{check} = FileCheck --implicit-check-not=error:
; RUN: %{opt} -passes='print<dxil-root-signature>' printed.ll 2>&1 | FileCheck printed.ll --match-full-lines
; RUN: not %{opt} -passes='print<dxil-root-signature>' heads.ll 2>&1 | %{check} heads.ll
; RUN: not %{opt} -passes='print<dxil-root-signature>' values.ll 2>&1 | %{check} values.ll
; RUN: not %{opt} -passes='print<dxil-root-signature>' tables.ll 2>&1 | %{check} tables.ll
; RUN: not %{opt} -passes=dxil-post-optimization-validation resources.ll 2>&1 | %{check} resources.ll
; RUN: sed '/REMOVE/d' resources.ll | %{opt} -passes=dxil-post-optimization-validation
;
; The entry point's own is written, wherever it stands in the list.
; RUN: %llc -mtriple=dxil-pc-shadermodel6.6-pixel -filetype=obj chosen.ll -o - | obj2yaml | FileCheck chosen.ll
;
; Version 1.2 has flags on samplers. It can be laid out, but not signed.
; RUN: %opt -S -passes=dxil-globals alone.ll | FileCheck alone.ll
; RUN: not %llc -filetype=obj alone.ll -o alone.dxo 2>&1 | grep 'error: .* refuses a root signature of version 1.2'
; RUN: sed 's/i32 2}}, i32 3/i32 0}}, i32 2/' alone.ll | %llc -filetype=obj | obj2yaml | grep 'PartCount: *1$'

;--- printed.ll
define void @a() { ret void }
define void @b() { ret void }
!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @a, !{!{!"RootFlags", i32 64}, !{!"RootConstants", i32 5, i32 7, i32 8, i32 9},
                 !{!"DescriptorTable", i32 1, !{!"UAV", i32 3, i32 4, i32 5, i32 6, i32 2}},
                 !{!"StaticSampler", i32 0, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 1, i32 0, float 0.0, float 1.0, i32 0, i32 0, i32 0}}, i32 2}
!1 = !{ptr @b, !{!{!"RootCBV", i32 0, i32 1, i32 2, i32 2}}, i32 1}
; CHECK:      Root Signature Definitions
; CHECK-NEXT: Definition for 'a':
; CHECK-NEXT: Flags: 0x000040
; CHECK-NEXT: Version: 2
; CHECK-NEXT: RootParametersOffset: 24
; CHECK-NEXT: NumParameters: 2
; CHECK-NEXT: - Parameter Type: Constants32Bit
; CHECK-NEXT:   Shader Visibility: Pixel
; CHECK-NEXT:   Register Space: 8
; CHECK-NEXT:   Shader Register: 7
; CHECK-NEXT:   Num 32 Bit Values: 9
; CHECK-NEXT: - Parameter Type: DescriptorTable
; CHECK-NEXT:   Shader Visibility: Vertex
; CHECK-NEXT:   NumRanges: 1
; CHECK-NEXT:   - Range Type: UAV
; CHECK-NEXT:     Register Space: 5
; CHECK-NEXT:     Base Shader Register: 4
; CHECK-NEXT:     Num Descriptors: 3
; CHECK-NEXT:     Offset In Descriptors From Table Start: 6
; CHECK-NEXT:     Flags: 2
; CHECK-NEXT: NumStaticSamplers: 1
; CHECK-NEXT: StaticSamplersOffset: 92
; CHECK-NEXT: Definition for 'b':
; CHECK:        Shader Register: 1
; CHECK-NEXT: NumStaticSamplers: 0

;--- heads.ll
define void @f() { ret void }
!dx.rootsignatures = !{!0, !1, !2, !3, !4, !5, !6, !7, !8}
; CHECK: error: Invalid Root Signature metadata - expected function, signature, and version.
!0 = !{ptr @f}
; CHECK: error: Function associated with Root Signature definition is null.
!1 = !{null, !{}, i32 2}
; CHECK: error: First element of root signature is not a Value
!2 = !{!{}, !{}, i32 2}
; CHECK: error: First element of root signature is not a Function
!3 = !{i32 0, !{}, i32 2}
; CHECK: error: Root Element mdnode is null.
!4 = !{ptr @f, null, i32 2}
; CHECK: error: Root Element is not a metadata node.
!5 = !{ptr @f, i32 0, i32 2}
; CHECK: error: Invalid RSDefNode value, expected constant int
!6 = !{ptr @f, !{}, !"2"}
; CHECK: error: Invalid value for Version: 4
!7 = !{ptr @f, !{}, i32 4}
; CHECK: error: Missing Root Element Metadata Node.
; CHECK: error: Invalid format for Root Element
; CHECK: error: Invalid Root Signature Element: RootSampler
; CHECK: error: Invalid value for Num32BitValues
!8 = !{ptr @f, !{null, !{i32 0}, !{!"RootSampler"}, !{!"RootConstants", i32 0, i32 0, i32 0}}, i32 2}

;--- values.ll
define void @f() { ret void }
!dx.rootsignatures = !{!0}
!0 = !{ptr @f, !{!1, !2, !3}, i32 2}
; CHECK: error: Invalid value for RootFlags: 4096
!1 = !{!"RootFlags", i32 4096}
; CHECK: error: Invalid value for ShaderRegister: 4294967295
; CHECK: error: Invalid value for RegisterSpace: 4294967280
; CHECK: error: Invalid value for RootDescriptorFlag: 6
; CHECK: error: Invalid value for ShaderVisibility: 8
!2 = !{!"RootSRV", i32 8, i32 -1, i32 -16, i32 6}
; CHECK: error: Invalid value for Filter: 2
; CHECK: error: Invalid value for AddressU: 0
; CHECK: error: Invalid value for AddressW: 6
; CHECK: error: Invalid value for MaxAnisotropy: 17
; CHECK: error: Invalid value for ComparisonFunc: 9
; CHECK: error: Invalid value for BorderColor: 5
; CHECK: error: Invalid value for MipLODBias: 1.600000e+01
; CHECK: error: Invalid value for MaxLOD: nan
; CHECK: error: Invalid value for Static Sampler Flag: 1
!3 = !{!"StaticSampler", i32 2, i32 0, i32 5, i32 6, float 16.0, i32 17, i32 9, i32 5, float 0.0, float 0x7FF8000000000000, i32 0, i32 0, i32 0, i32 1}

;--- tables.ll
define void @f() { ret void }
!dx.rootsignatures = !{!0}
!0 = !{ptr @f, !{!1, !2, !3, !4, !5, !6}, i32 1}
; CHECK: error: Invalid Descriptor Range type.
!1 = !{!"DescriptorTable", i32 0, !{!"Texture", i32 1, i32 0, i32 0, i32 0, i32 0}}
; CHECK: error: Invalid value for NumDescriptors: 0
; CHECK: error: Invalid value for DescriptorFlag: 8
!2 = !{!"DescriptorTable", i32 0, !{!"SRV", i32 0, i32 0, i32 0, i32 0, i32 8}}
; CHECK: error: Samplers cannot be mixed with other resource types in a descriptor table, CBV(location=1)
!3 = !{!"DescriptorTable", i32 0, !{!"Sampler", i32 1, i32 0, i32 0, i32 0, i32 1}, !{!"CBV", i32 1, i32 0, i32 0, i32 1, i32 3}}
; CHECK: error: Overflow for shader register range: UAV(register=4294967294, space=0)
!4 = !{!"DescriptorTable", i32 0, !{!"UAV", i32 3, i32 -2, i32 0, i32 0, i32 0}}
; CHECK: error: Range UAV(register=0, space=2) cannot be appended after an unbounded range
!5 = !{!"DescriptorTable", i32 0, !{!"UAV", i32 -1, i32 0, i32 1, i32 0, i32 0}, !{!"UAV", i32 1, i32 0, i32 2, i32 -1, i32 0}}
; CHECK: error: Offset overflow for descriptor range: UAV(register=0, space=3).
!6 = !{!"DescriptorTable", i32 0, !{!"UAV", i32 3, i32 0, i32 3, i32 -2, i32 0}}

;--- resources.ll
%Items = type target("dx.RawBuffer", i32, 1, 0)
@a = constant [2 x i8] c"a\00"
@b = constant [2 x i8] c"b\00"
define void @main() "hlsl.shader"="pixel" {
  %a = call %Items @llvm.dx.resource.handlefrombinding(i32 1, i32 2, i32 4, i32 0, ptr @a)
  call i32 @llvm.dx.resource.updatecounter(%Items %a, i8 1)
  ; CHECK: error: {{.*}} RWStructuredBuffers may increment or decrement their counters, but not both. Resource 'a'
  call i32 @llvm.dx.resource.updatecounter(%Items %a, i8 -1) ; REMOVE
  ; CHECK: error: resource a at register 2 overlaps with resource b at register 5 in space 1
  call %Items @llvm.dx.resource.handlefrombinding(i32 1, i32 5, i32 1, i32 0, ptr @b) ; REMOVE
  ; CHECK: error: resource UAV (space=1, registers=[9, 9]) overlaps with resource UAV (space=1, registers=[0, 9])
  ; CHECK: error: SRV at register 3 and space 0 is bound to a texture or typed buffer.
  call target("dx.TypedBuffer", float, 0, 0, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 3, i32 1, i32 0, ptr null) ; REMOVE
  ; CHECK: error: Shader has root bindings but root signature uses a DENY flag
  ; CHECK: error: Sampler register 6 in space 0 does not have a binding in the Root Signature
  call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 6, i32 1, i32 0, ptr null) ; REMOVE
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{
  !{!"RootFlags", i32 32}, ; REMOVE
  !{!"DescriptorTable", i32 0, !{!"UAV", i32 10, i32 0, i32 1, i32 0, i32 0}},
  !{!"RootUAV", i32 5, i32 9, i32 1, i32 0}, ; REMOVE
  !{!"RootSRV", i32 0, i32 3, i32 0, i32 0}}, i32 2}

;--- chosen.ll
; CHECK: Name: RTS0
; CHECK: AllowStreamOutput: true
define void @other() { ret void }
define void @main() "hlsl.shader"="pixel" { ret void }
!dx.rootsignatures = !{!0, !1}
!0 = !{ptr @other, !{!{!"RootFlags", i32 1}}, i32 2}
!1 = !{ptr @main, !{!{!"RootFlags", i32 64}}, i32 2}

;--- alone.ll
; CHECK: @dx.rts0 = private constant [80 x i8] c"\03\00{{.*}}\02\00\00\00", section "RTS0"
target triple = "dxil-unknown-shadermodel1.1-rootsignature"
!dx.rootsignatures = !{!0}
!0 = !{null, !{!{!"StaticSampler", i32 0, i32 1, i32 1, i32 1, float 0.0, i32 1, i32 1, i32 0, float 0.0, float 1.0, i32 0, i32 0, i32 0, i32 2}}, i32 3}
