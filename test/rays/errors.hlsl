// Each misuse of rays gets one error, at the user's line.
// DEFINE: %{case} =
// DEFINE: %{one} = not hlslc -T lib_6_6 -D%{case} %s -Fo %t.out
// DEFINE: %{check} = FileCheck %s --check-prefix=%{case} --implicit-check-not=error:
// DEFINE: %{spirv} = %{one} -spirv -fspv-target-env=vulkan1.2 2>&1 | %{check}
// DEFINE: %{both} = %{one} 2>&1 | %{check} && %{spirv}

RaytracingAccelerationStructure Scene;
RWStructuredBuffer<float> Out;
struct Payload { float x; };
#define COMPUTE [shader("compute")] [numthreads(1, 1, 1)] void compute(uint i : SV_GroupID)
#define GENERATE [shader("raygeneration")] void generate()
#define TRACE(p) TraceRay(Scene, 0, 255, 0, 0, 0, (RayDesc)1, p)
#define RECORD [[vk::shader_record_ext]] ConstantBuffer<Payload>

// REDEFINE: %{case} = WRONG_STAGE
// RUN: %{both}
#ifdef WRONG_STAGE
// WRONG_STAGE: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}needs a raygeneration, closesthit or miss shader
COMPUTE { Payload p; TRACE(p); }
#endif

// REDEFINE: %{case} = NO_RAY
// RUN: %{both}
#ifdef NO_RAY
// NO_RAY: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}needs an intersection, anyhit, closesthit or miss shader
GENERATE { Out[0] = RayTMin(); }
#endif

// REDEFINE: %{case} = NO_HIT
// RUN: %{both}
#ifdef NO_HIT
// NO_HIT: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}needs an anyhit shader
[shader("miss")] void miss(inout Payload p) { IgnoreHit(); }
#endif

// REDEFINE: %{case} = NO_RAY_SHADER
// RUN: %{both}
#ifdef NO_RAY_SHADER
// NO_RAY_SHADER: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}ignore.hit' needs an anyhit shader
void ignore() { IgnoreHit(); }
COMPUTE { ignore(); }
#endif

// REDEFINE: %{case} = ONLY_IN
// RUN: %{both}
#ifdef ONLY_IN
// ONLY_IN: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}must take only an 'inout' payload
[shader("miss")] void miss(Payload p) {}
#endif

// REDEFINE: %{case} = TOO_FEW
// RUN: %{both}
#ifdef TOO_FEW
// TOO_FEW: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}then its attributes
[shader("anyhit")] void hit(inout Payload p) {}
#endif

// REDEFINE: %{case} = TOO_MANY
// RUN: %{both}
#ifdef TOO_MANY
// TOO_MANY: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}must take no parameters
[shader("intersection")] void intersect(Payload p) {}
#endif

// REDEFINE: %{case} = RESULT
// RUN: %{both}
#ifdef RESULT
// RESULT: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}must return 'void'
[shader("callable")] float called(inout Payload p) { return 1; }
#endif

// REDEFINE: %{case} = NO_STRUCT
// RUN: %{both}
#ifdef NO_STRUCT
// NO_STRUCT: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}hit attributes must be a struct
[shader("closesthit")] void hit(inout Payload p, float2 a) {}
#endif

// REDEFINE: %{case} = RESOURCE
// RUN: %{both}
#ifdef RESOURCE
// RESOURCE: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}a payload must be a struct that holds only numbers
struct Held { Texture2D t; }; GENERATE { Held p; TRACE(p); }
#endif

// REDEFINE: %{case} = HUGE
// RUN: %{both}
#ifdef HUGE
// HUGE: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}too large for a payload
struct Huge { float x[1 << 19]; }; [shader("miss")] void miss(inout Huge p) {}
#endif

// REDEFINE: %{case} = GLOBAL
// RUN: %{both}
#ifdef GLOBAL
// GLOBAL: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}a ray query must be a local or a static variable
RayQuery<0> q;
#endif

// REDEFINE: %{case} = MICROMAPS
// RUN: %{both}
#ifdef MICROMAPS
// MICROMAPS: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}need shader model 6.9
COMPUTE { RayQuery<RAY_FLAG_FORCE_OMM_2_STATE> q; q.Proceed(); }
#endif

// REDEFINE: %{case} = KEPT
// RUN: %{spirv}
#ifdef KEPT
// KEPT: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}cannot be kept while its declaration runs again
COMPUTE { RayQuery<0> best; for (uint k = 0; k < i; k++) { RayQuery<0> q; if (q.Proceed()) best = q; } best.Abort(); }
#endif

// REDEFINE: %{case} = LISTED
// RUN: %{spirv}
#ifdef LISTED
// LISTED: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}cannot be kept while its declaration runs again
COMPUTE { RayQuery<0> all[4]; for (uint k = 0; k < i; k++) all[k] = RayQuery<0>(); all[i].Abort(); }
#endif

// REDEFINE: %{case} = TWO_KINDS
// RUN: %{spirv}
#ifdef TWO_KINDS
// TWO_KINDS: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}attributes of one type
[shader("intersection")] void intersect() { ReportHit(1, 0, (Payload)0); ReportHit(1, 0, (RayDesc)0); }
#endif

// REDEFINE: %{case} = NO_RECORD
// RUN: %{spirv}
#ifdef NO_RECORD
// NO_RECORD: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}'A' is a shader record, which only ray tracing has
RECORD A; COMPUTE { Out[0] = A.x; }
#endif

// REDEFINE: %{case} = TWO_RECORDS
// RUN: %{spirv}
#ifdef TWO_RECORDS
// TWO_RECORDS: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}only one shader record
RECORD A; RECORD B; GENERATE { Out[0] = A.x + B.x; }
#endif

// REDEFINE: %{case} = SHARED
// RUN: %{both}
#ifdef SHARED
// SHARED: errors.hlsl:[[@LINE+1]]:{{.*}} error: {{.*}}group
groupshared float shared_ones[4]; GENERATE { Out[0] = shared_ones[DispatchRaysIndex().x]++; }
#endif
