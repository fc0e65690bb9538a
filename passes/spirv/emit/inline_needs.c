/* The capabilities that go without saying, for what inline SPIR-V uses of the core. Any other is
 * for the source to name. */
#include "model/system_values.h"
#include "spirv/emit/inline.h"

struct need {
    uint32_t first, last;
    SpvCapability capability;
};

static void require_among(struct spv_module *m, const struct need *needs, size_t count,
                          uint32_t number)
{
    for (size_t i = 0; i < count; i++)
        if (number >= needs[i].first && number <= needs[i].last)
            spv_require(m, needs[i].capability);
}

void require_for_instruction(struct spv_module *m, const struct inline_instruction *instruction)
{
#define OPCODES(first, last, capability) {SpvOp##first, SpvOp##last, SpvCapability##capability}
#define WAVES(first, last, capability)                                                             \
    OPCODES(GroupNonUniform##first, GroupNonUniform##last, GroupNonUniform##capability)
    static const struct need needs[] = {
        OPCODES(ImageQuerySizeLod, ImageQuerySamples, ImageQuery),
        OPCODES(DPdxFine, FwidthCoarse, DerivativeControl),
        OPCODES(ImageSparseSampleImplicitLod, ImageSparseTexelsResident, SparseResidency),
        OPCODES(ImageSparseRead, ImageSparseRead, SparseResidency),
        OPCODES(ReadClockKHR, ReadClockKHR, ShaderClockKHR),
        WAVES(Elect, Elect, ),
        WAVES(All, AllEqual, Vote),
        WAVES(Broadcast, BallotFindMSB, Ballot),
        WAVES(Shuffle, ShuffleXor, Shuffle),
        WAVES(ShuffleUp, ShuffleDown, ShuffleRelative),
        WAVES(IAdd, LogicalXor, Arithmetic),
        WAVES(QuadBroadcast, QuadSwap, Quad)};
    if (!*instruction->set)
        require_among(m, needs, COUNT(needs), instruction->opcode);
}

void require_for_mode(struct spv_module *m, SpvExecutionMode mode)
{
#define MODE(name, capability)                                                                     \
    {                                                                                              \
        SpvExecutionMode##name, SpvExecutionMode##name, SpvCapability##capability                  \
    }
    static const struct need needs[] = {MODE(PostDepthCoverage, SampleMaskPostDepthCoverage),
                                        MODE(DenormPreserve, DenormPreserve),
                                        MODE(DenormFlushToZero, DenormFlushToZero),
                                        MODE(SignedZeroInfNanPreserve, SignedZeroInfNanPreserve),
                                        MODE(StencilRefReplacingEXT, StencilExportEXT)};
    require_among(m, needs, COUNT(needs), mode);
}

void require_for_built_in(struct emitter *e, SpvBuiltIn name, SpvStorageClass class)
{
#define BUILT_INS(first, last, capability)                                                         \
    {                                                                                              \
        SpvBuiltIn##first, SpvBuiltIn##last, SpvCapability##capability                             \
    }
    static const struct need needs[] = {
        BUILT_INS(SampleId, SamplePosition, SampleRateShading),
        BUILT_INS(SubgroupSize, SubgroupSize, GroupNonUniform),
        BUILT_INS(NumSubgroups, NumSubgroups, GroupNonUniform),
        BUILT_INS(SubgroupId, SubgroupLocalInvocationId, GroupNonUniform),
        BUILT_INS(SubgroupEqMask, SubgroupLtMask, GroupNonUniformBallot),
        BUILT_INS(BaseVertex, DrawIndex, DrawParameters),
        BUILT_INS(DeviceIndex, DeviceIndex, DeviceGroup)};
    require_among(e->module, needs, COUNT(needs), name);
    for (enum semantic semantic = 1; semantic < SEMANTIC_COUNT; semantic++) {
        const struct spirv_built_in *row = &system_value(semantic)->spirv;
        if (name != (class == SpvStorageClassInput ? row->input : row->output) ||
            !system_value(semantic)->name)
            continue;
        spv_require(e->module, row->capability);
        if (row->extension)
            spv_require_extension(e->module, row->extension);
        return;
    }
}
