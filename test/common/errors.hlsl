// Through clang too, what cannot be compiled is one error, and no shader.
// REQUIRES: llvm-22
// RUN: ir-errors %s sh -c 'cat > "$0" && "$@" "$0" -Fo "$0.spv"' %t.hlsl %clang-spirv -T cs_6_0
RWStructuredBuffer<float> Out;
void run();
[numthreads(1, 1, 1)] void main() { run(); }

// ERROR: shaders cannot recurse
float down(float X) { return X > 1 ? down(X / 2) * down(X / 3) : X; }
void run() { Out[0] = down(Out[1]); }

// ERROR: no method fits the call 'Load(int)'
ByteAddressBuffer Bytes;
struct Holder { RWStructuredBuffer<float> Inner; };
void run() { Bytes.Load<Holder>(0).Inner[0] = 1; }
