/* LLVM's table of the flags: their bits in the container, and their descriptions. */
#include "dxil/program/flags.h"

#include <inttypes.h>

struct description {
    int feature, flag; /* Positions; -1 for none. */
    const char *text;
};

static const struct description features[] = {
#define SHADER_FEATURE_FLAG(feature, flag, name, text) {feature, flag, text},
#include <llvm/BinaryFormat/DXContainerConstants.def>
};

static const struct description other_flags[] = {
#define DXIL_MODULE_FLAG(flag, name, text) {-1, flag, text},
#include <llvm/BinaryFormat/DXContainerConstants.def>
};

uint64_t feature_bits(uint64_t flags)
{
    enum { MINIMUM_PRECISION = 0x10, NATIVE_16_BITS = 0x40000 };
    uint64_t bits = flags >> NATIVE_LOW_PRECISION & 1 ? NATIVE_16_BITS : MINIMUM_PRECISION;
    bits *= flags >> LOW_PRECISION & 1;
    EACH_ROW (row, features)
        bits |= row->flag < 0 ? 0 : (flags >> row->flag & 1) << row->feature;
    return bits;
}

const char *flags_text(struct arena *arena, uint64_t flags)
{
    Text text = {0};
    append(arena, &text, "; Shader Flags Value: 0x%08" PRIx64 "\n;\n", flags);
    if (!flags)
        return text.at;
    append_text(arena, &text, "; Note: shader requires additional functionality:\n");
    EACH_ROW (row, features)
        if (feature_bits(flags) >> row->feature & 1)
            append(arena, &text, ";       %s\n", row->text);
    append_text(arena, &text, "; Note: extra DXIL module flags:\n");
    EACH_ROW (row, other_flags)
        if (flags >> row->flag & 1)
            append(arena, &text, ";       %s\n", row->text);
    append_text(arena, &text, ";\n");
    return text.at;
}
