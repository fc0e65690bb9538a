#include "spirv/claims.h"

#include "bridge/back_end.h"
#include "bridge/stock.h"
#include "model/contents.h"
#include "model/source.h"

bool is_supported_triple(struct arena *arena, const char *triple)
{
    static const char *const architectures[] = {"spirv", "spirv1.5", "spirv1.6"};
    Words parts = split_text(arena, triple, '-');
    EACH_ROW (architecture, architectures)
        if (parts.count > 2 && same_text(parts.at[0], *architecture))
            return after_prefix(parts.at[2], "vulkan");
    return false;
}

static bool has_named_metadata(Module module, const char *prefix)
{
    size_t length;
    LLVMNamedMDNodeRef node = LLVMGetFirstNamedMetadata(module);
    while (node && !after_prefix(LLVMGetNamedMetadataName(node, &length), prefix))
        node = LLVMGetNextNamedMetadata(node);
    return node;
}

static bool speaks_to_us(Module module)
{
    EACH_GLOBAL (global, module)
        if (global_metadata(global, CONTENTS_METADATA) || global_metadata(global, NAME_METADATA) ||
            (LLVMGetSection(global) && *LLVMGetSection(global)))
            return true;
    return has_named_metadata(module, "shader.");
}

static bool holds_inline_type(struct arena *arena, struct map *seen, Type type)
{
    if (!type || !map_add(arena, seen, type))
        return false;
    bool holds = is_target_type(type, "spirv.Type");
    bool is_opaque = is_kind(type, LLVMTargetExtTypeKind);
    for (unsigned i = 0; is_opaque && i < LLVMGetTargetExtTypeNumTypeParams(type); i++)
        holds |= holds_inline_type(arena, seen, LLVMGetTargetExtTypeTypeParam(type, i));
    for (unsigned i = 0; is_kind(type, LLVMStructTypeKind) && i < member_count(type); i++)
        holds |= holds_inline_type(arena, seen, member_type(type, i));
    return holds || (is_array(type) && holds_inline_type(arena, seen, member_type(type, 0)));
}

static bool spells_out_spirv(struct pass *p)
{
    static const char decorations[] = "spirv.Decorations";
    struct map seen = {0};
    EACH_GLOBAL (global, p->module)
        if (global_metadata(global, decorations) ||
            holds_inline_type(p->arena, &seen, LLVMGlobalGetValueType(global)))
            return true;
    EACH_INSTRUCTION (each, p->module) {
        Type type = LLVMIsAAllocaInst(each) ? LLVMGetAllocatedType(each) : LLVMTypeOf(each);
        if (attached_metadata(each, decorations) || holds_inline_type(p->arena, &seen, type))
            return true;
    }
    return has_named_metadata(p->module, "spirv.ExecutionMode") ||
           has_named_metadata(p->module, "spirv.MemoryModel");
}

bool is_written_for_back_end(struct pass *p)
{
    return !speaks_to_us(p->module) &&
           (!is_supported_triple(p->arena, LLVMGetTarget(p->module)) || spells_out_spirv(p));
}

bool has_option_of_back_end(void)
{
    static const char *const options[] = {
        "avoid-spirv-capabilities",      "spirv-emit-op-names", "spirv-ext",
        "spv-allow-unknown-intrinsics",  "spv-dump-deps",       "spv-emit-nonsemantic-debug-info",
        "translator-compatibility-mode", "verify-machineinstrs"};
    EACH_ROW (option, options)
        if (stock_has_option(*option))
            return true;
    return false;
}

static bool may_choose_emitter(const struct pass *p)
{
    return stock_can_run() && !stock_has_option(p->plugin->emitter_option);
}

static bool names_our_steps(struct pass *p)
{
    bool prints = stock_has_option("print-before") || stock_has_option("print-after");
    return host_code_request(p->host)->starts_late || (prints && !back_end_is_watched());
}

bool may_leave_to_back_end(struct pass *p)
{
    return may_choose_emitter(p) && !names_our_steps(p) && !speaks_to_us(p->module);
}

const char *why_not_ours(struct pass *p)
{
    if (!has_entry_point(p->module) && module_stage(p->module) != STAGE_LIBRARY)
        return NO_ENTRY_POINT;
    if (!is_supported_triple(p->arena, LLVMGetTarget(p->module)))
        return "it compiles only for the architectures spirv, spirv1.5 and spirv1.6";
    return spells_out_spirv(p) ? "the module has that back end's decorations, modes or types"
                               : NULL;
}
