/* Legalizes the module unless that is done, runs the stock back end on it, and finishes the
 * binary. Writes nothing after an error. */
#include "bridge/machine.h"
#include "common/flow/finalize_linkage.h"
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"
#include "model/source.h"
#include "spirv/binary/disassemble.h"
#include "spirv/binary/requests.h"
#include "spirv/outline.h"
#include "spirv/passes.h"
#include "spirv/verify_stages.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

/* The back end's own attempts at structure, which would undo ours. */
static const char *const skipped_passes[] = {
    "loop-simplify", "split-region-exit-blocks", "spirv-structurizer", "reg2mem", "mem2reg", NULL};

/* The back end takes a loop's hint as SPIR-V's mask, but a branch's as clang's number. */
static void mark_construct(struct pass *p, Value function, const struct construct *construct)
{
    static const SpvLoopControlMask controls[] = {[KEEP_LOOP] = SpvLoopControlDontUnrollMask,
                                                  [UNROLL_LOOP] = SpvLoopControlUnrollMask};
    Value merge = LLVMBlockAddress(function, construct->merge);
    Value branch = LLVMGetBasicBlockTerminator(construct->header);
    build_before(p, branch);
    if (!construct->latch) {
        call_shader_intrinsic(p, "selection.merge", p->void_type,
                              LIST(merge, u32(p, branch_hint_of(p, branch))));
        return;
    }
    enum loop_hint hint = loop_hint_of(p, LLVMGetBasicBlockTerminator(construct->latch));
    call_variadic_intrinsic(
        p, "llvm.spv.loop.merge",
        LIST(merge, LLVMBlockAddress(function, construct->latch), u32(p, controls[hint])));
}

/* Attributes and metadata would come out as decorations and extensions that Vulkan lacks. */
static void prepare_function(struct pass *p, Value function)
{
    Constructs constructs = {0};
    find_constructs(p->arena, function, &constructs);
    remove_attribute(function, "optnone");
    EACH (construct, constructs)
        mark_construct(p, function, construct);
    EACH_IN_FUNCTION (instruction, function) {
        ir_clear_attributes(instruction);
        ir_clear_metadata(instruction);
        if (LLVMIsAGetElementPtrInst(instruction))
            LLVMSetIsInBounds(instruction, true);
    }
}

static void prepare_module(struct pass *p)
{
    LLVMStripModuleDebugInfo(p->module);
    ir_erase_named_metadata(p->module, FACTS_METADATA);
    EACH_FUNCTION (function, p->module) {
        if (!LLVMIsDeclaration(function))
            prepare_function(p, function);
        else if (!LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
    EACH_GLOBAL (global, p->module)
        if (!LLVMGetFirstUse(global))
            LLVMDeleteGlobal(global);
}

/* The attributes of entry points that the back end does not know, or needs options for. */
static unsigned take_requests(struct pass *p)
{
    static const char *const attributes[] = {[PRECISE_MATH] = "hlsl.precise",
                                             [MAXIMAL_RECONVERGENCE] =
                                                 "enable-maximal-reconvergence",
                                             [EARLY_TESTS] = "hlsl.earlydepthstencil"};
    unsigned requests = derivative_requests(p);
    EACH_FUNCTION (function, p->module) {
        const char *stage = function_attribute(function, "hlsl.shader");
        for (unsigned i = 0; i < COUNT(attributes); i++) {
            const char *value = function_attribute(function, attributes[i]);
            bool applies = i != EARLY_TESTS || (stage && same_text(stage, "pixel"));
            requests |= (applies && value && same_text(value, "true")) << i;
            remove_string_attribute(function, attributes[i]);
        }
    }
    return requests;
}

/* The minor version of SPIR-V for a Vulkan that predates 1.4, which is the oldest that the back end
 * writes and that a triple can name. -1 for any other. */
static int old_version(struct pass *p)
{
    const char *rest = after_prefix(LLVMGetTarget(p->module), "spirv-");
    const char *triple = format(p->arena, "%s-", rest ? rest : "");
    return strstr(triple, "vulkan1.0-") ? 0 : strstr(triple, "vulkan1.1-") ? 3 : -1;
}

/* Before SPIR-V 1.4, a choice between vectors needs a condition for each lane. */
static Value spread_condition(struct pass *p, Value select)
{
    Type type = LLVMTypeOf(select);
    if (LLVMIsASelectInst(select) && is_vector(type) && !is_vector(LLVMTypeOf(operand(select, 0))))
        LLVMSetOperand(select, 0, splat(p, with_lanes_of(type, p->i1), operand(select, 0)));
    return NULL;
}

static bool names_a_stage(const char *triple)
{
    return strstr(triple, "-compute") || strstr(triple, "-vertex") || strstr(triple, "-pixel");
}

void write_spirv_code(struct pass *p)
{
    const struct code_request *request = host_code_request(p->host);
    legalize_for_vulkan(p);
    if (!p->faults->lines.count && keeps_exports(p) && names_a_stage(LLVMGetTarget(p->module)))
        fail(p, NULL,
             "the module has no entry point; give a function the attribute \"hlsl.shader\"");
    if (p->faults->lines.count)
        return;
    unsigned requests = take_requests(p);
    StandIns stand_ins = outline_operations(p);

    int version = old_version(p);
    if (version >= 0)
        rewrite_instructions(p, spread_condition);
    prepare_module(p);
    struct code code = machine_generate(p->arena, request->machine, p->module, skipped_passes);
    struct spv_module module;
    if (host_has_errors(p->context))
        return;
    if (!spv_read(p->arena, code.bytes, code.size, &module)) {
        fail(p, NULL, "the SPIR-V back end wrote no valid module");
        return;
    }
    if (version >= 0)
        spv_lower_version(&module, version);
    const char *problem = expand_stand_ins(&module, stand_ins);
    if (problem) {
        fail(p, NULL, "%s", problem);
        return;
    }
    grant_requests(&module, requests);
    spv_mend_names(&module);
    Text out = request->as_text ? spv_disassemble(&module) : spv_write(&module);
    host_write_code(p->host, out.at, out.count);
}
