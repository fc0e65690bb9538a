// Each misuse of a texture or a semantic gets one error, at the user's line, on both targets.
// DEFINE: %{case} =
// DEFINE: %{profile} =
// DEFINE: %{one} = not hlslc -T %{profile} -D%{case} %s -Fo %t.out
// DEFINE: %{check} = FileCheck %s --check-prefix=%{case} --implicit-check-not=error:
// DEFINE: %{dxil} = %{one} 2>&1 | %{check}
// DEFINE: %{spirv} = %{one} -spirv 2>&1 | %{check}
// DEFINE: %{both} = %{dxil} && %{spirv}
// RUN: rm -f %t.out

Texture2D T;
Texture2D<uint> Words;
SamplerState S;
SamplerComparisonState C;
RWStructuredBuffer<float4> Out;

// REDEFINE: %{profile} = vs_6_6
// REDEFINE: %{case} = VERTEX_SAMPLE
// RUN: %{both}
#ifdef VERTEX_SAMPLE
// VERTEX_SAMPLE: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}pixel shader
float4 main(float2 uv : UV) : SV_Position { return T.Sample(S, uv); }
#endif

// REDEFINE: %{case} = VERTEX_DISCARD
// RUN: %{both}
#ifdef VERTEX_DISCARD
// VERTEX_DISCARD: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}pixel shader
float4 main(float4 p : P) : SV_Position { clip(p.x); return p; }
#endif

// REDEFINE: %{case} = REPEATED
// RUN: %{dxil}
#ifdef REPEATED
// REPEATED: errors.hlsl:[[@LINE+1]]:36: error: the semantic 'texcoord1' is used twice
struct In { float a[2] : TEXCOORD, b : texcoord1; };
float4 main(In i) : SV_Position { return i.b; }
#endif

// REDEFINE: %{case} = MISSING
// RUN: %{both}
#ifdef MISSING
// MISSING: errors.hlsl:[[@LINE+1]]:46: error: this output of the entry point needs a semantic
struct Both { float4 p : SV_Position; float2 uv; };
Both main() { return (Both)0; }
#endif

// REDEFINE: %{case} = WRONG_SIDE
// RUN: %{both}
#ifdef WRONG_SIDE
// WRONG_SIDE: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_Depth' cannot be a vertex shader's output
float main() : SV_Depth { return 0; }
#endif

// REDEFINE: %{case} = WRONG_TYPE
// RUN: %{both}
#ifdef WRONG_TYPE
// WRONG_TYPE: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_Position' must be a float4
float3 main() : SV_Position { return 0; }
#endif

// REDEFINE: %{case} = NO_ENTRY
// RUN: %{both}
// NO_ENTRY: error: there is no function 'main' to be the entry point

// REDEFINE: %{profile} = ps_6_0
// REDEFINE: %{case} = NINTH_TARGET
// RUN: %{both}
#ifdef NINTH_TARGET
// NINTH_TARGET: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_Target8' must be one of SV_Target0 to SV_Target7
float4 main() : SV_Target8 { return 0; }
#endif

// REDEFINE: %{case} = SMOOTH_INTEGER
// RUN: %{both}
#ifdef SMOOTH_INTEGER
// SMOOTH_INTEGER: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'N' holds integers, which cannot be interpolated
float4 main(linear uint n : N) : SV_Target { return n; }
#endif

// REDEFINE: %{case} = UNKNOWN_VALUE
// RUN: %{both}
#ifdef UNKNOWN_VALUE
// UNKNOWN_VALUE: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_Colour' is not a system value
float4 main() : SV_Colour { return 0; }
#endif

// REDEFINE: %{case} = DOUBLE_INPUT
// RUN: %{dxil}
#ifdef DOUBLE_INPUT
// DOUBLE_INPUT: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'D' must have {{.*}} at most 32 bits
float4 main(nointerpolation double d : D) : SV_Target { return d; }
#endif

// REDEFINE: %{case} = FLAT_POSITION
// RUN: %{both}
#ifdef FLAT_POSITION
// FLAT_POSITION: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_Position' cannot be nointerpolation
float4 main(nointerpolation float4 p : SV_Position) : SV_Target { return p; }
#endif

// REDEFINE: %{case} = TWO_DEPTHS
// RUN: %{both}
#ifdef TWO_DEPTHS
// TWO_DEPTHS: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'SV_DepthLessEqual' is a second depth
void main(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }
#endif

// REDEFINE: %{case} = TAKEN_LOCATION
// RUN: %{spirv}
#ifdef TAKEN_LOCATION
// TAKEN_LOCATION: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'B' has a location that is taken
float main([[vk::location(1)]] float a[2] : A, [[vk::location(2)]] float b : B) : SV_Target { return b; }
#endif

// REDEFINE: %{case} = SOME_LOCATIONS
// RUN: %{spirv}
#ifdef SOME_LOCATIONS
// SOME_LOCATIONS: errors.hlsl:[[@LINE+1]]:{{.*}} error: the semantic 'B' differs from an earlier one in having a vk::location
float main([[vk::location(1)]] float a : A, float b : B) : SV_Target { return b; }
#endif

// REDEFINE: %{case} = PLAIN_SAMPLER
// RUN: %{both}
#ifdef PLAIN_SAMPLER
// PLAIN_SAMPLER: errors.hlsl:[[@LINE+2]]:{{.*}} error: no method fits the call
// PLAIN_SAMPLER: the candidate 'SampleCmp(SamplerComparisonState,
float4 main(float2 uv : UV) : SV_Target { return T.SampleCmp(S, uv, 0.5); }
#endif

// REDEFINE: %{case} = COMPARING_SAMPLER
// RUN: %{both}
#ifdef COMPARING_SAMPLER
// COMPARING_SAMPLER: errors.hlsl:[[@LINE+2]]:{{.*}} error: no method fits the call
// COMPARING_SAMPLER: the candidate 'Sample(SamplerState,
float4 main(float2 uv : UV) : SV_Target { return T.Sample(C, uv); }
#endif

// REDEFINE: %{case} = FAR_OFFSET
// RUN: %{both}
#ifdef FAR_OFFSET
// FAR_OFFSET: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}'T' is given the offset 8, but an offset must be from -8 to 7
float4 main(float2 uv : UV) : SV_Target { return T.Sample(S, uv, int2(0, 8)); }
#endif

// REDEFINE: %{case} = VARYING_OFFSET
// RUN: %{both}
#ifdef VARYING_OFFSET
// VARYING_OFFSET: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}an offset must be constant
float4 main(float2 uv : UV, int2 by : BY) : SV_Target { return T.Sample(S, uv, by); }
#endif

// REDEFINE: %{case} = ONLY_FOR_DXIL
// RUN: %{spirv}
#ifdef ONLY_FOR_DXIL
// ONLY_FOR_DXIL: errors.hlsl:[[@LINE+1]]:{{.*}} error: Vulkan has no 'GetRenderTargetSampleCount'
float4 main() : SV_Target { return GetRenderTargetSampleCount(); }
#endif

// REDEFINE: %{case} = RAW_GATHER
// RUN: %{spirv}
#ifdef RAW_GATHER
// RAW_GATHER: errors.hlsl:[[@LINE+1]]:{{.*}} error: Vulkan has no 'GatherRaw'
float4 main(float2 uv : UV) : SV_Target { return Words.GatherRaw(S, uv); }
#endif

// REDEFINE: %{case} = SAMPLED_INTEGERS
// RUN: %{dxil}
#ifdef SAMPLED_INTEGERS
// SAMPLED_INTEGERS: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}sampling integers needs shader model 6.7
float4 main(float2 uv : UV) : SV_Target { return Words.Sample(S, uv); }
#endif

// REDEFINE: %{case} = TEXTURE_AS_SAMPLER
// RUN: %{dxil}
#ifdef TEXTURE_AS_SAMPLER
// TEXTURE_AS_SAMPLER: errors.hlsl:[[@LINE+1]]:{{.*}} error: a 'Texture2D' takes a 't' register
Texture2D Misplaced : register(s1);
float4 main() : SV_Target { return 0; }
#endif

// REDEFINE: %{profile} = cs_6_6
// REDEFINE: %{case} = NO_QUADS
// RUN: %{both}
#ifdef NO_QUADS
// NO_QUADS: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}rows or squares of four
[numthreads(3, 1, 1)] void main() { Out[0] = T.Sample(S, 0.5); }
#endif

// RUN: not test -e %t.out
