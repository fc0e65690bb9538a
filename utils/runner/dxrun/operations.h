/* All that dxrun implements. Each table is in the file of its subject, and ends with an empty row.
 */
#pragma once

#include "step.h"

/* By LLVM's opcode. */
extern const Operation arithmetic_instructions[], conversion_instructions[], memory_instructions[],
    flow_instructions[];
extern const Operation lifetime_marker;

/* By DXIL's opcode. */
extern const Operation math_operations[], bit_operations[], handle_operations[],
    buffer_operations[], texel_operations[], thread_operations[], wave_operations[],
    sample_operations[];
/* These read the other lanes of a quad. */
extern const Operation quad_operations[], quad_sample_operations[];

/* Rows of those tables. */
#define ROW(opcode, handler) {.code = (opcode), .run = (handler)}
#define VARIANT(opcode, handler, which) {.code = (opcode), .run = (handler), .variant = (which)}

enum signedness { AS_UNSIGNED, AS_SIGNED };

static inline unsigned variant_of(const Step *step)
{
    return step->at->operation->variant;
}
