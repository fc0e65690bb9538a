// What clang cannot compile rightly is an error, and not a wrong shader.
// REQUIRES: llvm-22
// RUN: ir-errors %s sh -c 'cat > "$0" && "$@" "$0" -Fo "$0.spv"' %t.hlsl %clang-spirv -T cs_6_0
RWStructuredBuffer<float> Out;
void run();
[numthreads(1, 1, 1)] void main() { run(); }

// ERROR: shaders cannot recurse
float down(float X) { return X > 1 ? down(X / 2) * down(X / 3) : X; }
void run() { Out[0] = down(Out[1]); }

// ERROR: this array of resources is too large to pass whole
RWStructuredBuffer<float> Many[5000];
void clear(RWStructuredBuffer<float> All[5000]) { All[1][0] = 0; }
void run() { clear(Many); }

// ERROR: a ByteAddressBuffer holds only numbers
ByteAddressBuffer Bytes;
struct Holder { RWStructuredBuffer<float> Inner; };
void run() { Bytes.Load<Holder>(0).Inner[0] = 1; }

// ERROR: more than 65536 bytes cannot be copied
ByteAddressBuffer Bytes;
struct Large { float Values[20000]; };
void run() { Out[0] = Bytes.Load<Large>(0).Values[1]; }
