/* Readies code that was not compiled as a shader. It gets back the data layout that it was made
 * for: `llc` replaces that with the target's, and its offsets would then disagree with its types.
 * Unless it is linked to clang's HLSL, it loses `!llvm.ident`, by which later steps know that.
 * Needs nothing inlined. Changes no code. */
#include "common/kernels/adopt_module.h"

#include "bridge/layout.h"
#include "common/target.h"
#include "model/source.h"

static bool is_for_x86_64(Value function)
{
    const char *processor = function_attribute(function, "target-cpu");
    return processor && after_prefix(processor, "x86-64");
}

static bool is_clangs_hlsl(Value function)
{
    return !LLVMIsDeclaration(function) && !is_from_c(function) &&
           function_attribute(function, "no-trapping-math") && is_entry_point(function);
}

static bool any_function(Module module, bool (*is_such)(Value function))
{
    EACH_FUNCTION (function, module)
        if (is_such(function))
            return true;
    return false;
}

bool has_hlsl(struct pass *p)
{
    return any_function(p->module, is_clangs_hlsl) ||
           module_option(p->arena, p->module, FINAL_LAYOUT);
}

void record_data_layout(struct pass *p, const char *layout)
{
    Value option = string_node(p, format(p->arena, DATA_LAYOUT_OPTION "%s", layout));
    LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA, node_of(p, LIST(option)));
}

/* Processors and the two targets agree on where all else lies. */
static bool depends_on_layout(Type type, bool knows_pointers)
{
    for (uint64_t i = 0;
         is_aggregate(type) && i < MIN(member_count(type), is_array(type) ? 1 : UINT64_MAX); i++)
        if (depends_on_layout(member_type(type, i), knows_pointers))
            return true;
    return (is_pointer(scalar_of(type)) && !knows_pointers) || lane_count(type) == 3 ||
           scalar_bits(scalar_of(type)) > 64;
}

static Type type_laid_out_by(Value instruction)
{
    if (LLVMIsAGetElementPtrInst(instruction))
        return LLVMGetGEPSourceElementType(instruction);
    Type type = LLVMIsAAllocaInst(instruction) ? LLVMGetAllocatedType(instruction) : NULL;
    return type && is_aggregate(type) ? type : NULL;
}

static const char *layout_advice(struct pass *p)
{
    if (has_hlsl(p))
        return "beside HLSL, avoid that type";
    return format(p->arena, "run '%s-lower-kernels' while it has that processor's data layout",
                  targets_dxil(p) ? "dxil" : "spirv");
}

/* Without the option, the layout may be the processor's, or the one that `llc` put in its place. */
static void check_unknown_layout(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (instruction, function) {
        Type type = type_laid_out_by(instruction);
        if (!p->stopped && type && depends_on_layout(type, is_for_x86_64(function)))
            fail(p, instruction,
                 "this was compiled for a processor, where %s has a layout that the module does "
                 "not record; %s",
                 type_text(p->arena, type), layout_advice(p));
    }
}

static void restore_data_layout(struct pass *p)
{
    const char *layout = module_option(p->arena, p->module, DATA_LAYOUT_OPTION);
    EACH_FUNCTION (function, p->module)
        if (!layout && function_attribute(function, "target-cpu"))
            check_unknown_layout(p, function);
    /* Such code was linked into a shader as it was. No buffer holds pointers, so none changes. */
    if (!layout && targets_dxil(p) && any_function(p->module, is_for_x86_64)) {
        const char *own = LLVMGetDataLayoutStr(p->module);
        layout = format(p->arena, "%s%sp:64:64", own, *own ? "-" : "");
        record_data_layout(p, layout);
    }
    const char *problem = layout ? layout_text_problem(p->arena, layout) : NULL;
    if (problem)
        fail(p, NULL, "the option 'data-layout=' is malformed: %s", problem);
    else if (layout)
        LLVMSetDataLayout(p->module, layout);
    if (LLVMByteOrder(LLVMGetModuleDataLayout(p->module)) == LLVMBigEndian)
        fail(p, NULL, "shaders are little-endian, but this module's data layout is big-endian");
}

void adopt_module(struct pass *p)
{
    restore_data_layout(p);
    bool is_foreign = module_option(p->arena, p->module, DATA_LAYOUT_OPTION) ||
                      any_function(p->module, is_from_c);
    if (is_foreign && !has_hlsl(p))
        ir_erase_named_metadata(p->module, "llvm.ident");
}
