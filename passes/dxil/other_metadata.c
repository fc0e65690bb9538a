#include "dxil/other_metadata.h"

#include "common/flow/finalize_linkage.h"
#include "common/flow/flow_hints.h"
#include "dxil/program/program.h"
#include "model/source.h"

#define BAD_LOOP "Invalid \"llvm.loop\" metadata: "

enum { MAX_CHAIN = 64 };

static bool is_loop_node(struct pass *p, Value node)
{
    Values operands = metadata_operands(p->arena, node);
    return operands.count && operands.at[0] == node;
}

static bool is_unrolling_hint(struct pass *p, Value branch, Value node)
{
    Values words = metadata_operands(p->arena, node);
    const char *name = metadata_text(p->arena, words.count ? words.at[0] : NULL);
    if (same_text(name, "llvm.loop.unroll.count"))
        return (words.count == 2 && words.at[1] && is_constant_int(words.at[1])) ||
               report(p, branch,
                      BAD_LOOP "\"llvm.loop.unroll.count\" must have 2 operands and the second "
                               "must be a constant integer");
    if (!same_text(name, "llvm.loop.unroll.disable") && !same_text(name, "llvm.loop.unroll.full"))
        return false;
    return words.count == 1 ||
           report(p, branch,
                  BAD_LOOP "\"llvm.loop.unroll.disable\" and \"llvm.loop.unroll.full\" must be "
                           "provided as a single operand");
}

/* A loop's node may hold another such node, which then has the hints. */
static Value new_loop_node(struct pass *p, Value branch, Value node)
{
    Values properties = metadata_operands(p->arena, node);
    for (int i = 0; i < MAX_CHAIN && properties.count > 1 && is_loop_node(p, properties.at[1]); i++)
        properties = metadata_operands(p->arena, properties.at[1]);
    Values hints = {0};
    for (size_t i = 1; i < properties.count; i++)
        if (is_unrolling_hint(p, branch, properties.at[i]))
            PUSH(p->arena, hints, properties.at[i]);
    if (hints.count > 1)
        report(p, branch, BAD_LOOP "Provided conflicting hints");
    if (!hints.count && loop_hint_of(p, branch) == UNROLL_LOOP)
        PUSH(p->arena, hints, node_of(p, LIST(string_node(p, "llvm.loop.unroll.full"))));
    return self_referring_node(p, hints.at, hints.count);
}

static void translate_instruction(struct pass *p, struct map *new_loops, Value instruction)
{
    static const char *const kinds[] = {NON_UNIFORM_METADATA, CONTROL_FLOW_HINTS,
                                        PRECISE_METADATA,     "range",
                                        "alias.scope",        "noalias"};
    Value kept[COUNT(kinds)];
    enum branch_hint hint = branch_hint_of(p, instruction);
    Value loop = attached_metadata(instruction, LOOP_METADATA);
    if (is_loop_node(p, loop) && !map_get(new_loops, loop))
        map_put(p->arena, new_loops, loop, new_loop_node(p, instruction, loop));
    for (size_t i = 0; i < COUNT(kinds); i++)
        kept[i] = attached_metadata(instruction, kinds[i]);
    ir_clear_metadata(instruction);
    for (size_t i = 0; i < COUNT(kinds); i++)
        attach_metadata(instruction, kinds[i], kept[i]);
    if (loop)
        attach_metadata(instruction, LOOP_METADATA, map_get(new_loops, loop));
    if (hint)
        attach_metadata(instruction, CONTROL_FLOW_HINTS,
                        node_of(p, LIST(string_node(p, CONTROL_FLOW_HINTS), u32(p, hint))));
}

/* LLVM 3.7 cannot merge flags by their least or greatest value. */
static void translate_module_flags(struct pass *p)
{
    enum { WARNING = 2, LAST_OLD_BEHAVIOUR = 6 };
    static const char name[] = "llvm.module.flags";
    Values flags = named_metadata(p->arena, p->module, name);
    bool has_newer = false;
    EACH (flag, flags) {
        Values fields = metadata_operands(p->arena, *flag);
        if (metadata_number(fields, 0) <= LAST_OLD_BEHAVIOUR)
            continue;
        fields.at[0] = u32(p, WARNING);
        *flag = node_of(p, fields.at, fields.count);
        has_newer = true;
    }
    if (!has_newer)
        return;
    ir_erase_named_metadata(p->module, name);
    EACH (flag, flags)
        LLVMAddNamedMetadataOperand(p->module, name, *flag);
}

/* The writer reads the root signatures from the module, for entry points or for a triple of their
 * own. */
static bool may_write_root_signatures(struct pass *p)
{
    return !is_fragment(p) || is_root_signature_module(p->module) ||
           module_stage(p->module) == STAGE_LIBRARY;
}

void translate_module_metadata(struct pass *p)
{
    translate_module_flags(p);
    if (!may_write_root_signatures(p))
        ir_erase_named_metadata(p->module, ROOT_SIGNATURES);
}

static bool is_still_needed(const char *name)
{
    static const char *const prefixes[] = {"dx.",       "shader.",           "llvm.ident",
                                           "llvm.dbg.", "llvm.module.flags", FACTS_METADATA};
    EACH_ROW (prefix, prefixes)
        if (after_prefix(name, *prefix))
            return true;
    return false;
}

void translate_other_metadata(struct pass *p)
{
    struct map new_loops = {0};
    EACH_INSTRUCTION (instruction, p->module)
        if (LLVMHasMetadata(instruction))
            translate_instruction(p, &new_loops, instruction);
    translate_module_metadata(p);
    EACH_LINKED(LLVMNamedMDNodeRef, node, LLVMGetFirstNamedMetadata(p->module),
                LLVMGetNextNamedMetadata)
    {
        size_t length;
        const char *name = LLVMGetNamedMetadataName(node, &length);
        name = format(p->arena, "%.*s", (int)length, name);
        if (!is_still_needed(name))
            ir_erase_named_metadata(p->module, name);
    }
}
