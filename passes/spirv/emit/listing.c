/* Listings, which SPIRV-Tools makes. */
#include "spirv/emit/emit.h"

#include <spirv-tools/libspirv.h>

/* Debian 12's SPIRV-Tools refuses a module with the mode MaximallyReconverges. So it is shown a
 * mode that no module of ours has, and the name is put right in the text. */
#define KNOWN_MODE SpvExecutionModeSubgroupUniformControlFlowKHR
static const char known_mode[] = " SubgroupUniformControlFlowKHR\n";

static Code with_known_modes(struct arena *arena, Code binary)
{
    enum { HEADER_WORDS = 5 };
    Code copy = {NEW(arena, uint32_t, binary.count), binary.count, binary.count};
    memcpy(copy.at, binary.at, binary.count * sizeof *binary.at);
    for (size_t at = HEADER_WORDS; at < copy.count; at += copy.at[at] >> SpvWordCountShift)
        if ((copy.at[at] & SpvOpCodeMask) == SpvOpExecutionMode &&
            copy.at[at + 2] == MAXIMALLY_RECONVERGES)
            copy.at[at + 2] = KNOWN_MODE;
    return copy;
}

static const char *with_true_modes(struct arena *arena, const char *rest)
{
    Text text = {0};
    for (const char *found; (found = strstr(rest, known_mode)); rest = found + strlen(known_mode))
        append(arena, &text, "%.*s MaximallyReconvergesKHR\n", (int)(found - rest), rest);
    append_text(arena, &text, rest);
    return text.at;
}

const char *list_spirv(struct pass *p, Code binary)
{
    Code shown = with_known_modes(p->arena, binary);
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    if (spvBinaryToText(context, shown.at, shown.count, SPV_BINARY_TO_TEXT_OPTION_NONE, &text,
                        &diagnostic) != SPV_SUCCESS)
        fail(p, NULL, "SPIRV-Tools cannot list the module: %s",
             diagnostic ? diagnostic->error : "");
    const char *listing = text ? with_true_modes(p->arena, text->str) : NULL;
    spvTextDestroy(text);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return listing;
}
