#include "model/dxil_triple.h"

#include "support/text.h"

enum { ASSUMED_MINOR = 8 };

unsigned minor_after(const char *part, const char *prefix)
{
    const char *minor = after_prefix(part, prefix);
    if (!minor || !*minor || minor[1] || !strchr("0123456789x", *minor))
        return MALFORMED_MINOR;
    return *minor == 'x' ? LATEST_MINOR : (unsigned)(*minor - '0');
}

struct dxil_triple read_dxil_triple(struct arena *arena, Module module)
{
    Words parts = split_text(arena, LLVMGetTarget(module), '-');
    struct dxil_triple named = {.is_foreign = parts.count && !after_prefix(parts.at[0], "dxil"),
                                .dxil_minor = ASSUMED_MINOR,
                                .minor = UNNAMED_MINOR};
    for (size_t i = 0; i < parts.count; i++) {
        const char *part = parts.at[i];
        if (after_prefix(part, "dxilv"))
            named.dxil_minor = minor_after(part, "dxilv1.");
        if (!after_prefix(part, "shadermodel"))
            continue;
        named.model = part;
        if (same_text(part, "shadermodel6"))
            named.minor = 0;
        else if (!same_text(part, "shadermodel"))
            named.minor = minor_after(part, "shadermodel6.");
        if (i + 1 < parts.count && !same_text(parts.at[i + 1], "unknown"))
            named.stage = parts.at[i + 1];
    }
    return named;
}
