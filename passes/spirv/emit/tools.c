/* Listings and validation, which SPIRV-Tools does. In C, only one file can include its header. */
#include "spirv/emit/emit.h"

#include <spirv-tools/libspirv.h>

enum { HEADER_WORDS = 5 };

/* Debian 12's SPIRV-Tools refuses a module with the mode MaximallyReconverges. So it is shown
 * another mode, and the name is put right in the text. */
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

/* Inline SPIR-V may ask for that other mode itself. */
static const char *with_true_modes(struct arena *arena, Code binary, const char *rest)
{
    Text text = {0};
    for (size_t at = HEADER_WORDS; at < binary.count; at += binary.at[at] >> SpvWordCountShift) {
        bool is_mode = (binary.at[at] & SpvOpCodeMask) == SpvOpExecutionMode;
        bool was_hidden = is_mode && binary.at[at + 2] == MAXIMALLY_RECONVERGES;
        if (!was_hidden && !(is_mode && binary.at[at + 2] == KNOWN_MODE))
            continue;
        const char *found = strstr(rest, known_mode);
        append(arena, &text, "%.*s%s", (int)(found - rest), rest,
               was_hidden ? " MaximallyReconvergesKHR\n" : known_mode);
        rest = found + strlen(known_mode);
    }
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
    const char *listing = text ? with_true_modes(p->arena, binary, text->str) : NULL;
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

/* Debian 12's validator has no list of capabilities for Vulkan 1.3, and none knows that Vulkan
 * lacks OpenCL's library. */
static const char *foreign_to_vulkan(spv_const_binary_t binary)
{
    static const char library[] = "OpenCL.std";
    for (size_t at = HEADER_WORDS, count = 1; count && at < binary.wordCount; at += count) {
        const uint32_t *words = binary.code + at;
        SpvOp opcode = *words & SpvOpCodeMask;
        count = MIN(*words >> SpvWordCountShift, binary.wordCount - at);
        if (opcode == SpvOpCapability && count == 2 && words[1] >= SpvCapabilityAddresses &&
            words[1] <= SpvCapabilityFloat16Buffer)
            return "Vulkan has no linkage, and none of OpenCL's capabilities";
        if (opcode == SpvOpExtInstImport && count == 2 + ROUND_UP(sizeof library, 4) / 4 &&
            !memcmp(words + 2, library, sizeof library))
            return "Vulkan has no OpenCL.std";
    }
    return NULL;
}

/* An extension that is newer than the validator shows first in one of these. */
static bool is_beyond_validator(const char *complaint)
{
    return after_prefix(complaint, "Invalid capability operand") ||
           after_prefix(complaint, "Invalid execution mode operand");
}

const char *find_flaw(struct arena *arena, const char *triple, const void *bytes, size_t size)
{
    return locate_flaw(arena, triple, bytes, size, &(size_t){0});
}

const char *locate_flaw(struct arena *arena, const char *triple, const void *bytes, size_t size,
                        size_t *instruction)
{
    *instruction = 0;
    spv_const_binary_t binary = {bytes, size / sizeof(uint32_t)};
    spv_target_env environment = environment_of(triple);
    const char *flaw = environment == SPV_ENV_UNIVERSAL_1_6 ? NULL : foreign_to_vulkan(binary);
    if (flaw)
        return flaw;
    spv_context context = spvContextCreate(environment);
    spv_validator_options options = spvValidatorOptionsCreate();
    spv_diagnostic diagnostic = NULL;
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    if (spvValidateWithOptions(context, options, &binary, &diagnostic) != SPV_SUCCESS) {
        const char *said = diagnostic ? diagnostic->error : "no reason given";
        *instruction = diagnostic ? diagnostic->position.index : 0;
        if (!is_beyond_validator(said))
            flaw = format(arena, "%.*s", (int)strcspn(said, "\n"), said);
    }
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return flaw;
}
