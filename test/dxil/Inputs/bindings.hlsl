// Shaders, with the flags, registers, strides and handle properties that DXC gives them.
// test/tools/dxil-bindings describes the form.

//--- nothing -T cs_6_0
//= flags 0x0
[numthreads(1, 1, 1)] void main() {}

//--- explicit -T cs_6_0
//= flags 0x10
//= C cbuffer NA NA cb3,space2 1 bytes=4
//= B texture byte r/o t9 1
//= A texture f32 buf t1,space7 1
//= Out UAV struct r/w u5,space1 1 bytes=4
cbuffer C : register(b3, space2) { uint n; };
ByteAddressBuffer B : register(t9);
Buffer<float> A : register(t1, space7);
RWStructuredBuffer<float> Out : register(u5, space1);
[numthreads(1, 1, 1)] void main() { Out[0] = A[B.Load(n)]; }

//--- implicit-gaps -T cs_6_0
//= flags 0x0
//= One texture i32 buf t0 1
//= Fixed texture i32 buf t1 1
//= Two texture i32 buf t2 2
//= Out UAV i32 buf u0 1
Buffer<int> Two[2];
Buffer<int> Fixed : register(t1);
Buffer<int> One;
RWBuffer<int> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Two[1][0] + Fixed[0] + One[0]; }

//--- implicit-spaces -T cs_6_0
//= flags 0x0
//= A texture u32 buf t0,space1 1
//= B texture u32 buf t1,space1 1
//= Out UAV u32 buf u0,space1 1
Buffer<uint> A : register(space1);
Buffer<uint> B : register(space1);
RWBuffer<uint> Out : register(space1);
[numthreads(1, 1, 1)] void main() { Out[0] = B[0] - A[0]; }

//--- unused -T cs_6_0
//= flags 0x0
//= Out UAV f32 buf u0 1
RWStructuredBuffer<float> Idle;
RWBuffer<float> IdleAndFixed : register(u0);
Buffer<float> Dead;
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { float dead = Dead[0]; Out[0] = 1; }

//--- unbounded -T cs_6_0
//= flags 0x8000
//= Fixed UAV u32 buf u2 1
//= Open UAV u32 buf u3 unbounded
RWBuffer<uint> Open[];
RWBuffer<uint> Fixed : register(u2);
[numthreads(1, 1, 1)] void main() { Open[Fixed[0]][0] = 1; }

//--- unbounded-first -T cs_6_0
//= flags 0x0
//= Open texture u32 buf t0,space1 unbounded
//= Later texture u32 buf t0 1
//= Out UAV u32 buf u0 8
Buffer<uint> Open[] : register(space1);
Buffer<uint> Later;
RWBuffer<uint> Out[8];
[numthreads(1, 1, 1)] void main() { Out[7][0] = Open[NonUniformResourceIndex(Later[0])][0]; }

//--- two-dimensions -T cs_6_6
//= flags 0x8010
//= Grid UAV byte r/w u0 9 0x100b,0x0
//= After UAV byte r/w u9 1 0x100b,0x0
RWByteAddressBuffer Grid[3][3];
RWByteAddressBuffer After;
[numthreads(1, 1, 1)] void main() { Grid[2][1].Store(0, After.Load(4)); }

//--- globals -T cs_6_6
//= flags 0x0
//= $Globals cbuffer NA NA cb0 1 bytes=12 0xd,0xc
//= Named cbuffer NA NA cb1 1 bytes=36 0xd,0x24
//= Out UAV f32 buf u0 1 0x100a,0x109
cbuffer Named { float a[3]; };
float loose;
float2 pair;
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = a[2] + loose + pair.y; }

//--- constant-buffer -T cs_6_6
//= flags 0x0
//= P cbuffer NA NA cb2 1 bytes=28 0xd,0x1c
//= Out UAV f32 buf u0 1 0x100a,0x309
struct Parameters { float a; float2 b; float3 c; };
ConstantBuffer<Parameters> P : register(b2);
RWBuffer<float3> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = P.c * P.b.y; }

//--- strides -T cs_6_6
//= flags 0x10
//= Vectors texture struct r/o t0 1 bytes=12 0xc,0xc
//= Mixed texture struct r/o t1 1 bytes=20 0x20c,0x14
//= Bools texture struct r/o t2 1 bytes=12 0x20c,0xc
//= Out UAV struct r/w u0 1 bytes=36 0x120c,0x24
struct M { float3 a; float2 b; };
struct B { bool a; bool2 b; };
struct Nested { M m; uint4 v; };
StructuredBuffer<float3> Vectors;
StructuredBuffer<M> Mixed;
StructuredBuffer<B> Bools;
RWStructuredBuffer<Nested> Out;
[numthreads(1, 1, 1)] void main() { Out[0].v.y = Vectors[0].z + Mixed[1].b.y + Bools[2].b.x; }

//--- doubles -T cs_6_6
//= flags 0x14
//= Out UAV struct r/w u0 1 bytes=24 0x130c,0x18
struct S { float a; double b; int c; };
RWStructuredBuffer<S> Out;
[numthreads(1, 1, 1)] void main() { Out[0].b = Out[1].b + Out[2].b; }

//--- split-doubles -T cs_6_0
//= flags 0x54
//= Out UAV struct r/w u0 1 bytes=8
RWStructuredBuffer<double> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Out[1] / Out[2]; }

//--- typed-doubles -T cs_6_6
//= flags 0x4
//= In texture u32 buf t0 1 0xa,0x205
//= Out UAV u32 buf u0 1 0x100a,0x105
Buffer<double2> In;
RWBuffer<double> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = In[0].x * In[1].y; }

//--- int64 -T cs_6_0
//= flags 0x100010
//= Out UAV struct r/w u0 1 bytes=24
RWStructuredBuffer<uint64_t3> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Out[1] * Out[2]; }

//--- halves -T cs_6_6 -enable-16bit-types
//= flags 0x800030
//= In texture f16 buf t0 1 0xa,0x208
//= Out UAV struct r/w u0 1 bytes=6 0x110c,0x6
struct S { half2 a; int16_t b; };
Buffer<half2> In;
RWStructuredBuffer<S> Out;
[numthreads(1, 1, 1)] void main() { Out[0].a = In[0]; }

//--- halves-unused -T cs_6_2 -enable-16bit-types
//= flags 0x800000
//= Out UAV f32 buf u0 1
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = 1; }

//--- half-is-float -T cs_6_2
//= flags 0x10
//= Out UAV struct r/w u0 1 bytes=8
RWStructuredBuffer<half2> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Out[1] * 3; }

//--- counters -T cs_6_6
//= flags 0x10
//= From UAV struct r/w+cnt u0 1 bytes=8 0x900c,0x8
//= To UAV struct r/w+cnt u1 1 bytes=8 0x900c,0x8
//= Counted UAV struct r/w+cnt u2 1 bytes=4 0x900c,0x4
//= Plain UAV struct r/w u3 1 bytes=4 0x100c,0x4
ConsumeStructuredBuffer<int2> From;
AppendStructuredBuffer<int2> To;
RWStructuredBuffer<uint> Counted;
RWStructuredBuffer<uint> Plain;
[numthreads(1, 1, 1)] void main() { To.Append(From.Consume()); Plain[0] = Counted.IncrementCounter(); }

//--- typed-uav-load -T cs_6_0
//= flags 0x2000
//= Out UAV f32 buf u0 1
RWBuffer<float4> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Out[1]; }

//--- waves -T cs_6_7
//= flags 0x200080000
//= Out UAV u32 buf u0 1 0x100a,0x105
RWBuffer<uint> Out;
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { Out[i] = WaveActiveSum(i); }

//--- wide-atomics -T cs_6_6
//= flags 0x18100000
//= Out UAV u32 buf u0 1 0x100a,0x105
RWBuffer<uint64_t> Out;
groupshared uint64_t Total;
[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
  uint64_t before;
  InterlockedAdd(Total, (uint64_t)i, before);
  InterlockedMax(Out[0], before);
}

//--- matrices -T cs_6_8
//= flags 0x200000010
//= C cbuffer NA NA cb0 1 bytes=44 0xd,0x2c
//= Out UAV struct r/w u0 1 bytes=28 0x120c,0x1c
struct S { float2x3 m; float f; };
cbuffer C { float2x3 M; float F; };
RWStructuredBuffer<S> Out;
[numthreads(1, 1, 1)] void main() { Out[0].m = M; Out[0].f = F; }
