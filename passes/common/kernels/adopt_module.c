/* Readies code that was not compiled as a shader. It gets back the data layout that it was made
 * for: `llc` replaces that with the target's, and its offsets would then disagree with its types.
 * And it loses `!llvm.ident`, by which later steps know clang's HLSL, and mend it.
 * Needs nothing inlined. Changes no code. */
#include "common/kernels/adopt_module.h"

#include "bridge/layout.h"
#include "common/target.h"
#include "model/source.h"

/* Only a CPU's code names its processor, and in HLSL every function starts out convergent. */
static bool is_from_c(Value function)
{
    return function_attribute(function, "target-cpu") ||
           (function_attribute(function, "no-trapping-math") &&
            has_attribute(function, "optnone") && !has_attribute(function, "convergent"));
}

static bool is_for_x86_64(Value function)
{
    const char *processor = function_attribute(function, "target-cpu");
    return processor && after_prefix(processor, "x86-64");
}

static bool any_function(Module module, bool (*is_such)(Value function))
{
    EACH_FUNCTION (function, module)
        if (is_such(function))
            return true;
    return false;
}

void record_data_layout(struct pass *p, const char *layout)
{
    Value option = string_node(p, format(p->arena, DATA_LAYOUT_OPTION "%s", layout));
    LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA, node_of(p, LIST(option)));
}

static void restore_data_layout(struct pass *p)
{
    const char *layout = module_option(p->arena, p->module, DATA_LAYOUT_OPTION);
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
    if (module_option(p->arena, p->module, DATA_LAYOUT_OPTION) ||
        any_function(p->module, is_from_c))
        ir_erase_named_metadata(p->module, "llvm.ident");
}
