// As with DXC, a byte address buffer alone asks for neither 16-bit storage nor doubles.
// REQUIRES: vulkan
// RUN: hlslc -spirv -T cs_6_2 -enable-16bit-types %s | FileCheck %s --check-prefix WORDS --implicit-check-not OpCapability
// RUN: hlslc -spirv -T cs_6_2 -enable-16bit-types -DHALVES %s | FileCheck %s --check-prefix HALVES --implicit-check-not OpAtomic

// WORDS: OpCapability Shader
// WORDS: OpAtomicAnd
// WORDS: OpAtomicOr
// HALVES: OpCapability StorageBuffer16BitAccess

RWByteAddressBuffer bytes;
StructuredBuffer<uint16_t> halves;

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    bytes.Store<double>(64 + 8 * id, bytes.Load<double>(32 + 8 * id));
#ifdef HALVES
    bytes.Store<uint16_t>(2 * id, halves[id]);
#else
    bytes.Store<uint16_t>(2 * id, (uint16_t)id);
#endif
}
