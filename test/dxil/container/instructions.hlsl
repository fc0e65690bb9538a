// Every kind of instruction and constant that the writer encodes is read back as it was, and so are
// the operations of the library, which the validator must accept too.
// REQUIRES: llvm-22
// RUN: %clang-dxil -T cs_6_6 -Wno-conversion -enable-16bit-types -Xclang -emit-llvm -Fo %t.ir %s
// RUN: %opt -passes='dxil-write<file=%t.dxo>' -S %t.ir -o %t.ll
// RUN: dxil-container compare %t.dxo
// RUN: for word in add fadd sub fsub mul fmul udiv sdiv fdiv urem srem frem shl lshr ashr and or xor trunc \
// RUN:     zext sext fptoui fptosi uitofp sitofp fptrunc fpext bitcast icmp fcmp select br switch phi alloca \
// RUN:     getelementptr load store atomicrmw cmpxchg extractvalue; do grep -q " $word " %t.ll || exit; done
// RUN: grep 'dx.op.barrier(i32 80, i32 10)' %t.ll && grep 'dx.op.barrier(i32 80, i32 11)' %t.ll
//
// LLVM 3.7 reads an array of halves only as an aggregate of constants.
// RUN: llvm-bcanalyzer -dump %t.back.bc | FileCheck %s
// CHECK: <FLOAT op0=[[#0x3E00]]/>
// RUN: %if dxv %{ dxil-container sign %t.dxo %}

RWStructuredBuffer<int> I;
RWStructuredBuffer<uint> U;
RWStructuredBuffer<int64_t> L;
RWStructuredBuffer<float> F;
RWStructuredBuffer<double> D;
RWStructuredBuffer<half> H;
RWStructuredBuffer<int16_t> W;
groupshared uint Shared[4];
static const half Halves[] = {1.5, -2, 0};
static const double Doubles[] = {1e300L, -0.0, 3};
static const int64_t Longs[] = {-1, -9223372036854775807L - 1, 5};
static int Counts[3];

[numthreads(4, 1, 1)] [WaveSize(8)] void main(uint t : SV_GroupIndex) {
  I[0] = ((I[1] + I[2]) * I[3] - I[4]) / I[5] % I[6] >> I[7];
  U[0] = (U[1] / U[2] % U[3] << U[4] >> U[5] & U[6] | U[7]) ^ U[8];
  F[0] = ((F[1] + F[2]) * F[3] - F[4]) / F[5] % F[6];
  L[0] = L[1] ^ (-9223372036854775807L - 1);
  L[2] = (int64_t)I[8] * U[9] + Longs[t];
  W[0] = (int16_t)I[9] + (int16_t)-32768;
  I[10] = (int)F[7];
  U[10] = (uint)F[8] + asuint(F[9] * F[10]);
  F[11] = (float)I[11] + (float)U[11] + (float)D[0] + H[0];
  D[1] = Doubles[t] * 0.1;
  H[1] = Halves[t] * (half)0.25;
  F[12] = F[13] < F[14] ? 1 : 7;

  int local[4] = {I[12], I[13], 0, 0};
  for (uint n = 0; n < U[12]; n++)
    local[n & 3] += Counts[n % 3]++;
  switch (local[t]) {
  case -7: U[13] = 1; break;
  case 0: F[15] = 2; break;
  case 900: H[2] = 3; break;
  }

  uint before;
  InterlockedMin(Shared[t], U[14]);
  InterlockedCompareExchange(Shared[0], 1, t, before);
  DeviceMemoryBarrier();
  AllMemoryBarrier();
  AllMemoryBarrierWithGroupSync();
  GroupMemoryBarrierWithGroupSync();
  U[15] = before + Shared[1];

  float x = F[16];
  F[17] = abs(x) + saturate(x) + cos(x) + sin(x) + tan(x) + acos(x) + asin(x) + atan(x) + cosh(x) + sinh(x) +
          tanh(x) + exp(x) + frac(x) + log(x) + sqrt(x) + rsqrt(x) + round(x) + floor(x) + ceil(x) + trunc(x) +
          isnan(x) + isinf(x) + isfinite(x) + mad(x, F[18], F[19]) + dot(float3(x, 1, 2), x.xxx) + ddx(x);
  U[16] = reversebits(t) + countbits(L[3]) + firstbitlow(W[1]) + firstbithigh(I[14]) + firstbithigh(U[17]) +
          f32tof16(x) + f16tof32(t) + dot4add_u8packed(t, U[18], 1);
  D[2] = fma(D[3], D[4], asdouble(t, U[19]));
  U[20] = WaveActiveBallot(t > 1).x + WaveActiveSum(t) + WavePrefixProduct(t) + WaveActiveBitXor(t) +
          WaveReadLaneAt(t, 1) + WaveReadLaneFirst(t) + WaveActiveAllEqual(x) + WavePrefixCountBits(t > 2) +
          WaveActiveCountBits(t > 0) + WaveIsFirstLane() + WaveGetLaneCount() + WaveGetLaneIndex() +
          WaveActiveAnyTrue(x > 0) + WaveActiveAllTrue(x > 1) + QuadReadAcrossX(t) + QuadReadLaneAt(t, 2);
}
