#include "dxil/unused_resources.h"

#include "bridge/switches.h"
#include "common/flow/finalize_linkage.h"
#include "common/handles/implicit_bindings.h"
#include "dxil/passes.h"
#include "dxil/verify.h"
#include "model/resources.h"
#include "model/source.h"
#include "support/build.h"

#define SWITCH "disable-dxil-remove-unused-resources"
#define NOTES "shader.resources"

/* A note holds a binding's first operands as they are, and then these. */
enum { NOTED_HANDLE = BINDING_INDEX, NOTED_OPERATION, NOTED_NAME, NOTED_KEYWORDS, NOTE_SIZE };

void add_unused_resources_switch(void)
{
    switch_add(SWITCH, "Keep the records of DXIL resources that are bound but not used");
}

bool keeps_unused_resources(void)
{
    return switch_is_on(SWITCH);
}

static struct resources bound_resources(struct pass *p)
{
    return find_resources(&(struct faults){.arena = p->arena}, p->module, DIRECTX_REGISTERS);
}

/* Such a module is a piece that was written for LLVM's back end, which counts every binding. */
static bool is_loose_library(struct pass *p)
{
    return host_code_request(p->host) && is_fragment(p) &&
           !module_option(p->arena, p->module, FINAL_LAYOUT) &&
           !LLVMGetNamedMetadataNumOperands(p->module, "llvm.ident");
}

void note_resources(struct pass *p)
{
    if (!keeps_unused_resources() && !is_loose_library(p))
        return;
    struct resources resources = bound_resources(p);
    validate_overlaps(p, &resources);
    if (!keeps_unused_resources())
        return;
    EACH (each, resources.all) {
        if ((*each)->binding.heap)
            continue;
        Value call = (*each)->calls.at[0];
        Value name = LLVMIsAGlobalVariable(operand(call, BINDING_NAME));
        const char *keywords = name && LLVMGetSection(name) ? LLVMGetSection(name) : "";
        LLVMAddNamedMetadataOperand(
            p->module, NOTES,
            node_of(p, LIST(operand(call, 0), operand(call, 1), operand(call, BINDING_SIZE),
                            LLVMGetPoison(LLVMTypeOf(call)), string_node(p, shader_intrinsic(call)),
                            string_node(p, (*each)->binding.name), string_node(p, keywords))));
    }
}

/* The lowering may have given a used resource another type, so this goes by its place and name. */
static bool is_still_bound(struct pass *p, const struct resources *resources, Values note)
{
    struct handle_type type = type_of_handle(note.at[NOTED_HANDLE]);
    EACH (each, resources->all) {
        Value call = (*each)->calls.at[0];
        if (operand(call, 0) == note.at[0] && operand(call, 1) == note.at[1] &&
            operand(call, BINDING_SIZE) == note.at[BINDING_SIZE] &&
            (*each)->binding.type.class == type.class &&
            is_shader_call(call, metadata_text(p->arena, note.at[NOTED_OPERATION])) &&
            same_text((*each)->binding.name, metadata_text(p->arena, note.at[NOTED_NAME])))
            return true;
    }
    return false;
}

static void bind_again(struct pass *p, Values note)
{
    Value name = string_constant(p, metadata_text(p->arena, note.at[NOTED_NAME]));
    LLVMSetSection(name, metadata_text(p->arena, note.at[NOTED_KEYWORDS]));
    call_shader_intrinsic(p, metadata_text(p->arena, note.at[NOTED_OPERATION]),
                          LLVMTypeOf(note.at[NOTED_HANDLE]),
                          LIST(note.at[0], note.at[1], note.at[BINDING_SIZE], u32(p, 0), name));
}

/* Dead code is gone by now, and the unused bindings with it. */
static void restore_resources(struct pass *p)
{
    Values notes =
        keeps_unused_resources() ? named_metadata(p->arena, p->module, NOTES) : (Values){0};
    Value first = first_in_module(p->module);
    if (!notes.count || !first)
        return;
    const struct resources resources = bound_resources(p);
    build_at_start(p, function_of(first));
    EACH (node, notes) {
        Values note = metadata_operands(p->arena, *node);
        if (note.count == NOTE_SIZE && !is_still_bound(p, &resources, note))
            bind_again(p, note);
    }
    ir_erase_named_metadata(p->module, NOTES);
}

void assign_registers(struct pass *p)
{
    restore_resources(p);
    bind_implicit_resources(p);
}
