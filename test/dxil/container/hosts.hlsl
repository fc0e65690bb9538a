// clang, llc and opt write one and the same container for a shader, in every run. As text, the
// listing starts with the table of bindings.
// REQUIRES: llvm-22
// RUN: rm -rf %t && mkdir %t
// RUN: %clang-dxil -T cs_6_2 -Fo %t/clang.dxo %s
// RUN: %clang-dxil -T cs_6_2 -Fo %t/again.dxo %s
// RUN: %clang-dxil -T cs_6_2 -Xclang -emit-llvm -Fo %t/shader.ll %s
// RUN: %llc -filetype=obj %t/shader.ll -o %t/llc.dxo
// RUN: %opt -passes='dxil-write<file=%t/opt.dxo>' -S %t/shader.ll -o %t/opt.ll
// RUN: %llc -filetype=obj %t/opt.ll -o %t/lowered.dxo
// RUN: for other in again llc opt lowered; do cmp %t/clang.dxo %t/$other.dxo || exit; done
// RUN: dxil-container compare %t/opt.dxo
// RUN: dxil-container parts %t/clang.dxo | FileCheck %s --check-prefix=PARTS
// RUN: %llc -filetype=asm %t/shader.ll -o - | FileCheck %s
// RUN: %clang-dxil -T cs_6_2 -Fc %t/listing.txt %s && FileCheck %s --input-file %t/listing.txt
//
// The comparison notices a module that differs.
// RUN: sed -i 's/ fmul / fadd /' %t/opt.ll && not dxil-container compare %t/opt.dxo 2>&1 | grep 'as another module'

// PARTS: lanes=(0, 4294967295)
// PARTS: DXIL stage=5 model=6.2 version=1.2

// CHECK: ; Resource Bindings:
// CHECK: ; In texture struct r/o T0 t0 1
// CHECK: ; Out UAV struct r/w U0 u3 1
// CHECK: define void @main()
// CHECK: @dx.op.rawBufferStore.f32

StructuredBuffer<float3> In;
RWStructuredBuffer<float3> Out : register(u3);

[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { Out[i] = In[i] * In[0].y; }
