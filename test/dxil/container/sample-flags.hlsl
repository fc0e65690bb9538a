// The validator's flag for SampleCmpGrad depends on the order of the samples, and its flag for a clamp
// on its own version.
// DEFINE: %{flags} = hlslc %s -Fo %t.dxo -Fc %t.ll
// RUN: %{flags} -T ps_6_8 -E last && grep -F '!{i32 0, i64 137438953472}' %t.ll %if dxv %{ && dxv %t.dxo %}
// RUN: %{flags} -T ps_6_8 -E first && absent 'i32 0, i64' %t.ll %if dxv %{ && dxv %t.dxo %}
// RUN: %{flags} -T ps_6_7 -E clamped && grep -F '!{i32 0, i64 4096}' %t.ll %if dxv %{ && dxv %t.dxo %}
// RUN: %{flags} -T ps_6_7 -E clamped -validator-version 1.7 && absent 'i32 0, i64' %t.ll %if dxv %{ && dxv %t.dxo %}
// RUN: not %{flags} -T cs_6_7 -E in_group -validator-version 1.7 2>&1 | grep 'error: .* need validator version 1.8'
RWBuffer<float> Out;
Texture2D<float> T;
SamplerState Plain;
SamplerComparisonState Comparing;

float first(float2 u : U) : SV_Target { return T.Sample(Plain, u + T.SampleCmpGrad(Comparing, u, 1, u, u)); }
float last(float2 u : U) : SV_Target { return T.SampleCmpGrad(Comparing, u, T.Sample(Plain, u), u, u); }
float clamped(float2 u : U) : SV_Target { return T.Sample(Plain, u, 0, u.x); }
[numthreads(2, 2, 1)] void in_group(uint2 i : SV_GroupThreadID) { Out[0] = T.Sample(Plain, i); }
