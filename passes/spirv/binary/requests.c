#include "spirv/binary/requests.h"

void spv_add_mode(struct spv_module *m, SpvExecutionMode mode)
{
    EACH (entry, m->sections[ENTRY_POINTS])
        if (entry->count > 1)
            spv_add(m, MODES, SpvOpExecutionMode, WORDS(entry->operands[1], mode));
}

static void forbid_contraction(struct spv_module *m)
{
    static const SpvOp arithmetic[] = {SpvOpFAdd, SpvOpFSub, SpvOpFMul,
                                       SpvOpFDiv, SpvOpFRem, SpvOpFNegate};
    EACH (instruction, m->sections[FUNCTIONS])
        EACH_ROW (opcode, arithmetic)
            if (instruction->opcode == *opcode && instruction->count > 1)
                spv_decorate(m, WORDS(instruction->operands[1], SpvDecorationNoContraction));
}

void grant_requests(struct spv_module *m, unsigned requests)
{
    enum { MAXIMALLY_RECONVERGES = 6023 }; /* Newer than Debian 12's headers. */
    if (requests >> PRECISE_MATH & 1)
        forbid_contraction(m);
    if (requests >> EARLY_TESTS & 1)
        spv_add_mode(m, SpvExecutionModeEarlyFragmentTests);
    if (requests >> DERIVATIVES_IN_SQUARES) {
        bool in_rows = requests >> DERIVATIVES_IN_ROWS & 1;
        spv_require_extension(m, "SPV_KHR_compute_shader_derivatives");
        spv_require(m, in_rows ? SpvCapabilityComputeDerivativeGroupLinearNV
                               : SpvCapabilityComputeDerivativeGroupQuadsNV);
        spv_add_mode(m, in_rows ? SpvExecutionModeDerivativeGroupLinearNV
                                : SpvExecutionModeDerivativeGroupQuadsNV);
    }
    if (requests >> MAXIMAL_RECONVERGENCE & 1) {
        spv_require_extension(m, "SPV_KHR_maximal_reconvergence");
        spv_add_mode(m, (SpvExecutionMode)MAXIMALLY_RECONVERGES);
    }
}
