/* Local, static and groupshared variables. Memory keeps which of its bits are undefined. */
#pragma once

#include "program.h"

Memory allocate_memory(size_t size);
void copy_memory(Memory to, Memory from);
void write_memory(Memory memory, size_t at, Scalar type, Datum value);
/* The result of a getelementptr. */
Datum compute_address(const Instruction *address, const Datum *registers);
