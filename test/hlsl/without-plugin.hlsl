// Stock clang warns that it lacks the plugin, and compiles each function that is a builtin of C.
// RUN: %clang-stock -T cs_6_0 -Xclang -emit-llvm %s -Fo %t.ll 2>&1 | FileCheck %s
// RUN: %llc %t.ll -o /dev/null
// RUN: %clang-stock -T cs_6_0 -spirv -Xclang -emit-llvm %s -Fo - | %llc -o /dev/null
// CHECK: warning: without a plugin of shader-passes
RWStructuredBuffer<float2> Data;
RWStructuredBuffer<double> Wide;
[numthreads(1, 1, 1)] void main() {
  float2 x = Data[0], y = Data[1];
  Data[0] = acos(x) + asin(x) + atan(x) + cos(x) + cosh(x) + sin(x) + sinh(x) + tan(x) + tanh(x);
  Data[1] = exp(x) + exp2(x) + log(x) + log10(x) + log2(x) + sqrt(x) + pow(x, y) + atan2(x, y);
  Data[2] = ceil(x) + floor(x) + round(x) + trunc(x) + fmod(x, y) + length(x) + normalize(x);
  Wide[0] = fma(Wide[0], Wide[1], Wide[2]);
}
