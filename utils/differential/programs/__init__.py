"""Random compute shaders, each with an evaluation in Python that shares nothing with LLVM."""
