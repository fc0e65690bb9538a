/* Gives a module the data layout that its code was made for. `llc` replaces that with the
 * target's, and offsets in the IR would then disagree with its types.
 * Needs nothing. Changes nothing else. */
#include "common/kernels/restore_layout.h"

#include "bridge/layout.h"
#include "model/source.h"
#include "support/build.h"

/* Such code was linked into a shader as it was. No buffer holds pointers, so none changes. */
static bool has_code_for_x86_64(Module module)
{
    EACH_FUNCTION (function, module) {
        const char *processor = function_attribute(function, "target-cpu");
        if (processor && after_prefix(processor, "x86-64"))
            return true;
    }
    return false;
}

void record_data_layout(struct pass *p, const char *layout)
{
    Value option = string_node(p, format(p->arena, DATA_LAYOUT_OPTION "%s", layout));
    LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA, node_of(p, LIST(option)));
}

void restore_data_layout(struct pass *p)
{
    const char *layout = module_option(p->arena, p->module, DATA_LAYOUT_OPTION);
    if (!layout && LLVMPointerSize(LLVMGetModuleDataLayout(p->module)) < 8 &&
        has_code_for_x86_64(p->module)) {
        layout = format(p->arena, "%s-p:64:64", LLVMGetDataLayoutStr(p->module));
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
