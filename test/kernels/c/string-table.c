// RUN: %kernel-values
// The strings lie in one array, so no switch chooses among them.
// RUN: clang -O2 -emit-llvm -c %s -o - | %opt -passes=spirv-lower-kernels | %llc -o %t
// RUN: grep -q OpLoopMerge %t && absent OpSwitch %t
#include "../Inputs/kernel.h"

static const char *const names[] = {"zero", "one", "two", "three", "four", "five", "six", "seven"};

void kernel(uint32_t *out, const uint32_t *in)
{
    for (int i = 0; i < OWN_WORDS; i++) {
        uint32_t hash = 0;
        for (const char *letter = names[OWN(in)[i] % 8]; *letter; letter++)
            hash = hash * 31 + (uint32_t)*letter;
        OWN(out)[i] = hash;
    }
}
