// What a library's container would lose, or could not tell apart, is an error.
// RUN: ir-errors %s hlslc -T lib_6_3 -

// ERROR: a library cannot hold a subobject, such as this 'GlobalRootSignature'
GlobalRootSignature Root = {"CBV(b0)"};

// ERROR: the entry point 'twice' is overloaded
[shader("compute")] [numthreads(1, 1, 1)] void twice() {}
[shader("compute")] [numthreads(1, 1, 1)] void twice(uint thread : SV_GroupIndex) {}
