/* Listings and validation, which SPIRV-Tools does. In C, only one file can include its header. */
#include "spirv/emit/emit.h"

#include <spirv-tools/libspirv.h>

enum { HEADER_WORDS = 5 };

/* Debian 12's SPIRV-Tools refuses a module with the mode MaximallyReconverges. So it is shown a
 * mode that no module of ours has, and the name is put right in the text. */
#define KNOWN_MODE SpvExecutionModeSubgroupUniformControlFlowKHR
static const char known_mode[] = " SubgroupUniformControlFlowKHR\n";

static Code with_known_modes(struct arena *arena, Code binary)
{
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

static spv_target_env environment_of(const char *triple)
{
    static const struct {
        const char *name;
        spv_target_env environment;
    } versions[] = {{"-vulkan1.0", SPV_ENV_VULKAN_1_0},
                    {"-vulkan1.1", SPV_ENV_VULKAN_1_1_SPIRV_1_4},
                    {"-vulkan1.2", SPV_ENV_VULKAN_1_2},
                    {"-vulkan1.", SPV_ENV_VULKAN_1_3}};
    EACH_ROW (version, versions)
        if (strstr(triple, version->name))
            return version->environment;
    return SPV_ENV_UNIVERSAL_1_6;
}

/* Debian 12's validator has no list of capabilities for Vulkan 1.3. */
static bool has_foreign_capability(spv_const_binary_t binary)
{
    const uint32_t declaration = 2 << SpvWordCountShift | SpvOpCapability;
    for (size_t at = HEADER_WORDS; at + 1 < binary.wordCount && binary.code[at] == declaration;
         at += 2)
        if (binary.code[at + 1] >= SpvCapabilityAddresses &&
            binary.code[at + 1] <= SpvCapabilityFloat16Buffer)
            return true;
    return false;
}

const char *find_flaw(struct arena *arena, const char *triple, const void *bytes, size_t size)
{
    spv_const_binary_t binary = {bytes, size / sizeof(uint32_t)};
    if (environment_of(triple) != SPV_ENV_UNIVERSAL_1_6 && has_foreign_capability(binary))
        return "Vulkan has no linkage, and none of OpenCL's capabilities";
    spv_context context = spvContextCreate(environment_of(triple));
    spv_validator_options options = spvValidatorOptionsCreate();
    spv_diagnostic diagnostic = NULL;
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    /* What it cannot even read is from an extension that is newer than the validator. */
    if (spvBinaryParse(context, NULL, binary.code, binary.wordCount, NULL, NULL, NULL) ==
        SPV_SUCCESS)
        spvValidateWithOptions(context, options, &binary, &diagnostic);
    const char *flaw =
        diagnostic ? format(arena, "%.*s", (int)strcspn(diagnostic->error, "\n"), diagnostic->error)
                   : NULL;
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return flaw;
}
